import { expect, test } from "vitest";
import { readPattern } from "../../english/pattern.js";
import { sensesOfVerb, thesaurus } from "../../english/thesaurus.js";

test("every sense has a gloss, and its expressions are in the notation", () => {
  const isFaulty = ({ gloss, expressions, near }) =>
    !gloss || [...expressions, ...near].some((pattern) => readPattern(pattern) !== pattern);
  expect(thesaurus().filter(isFaulty)).toEqual([]);
});

test("a verb's senses keep its equals apart from its near misses", () => {
  const [sense] = sensesOfVerb("abduct");
  expect(sense).toMatchObject({ synonyms: expect.arrayContaining(["kidnap"]) });
  expect(sense.expressions).toContain("carry off X");
  expect(sense.near).toContain("take X hostage");
  expect(sensesOfVerb("zork")).toEqual([]);
});

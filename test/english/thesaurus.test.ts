import { expect, test } from "vitest";
import { placesOf, readPattern } from "../../english/pattern.js";
import { sensesHeadedBy, thesaurus } from "../../english/thesaurus.js";

test("every sense has a gloss, and its expressions are in the notation", () => {
  const isFaulty = ({ gloss, expressions, near }) =>
    !gloss || [...expressions, ...near].some((pattern) => readPattern(pattern) !== pattern);
  expect(thesaurus().filter(isFaulty)).toEqual([]);
});

test("a verb's senses keep its equals apart from its near misses", () => {
  const [sense] = sensesHeadedBy("abduct");
  expect(sense).toMatchObject({ synonyms: expect.arrayContaining(["kidnap"]) });
  expect(sense.expressions).toContain("carry off X");
  expect(sense.near).toContain("take X hostage");
  expect(sensesHeadedBy("zork")).toEqual([]);
});

test("every expression of a line with a frame has its head's letters", () => {
  const letters = (pattern) =>
    placesOf(pattern)
      .map(({ place }) => place)
      .sort()
      .join();
  const framed = thesaurus().filter(({ pattern }) => pattern.includes(" "));
  expect(
    framed.filter(({ pattern, expressions }) => expressions.some((one) => letters(one) !== letters(pattern))),
  ).toEqual([]);
});

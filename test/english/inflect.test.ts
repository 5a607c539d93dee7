import { expect, test } from "vitest";
import { allForms, inflect, lemmaOf } from "../../english/inflect.js";

test.each([
  "take takes took taken taking",
  "abhor abhors abhorred abhorred abhorring",
  "kidnap kidnaps kidnapped kidnapped kidnapping",
  "sue sues sued sued suing",
  "come comes came come coming",
  "try tries tried tried trying",
  "tie ties tied tied tying",
  "offer offers offered offered offering",
  "prefer prefers preferred preferred preferring",
  "visit visits visited visited visiting",
  "enter enters entered entered entering",
  "panic panics panicked panicked panicking",
  "quit quits quit quit quitting",
  "agree agrees agreed agreed agreeing",
  "fix fixes fixed fixed fixing",
  "go goes went gone going",
  "limit limits limited limited limiting",
  "benefit benefits benefited benefited benefiting",
  "encounter encounters encountered encountered encountering",
  "pilfer pilfers pilfered pilfered pilfering",
])("%s", (forms) => expect(Object.values(inflect(forms.split(" ")[0])).join(" ")).toBe(forms));

test("only the verb of an expression changes", () => {
  expect(Object.values(inflect("take on"))).toEqual(["take on", "takes on", "took on", "taken on", "taking on"]);
});

test("a search also knows rarer spellings", () => {
  expect(allForms("travel")).toEqual(expect.arrayContaining(["traveled", "travelled"]));
  expect(["brought", "felt", "fell"].map(lemmaOf)).toEqual(["bring", "feel", "fall"]);
});

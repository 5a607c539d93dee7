import { expect, test } from "vitest";
import { exceptions } from "../../english/exceptions.js";
import { allForms, everyVerbForm, inflect, lemmaOf } from "../../english/inflect.js";
import { dictionaryForm } from "../../english/lemmas.js";
import { nounForms } from "../../english/nouns.js";
import { spellings } from "../../english/spelling.js";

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
  "acquit acquits acquitted acquitted acquitting",
  "outwit outwits outwitted outwitted outwitting",
  "demur demurs demurred demurred demurring",
  "underpay underpays underpaid underpaid underpaying",
  "babysit babysits babysat babysat babysitting",
  "sublet sublets sublet sublet subletting",
  "rewrite rewrites rewrote rewritten rewriting",
  "relay relays relayed relayed relaying",
  "travel travels traveled traveled traveling",
  "spoon-feed spoon-feeds spoon-fed spoon-fed spoon-feeding",
  "pilfer pilfers pilfered pilfered pilfering",
])("%s", (forms) => expect(Object.values(inflect(forms.split(" ")[0])).join(" ")).toBe(forms));

test("only the verb of an expression changes", () => {
  expect(Object.values(inflect("take on"))).toEqual(["take on", "takes on", "took on", "taken on", "taking on"]);
});

test("a search also knows rarer spellings", () => {
  expect(allForms("travel")).toEqual(expect.arrayContaining(["traveled", "travelled"]));
  expect(["brought", "felt", "fell"].map(lemmaOf)).toEqual(["bring", "feel", "fall"]);
});

test("every irregular form in WordNet's list is searched", () => {
  const pairs = [...exceptions("verb").forms].flatMap(([verb, forms]) => forms.map((form) => [verb, form]));
  expect(pairs.length).toBeGreaterThan(1800);
  expect(pairs.filter(([verb, form]) => !allForms(verb).includes(form))).toEqual([]);
});

test.each([
  ["offense", "offence"],
  ["favour", "favor"],
  ["center", "centre"],
  ["apologise", "apologize"],
  ["analyze", "analyse"],
  ["plow", "plough"],
  ["practice", "practise"],
])("%s is also spelled %s", (word, other) => expect(spellings(word)).toContain(other));

test.each(["four", "tour", "advise", "fill", "rise"])("%s has no other spelling", (word) =>
  expect(spellings(word)).toEqual([word]),
);

test("nouns and adjectives have forms too", () => {
  expect(nounForms("life")).toContain("lives");
  expect(["lives", "boxes", "women", "news", "glass", "blogs"].map((noun) => dictionaryForm(noun, "noun"))).toEqual([
    "life",
    "box",
    "woman",
    "news",
    "glass",
    "blog",
  ]);
  expect(["bigger", "nicest", "clever"].map((word) => dictionaryForm(word, "adj"))).toEqual(["big", "nice", "clever"]);
});

test.each(
  "planes:plane stripes:stripe bites:bite boxes:box lives:life firemen:fireman smartwatches:smartwatch".split(" "),
)("a plural and its noun: %s", (pair) => {
  const [plural, noun] = pair.split(":");
  expect([dictionaryForm(plural, "noun"), nounForms(noun).includes(plural)]).toEqual([noun, true]);
});

test("every form of every verb has a lemma that has this form", () => {
  const strays = everyVerbForm().filter((form) => !allForms(lemmaOf(form) ?? "").includes(form));
  expect(strays).toEqual([]);
});

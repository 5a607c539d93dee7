import fc from "fast-check";
import { expect, test } from "vitest";
import { categoryOf, readPattern, wordsOf } from "../../english/pattern.js";
import { cloneSense } from "../../lexicon/clone.js";
import { ADJECTIVE_SYNTAX, blankSense } from "../../lexicon/editing/blank.js";
import { definitionOf, ownSentences, readinessOf } from "../../lexicon/readiness.js";
import { parseSense } from "../../lexicon/sense.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { countSeeds, seedIds } from "../../lexicon/store/seeds.js";
import { inDialect } from "../../lexicon/syntax/dialects.js";
import { decide } from "../../review/decisions.js";
import { createSense, editEntry, editSense } from "../../review/edit.js";
import { getEntry, settledExpressions } from "../../review/entries.js";
import { saveFinding } from "../../review/evidence.js";
import { moveEntry, otherMeanings } from "../../review/move.js";
import { pending, starterWorkspace } from "../support/workspace.js";

const PLAIN = { ROOT: "$VAR0", CAT: "N" };
const OF = { ROOT: "$VAR1", CAT: "PREP", "ROOT-WORD": "OF", OPT: "+", OBJ: { ROOT: "$VAR2", CAT: "N" } };
const noun = (word, fields = {}) =>
  parseSense({
    SENSE: `${word}-N1`,
    WORD: word,
    CAT: "N",
    DEF: "a thing",
    "SYN-STRUC": PLAIN,
    "SEM-STRUC": "TOOL",
    ...fields,
  });
const adjective = (word, slots, fields = {}) =>
  noun(word, { CAT: "ADJ", DEF: "", "SYN-STRUC": ADJECTIVE_SYNTAX, "SEM-STRUC": { "^$VAR1": slots }, ...fields });
const FIRING = noun("FIRING", {
  "SYN-STRUC": { ...PLAIN, PP: OF },
  "SEM-STRUC": { "DISMISS-WORKER": { BENEFICIARY: { VALUE: "^$VAR2" } }, "^$VAR1": { "NULL-SEM": "+" } },
});

test.each([
  ["“A Pink  Slip”", "N", "pink slip"],
  ["running_mate", "N", "running mate"],
  ["X-Ray", "N", "x-ray"],
  ["a priori", "ADJ", "a priori"],
  ["to die for", "ADJ", "to die for"],
])("%s as %s is %s", (typed, category, pattern) => expect(readPattern(typed, category)).toBe(pattern));

test.each(["", "slip (of X)", "<b>", "12"])("%j is no noun", (typed) =>
  expect(() => readPattern(typed, "N")).toThrow(/cannot be read/),
);

test("a category is named by its code or in words", () =>
  expect(["n", "Adjective", "V", "adverb", "prep"].map(categoryOf)).toEqual(["N", "ADJ", "V", "ADV", undefined]));

test("a compound is one head word, with the seed's phrases", () =>
  expect(cloneSense(FIRING, "pink slip")).toMatchObject({
    SENSE: "PINK_SLIP-N",
    WORD: "PINK_SLIP",
    "SYN-STRUC": FIRING.json["SYN-STRUC"],
    "SEM-STRUC": FIRING.json["SEM-STRUC"],
  }));

test("a seed's plural passes only to a plural", () => {
  const seed = noun("PROCEEDS", { "SYN-STRUC": { ...PLAIN, NUMBER: "PL" } });
  expect(["takings", "gross"].map((word) => cloneSense(seed, word)["SYN-STRUC"].NUMBER)).toEqual(["PL", undefined]);
});

test("a clone reads back as its pattern and its seed's meaning, in both dialects", () => {
  const words = fc.array(fc.stringMatching(/^[b-z][a-z]{3,6}$/), { minLength: 1, maxLength: 3 });
  const seeds = fc.constantFrom(noun("TOOL"), FIRING, adjective("BIG", { SIZE: 0.7 }));
  const property = fc.property(seeds, words, fc.constantFrom(" ", "-"), fc.boolean(), (own, parts, gap, isListed) => {
    const seed = isListed ? parseSense(inDialect(own.json, "listed").sense) : own;
    const clone = cloneSense(seed, parts.join(gap));
    for (const json of [clone, inDialect(clone, "listed").sense]) {
      const { pattern, word, meaning } = parseSense(json);
      expect([pattern, word, meaning.key]).toEqual([parts.join(gap), parts.join(" "), own.meaning.key]);
    }
  });
  fc.assert(property, { seed: 15, numRuns: 60 });
});

test("a noun and an adjective of one concept do not mean the same", () =>
  expect(noun("STORM").meaning.key).not.toBe(noun("STORMY", { CAT: "ADJ" }).meaning.key));

test("what has no synonyms to find is no seed, and says why", () => {
  const { ontology } = starterWorkspace().lexicon;
  const saying = { ...PLAIN, V: { ROOT: "$VAR1", CAT: "V", "ROOT-WORD": "SELL" } };
  const reasons = [
    [noun("DEFAULT_NOUN"), /placeholder/],
    [noun("QWERTYTEST2"), /placeholder/],
    [noun("SOMEONE"), /pronoun/],
    [noun("THOU", { "SYN-STRUC": { ...PLAIN, TYPE: "PRO" } }), /pronoun/],
    [noun("PERU", { "SEM-STRUC": { NATION: { "HAS-NAME": "PERU" } } }), /name/],
    [noun("THOUSAND"), /numeral/],
    [adjective("THIRD", { ORDINALITY: 3 }), /numeral/],
    [noun("HECK", { "SEM-STRUC": "" }), /no meaning/],
    [noun("HOTCAKE", { "SYN-STRUC": saying }), /fixed words: "sell"/],
    [noun("GIZMO", { DEF: "", "SEM-STRUC": "UNHEARD-OF" }), /no definition/],
  ];
  for (const [sense, reason] of reasons)
    expect(readinessOf(ontology, sense)).toMatchObject({ ready: false, reason: expect.stringMatching(reason) });
  expect([noun("MINE"), FIRING].map((sense) => readinessOf(ontology, sense).ready)).toEqual([true, true]);
  expect(definitionOf(ontology, adjective("WEE", { SIZE: ["<", 0.2] }))).toMatch(/^low in size \(how much space/);
});

test("own sentences show the word in any number or degree", () => {
  expect(ownSentences(noun("X_RAY", { EX: "take two x-rays; take a scan" }))).toEqual(["Take two x-rays."]);
  expect(ownSentences(adjective("BIG", {}, { EX: "a bigger box; a large box" }))).toEqual(["A bigger box."]);
});

test("nouns and adjectives are seeds of their own kinds", () => {
  const { db, lexicon } = starterWorkspace();
  expect(seedIds(db, {}).filter((id) => !/-V\d+$/.test(id))).toEqual([]);
  expect(seedIds(db, { kind: "adjective", concept: "size" })).toEqual([
    "BIG-ADJ1",
    "HUGE-ADJ1",
    "SMALL-ADJ1",
    "TINY-ADJ1",
  ]);
  const counts = [undefined, "noun", "adjective"].map((kind) => countSeeds(db, { kind }));
  expect(countSeeds(db, { kind: "all", ready: "yes" })).toBe(counts[0] + counts[1] + counts[2]);
  expect(lexicon.definedBy("seat", "N").map(({ id }) => id)).toEqual(["SOFA-N1", "AUTOMOBILE-N1"]);
  expect(lexicon.definedBy("seat")).toEqual([]);
});

test("a synonym is a duplicate however it is joined", () => {
  const workspace = starterWorkspace();
  const { lexicon } = workspace;
  editSense(lexicon, "ada", "SOFA-N1", { synonyms: "love-seat" });
  const seed = lexicon.get("SOFA-N1");
  expect(settledExpressions(lexicon, seed.meaning.key)[wordsOf("love-seat", "N")]).toBe("SOFA-N1");
  for (const typed of ["love seat", "Love-Seat", "love_seat"]) {
    const finding = { status: "pending", reason: "", run: 1, task: "", evidence: {}, body: cloneSense(seed, typed) };
    expect(saveFinding(lexicon, finding)).toEqual({ duplicateOf: "SOFA-N1" });
    expect(lookUp(lexicon, `${typed}s`).map(({ id }) => id)).toEqual(["SOFA-N1"]);
  }
});

test("an entry is numbered, edited, moved and rejected as a noun", () => {
  const workspace = starterWorkspace();
  const { lexicon, db } = workspace;
  const { id, sense } = pending(workspace, "DISMISSAL-N1", "marching orders");
  expect([sense, pending(workspace, "GARBAGE-N1", "table").sense]).toEqual(["MARCHING_ORDERS-N1", "TABLE-N2"]);
  editEntry(lexicon, "ada", { id }, { pattern: "The Heave-Ho" });
  expect(getEntry(db, id)).toMatchObject({
    sense: "HEAVE_HO-N1",
    pattern: "heave-ho",
    words: "heave ho",
    category: "N",
  });
  expect(otherMeanings(lexicon, getEntry(db, id), "decrease").map((offer) => offer.sense.id)).toEqual(["DECREASE-N1"]);
  expect(() => moveEntry(lexicon, "ada", { id }, "HIRE-V1")).toThrow(/another part of speech/);
  const moved = moveEntry(lexicon, "ada", { id }, "REPRIMAND-N1");
  decide(lexicon, "ada", "approve", [{ id: moved.entry }]);
  expect(seedIds(db, { kind: "noun", word: "heave-ho" })).toEqual(["HEAVE_HO-N2"]);
  expect(settledExpressions(lexicon, lexicon.get("DISMISSAL-N1").meaning.key)).toEqual({
    dismissal: "DISMISSAL-N1",
    "heave ho": "rejected",
    "marching orders": "rejected",
  });
});

test("an adjective is made and changed by its property and filler", () => {
  const { lexicon } = starterWorkspace();
  const fields = { pattern: "wee", property: "size", filler: "below 0.2" };
  const { id } = createSense(lexicon, "ada", parseSense(blankSense("ADJ")), fields);
  expect(lexicon.get(id).json).toMatchObject({
    "SYN-STRUC": ADJECTIVE_SYNTAX,
    "SEM-STRUC": { "^$VAR1": { SIZE: ["<", 0.2] } },
  });
  editSense(lexicon, "ada", id, { property: "LOUDNESS" });
  expect(lexicon.get(id).json["SEM-STRUC"]).toEqual({ "^$VAR1": { LOUDNESS: ["<", 0.2] } });
  editSense(lexicon, "ada", id, { filler: "0.2" });
  expect(lexicon.get(id).meaning.key).toBe(lexicon.get("QUIET-ADJ1").meaning.key);
  expect(() => editSense(lexicon, "ada", id, { property: "BIGNESS" })).toThrow(/no property BIGNESS/);
});

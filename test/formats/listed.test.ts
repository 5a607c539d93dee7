import { expect, test } from "vitest";
import { cloneSense } from "../../lexicon/clone.js";
import { parseSense } from "../../lexicon/sense.js";
import { inDialect } from "../../lexicon/syntax/dialects.js";
import { separabilityOf } from "../../lexicon/syntax/link.js";
import { LISTED, noun, verb } from "../support/knowledge.js";

/** An element as what it matches, its variable, and "?" if it is optional. */
const brief = (sense) =>
  sense["SYN-STRUC"]
    .map(({ type, deptype, lemma, pos, var: variable, opt }) =>
      [deptype ?? lemma?.[0] ?? pos ?? type, variable === undefined ? "" : `:${variable}`, opt ? "?" : ""].join(""),
    )
    .join(" ");
const listed = (sense) => inDialect(sense, "listed");
const clone = (pattern, fields = {}) => ({
  ...cloneSense(parseSense(verb("EAT-V1", { "SYN-STRUC": LISTED })), pattern),
  ...fields,
});

test.each([
  ["feed on X", "on:3 PREP N:2", "the object of a preposition is no dobj"],
  ["give X a taste", "DATIVE:2 taste:3 DOBJ", "a dependency's lemma is not checked"],
  ["give X the sack", "DATIVE:2 the sack:3 DOBJ", "giving him a sack is something else"],
  ["put X away", "DOBJ:2? away:3 DOBJ:2?", "elements match in order"],
  ["polish off X", "DOBJ:2? off:3 PRT DOBJ:2?", "elements match in order"],
  ["take home X", "DOBJ:2? home:3 DOBJ:2?", "not only particles move"],
  ["force X open", "N:2? open:3 N:2?", "X is parsed as the subject of open"],
  ["make X redundant", "N:2 redundant:3", "most adjectives stay where they are"],
  ["chip away at X", "away:3 at:4 N:2", "a constituency binds its leftmost word, which is the article"],
  ["take X's side", "N:2 side:3 DOBJ", "a dependency must hang on the verb"],
  ["sink one's teeth into X", "PRP$:3 tooth:4 DOBJ into:5 N:2", "one's is a possessive pronoun"],
  ["let X go", "N:2 go:3", "X is parsed as the subject of go"],
  ["put X on hold", "DOBJ:2 on:3 hold:4", "a plain object is a dependency"],
])("%s is %s, since %s", (pattern, elements) => {
  expect(brief(clone(pattern))).toBe(`NSUBJ:1 root ${elements}`);
  expect(brief(listed(cloneSense(parseSense(verb("EAT-V1")), pattern)).sense)).toBe(`NSUBJ:1 root ${elements}`);
});

test.each([
  ["zap over X", "unknown", "over:3 PREP N:2"],
  ["zap over X", "optional", "DOBJ:2? over:3 N:2?"],
  ["put away X", "never", "away:3 N:2"],
  ["put X away", "required", "DOBJ:2 away:3"],
])("%s with SEPARABLE %s is exported as %s", (pattern, SEPARABLE, elements) => {
  const { sense } = listed(clone(pattern, { SEPARABLE }));
  expect(brief(sense)).toBe(`NSUBJ:1 root ${elements}`);
  expect(listed(sense).sense).toEqual(sense);
  expect(parseSense(sense).arguments).toMatchObject([{ variable: 2, optional: false }]);
});

test.each([
  ["get on X", "climb onto a vehicle or horse", "never"],
  ["get on X", "put on clothing", "optional"],
  ["get on X", undefined, "unknown"],
  ["take home X", undefined, "optional"],
  ["bring X home", undefined, "optional"],
  ["zap over X", undefined, "optional"],
  ["make X redundant", undefined, undefined],
])("%s meaning %s has SEPARABLE %s, where the corpus has both orders", (pattern, gloss, expected) => {
  expect(separabilityOf(pattern, gloss, "optional")).toBe(expected);
});

test("a sense has every field that the lab's loader reads", () => {
  const { sense } = listed(clone("show X the ropes"));
  expect(sense).toMatchObject({ "TMR-HEAD": null, "MEANING-PROCEDURES": [], "OUTPUT-SYNTAX": [], COMMENTS: "" });
  expect(sense["SYN-STRUC"].at(-2)).toMatchObject({ lemma: ["rope", "ropes"], pos: null, morph: { Number: "Plur" } });
});

test("the lab's own constituencies are read, and written back as they were", () => {
  const at = { type: "token", lemma: ["at"], pos: null, morph: {}, var: 4 };
  const object = { type: "constituency", contype: "NP", children: [], var: 2 };
  const syntax = [...LISTED.slice(0, 2), { type: "constituency", contype: "PP", children: [at, object] }];
  const sense = verb("EAT-V2", { "SYN-STRUC": syntax });
  expect(parseSense(sense).pattern).toBe("eat at X");
  expect(listed(sense).sense["SYN-STRUC"]).toEqual(syntax);
  expect(inDialect(sense, "keyed").sense["SYN-STRUC"].PP).toMatchObject({ "ROOT-WORD": "AT", OBJ: noun(2) });
});

test("other words convert, with what they lose, and one that cannot be found in a parse is refused", () => {
  const word = (CAT, syntax) => listed(verb("A-V1", { CAT, "SYN-STRUC": syntax }));
  const adverb = word("ADV", { ROOT: "$VAR1", CAT: "V", MODS: { ROOT: "$VAR0", CAT: "ADV", TYPE: "POST-VERB" } });
  expect([brief(adverb.sense), adverb.lost]).toEqual(["V:1 root", ["TYPE"]]);
  const phrase = { ROOT: "$VAR2", "ROOT-WORD": "OUT_OF", OPT: "+", OBJ: noun(3) };
  expect(brief(word("N", { ROOT: "$VAR0", CAT: "N", PP: phrase }).sense)).toBe("root out:2? of? N:3?");
  expect(word("N", { ROOT: "$VAR0", DATE: { ROOT: "$VAR1" } }).obstacle).toMatch(/\$VAR1 is any DATE/);
});

test("a fixed possessive is found by the word that a parser leaves of it", () => {
  const { sense } = listed(clone("see X in one's mind's eye"));
  expect(sense["SYN-STRUC"].at(-2)).toMatchObject({ lemma: ["mind's", "mind"], words: ["mind's"] });
});

import { expect, test } from "vitest";
import { inPlural, withCapitals } from "../../english/phrases.js";
import { readLeia } from "../../formats/leia-read.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { realize } from "../../learning/seeds/realize.js";
import { usageIn } from "../../learning/seeds/usage.js";
import { setConcept } from "../../review/concepts.js";
import { changeSeed } from "../../review/edit.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { emptyWorkspace, starterWorkspace } from "../support/workspace.js";

function lexiconWith(...senses) {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(knowledgeFolder(senses)));
  return workspace.lexicon;
}
const generated = (lexicon, id) => prepareSeed(lexicon, lexicon.get(id)).generated;

test.each([
  ["They hauled the wood to the warehouse.", "haul X (to Y)", "the wood", "X to the warehouse"],
  ["He exaggerates the extent of the problem.", "exaggerate X", "the extent of the problem", "X"],
  ["She buckled her belt.", "buckle X", "one's belt", "X"],
  ["She took the clerk on.", "take on X", "the clerk", "X on"],
  ["He based his theory on the data.", "base X on Y", "one's theory", "X on the data"],
  ["The senator seconded the motion.", "second motion", undefined, "the motion"],
  ["They postponed the trip, but nobody knew.", "postpone X", "the trip", "X"],
])("%s is taken apart", (sentence, pattern, object, frame) => {
  const usage = usageIn(sentence, [pattern.split(" ")[0]], pattern);
  expect([usage.object?.text, usage.frame]).toEqual([object, frame]);
});

test.each([
  "The wood was hauled away.",
  "They never hauled the wood.",
  "The haul was large.",
  "They hauled him to see it.",
])("%s is no model for another sentence", (sentence) => expect(usageIn(sentence, ["haul"], "haul X")).toBeUndefined());

test.each([
  ["lose one's temper", "woman", "A woman lost her temper."],
  ["lose one's temper", "the managers", "The managers lost their temper."],
  ["defend oneself", "company", "A company defended itself."],
  ["defend oneself", "Mary", "Mary defended herself."],
  ["come to X's aid", "engineer", "An engineer came to a clerk's aid."],
  ["give X Y", "man", "A man gave a clerk something."],
  ["persuade X to do Y", "man", "A man persuaded a clerk to sell the house."],
  ["keep (on) doing X", "man", "A man kept reading the report."],
  ["order (X) that Y", "man", "A man ordered that the road was closed."],
])("%s, of %s", (pattern, word, sentence) => {
  expect(realize(pattern, { subject: { word }, object: { word: "clerk" } })).toBe(sentence);
});

test("the sense's example decides between two pasts", () => {
  const gmr = { subject: { word: "man" } };
  expect([realize("lie", gmr, ["He lied."]), realize("lie", gmr)]).toEqual(["A man lied.", "A man lay."]);
});

test("nouns get their number, and names their capitals", () => {
  expect(["woman", "thief", "furniture"].map(inPlural)).toEqual(["the women", "the thieves", "the furniture"]);
  expect(withCapitals("a man paid the bill in france in july.")).toBe("A man paid the bill in France in July.");
});

test("a wide constraint alone gives no sentence, and an example's noun does", () => {
  const meaning = { WORK: { AGENT: role(1), INSTRUMENT: role(2) } };
  const lexicon = lexiconWith(
    verb("ZORK-V1", { EX: "", "SEM-STRUC": meaning }),
    verb("BLICK-V1", { EX: "she blicked the flour", "SEM-STRUC": meaning }),
  );
  expect(generated(lexicon, "ZORK-V1")).toEqual([]);
  expect(generated(lexicon, "BLICK-V1")).toEqual(["A manager blicked the flour."]);
});

test("a blocked constraint keeps its nouns out, until the engineer unblocks it", () => {
  const lexicon = lexiconWith(verb("ZORK-V1", { EX: "she zorked an actor" }));
  const hire = lexicon.ontology.find("HIRE");
  const row = (filler) => ({ slot: "theme", facet: "sem", filler });
  setConcept(lexicon, "ada", { ...hire, local: [row("@FIRM")], block: [row("@HUMAN")] });
  expect(generated(lexicon, "ZORK-V1")).toEqual([]);
  setConcept(lexicon, "ada", { ...hire, local: [row("@FIRM")] });
  expect(generated(lexicon, "ZORK-V1")).toEqual(["A manager zorked an actor."]);
});

test("a verb with two objects gets a person for each", () => {
  const lexicon = lexiconWith(
    verb("ZORK-V1", {
      EX: "",
      "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", INDIRECTOBJECT: noun(2), DIRECTOBJECT: noun(3) },
      "SEM-STRUC": { HIRE: { AGENT: role(1), BENEFICIARY: role(2, { SEM: "HUMAN" }), THEME: role(3) } },
    }),
  );
  expect(generated(lexicon, "ZORK-V1")[0]).toBe("A manager zorked a woman an actor.");
});

test("WordNet's examples are taken from the sense whose definition matches", () => {
  const meaning = { WORK: { AGENT: role(1), INSTRUMENT: role(2) } };
  const lexicon = lexiconWith(verb("PEEL-V1", { DEF: "to strip the skin off", EX: "", "SEM-STRUC": meaning }));
  expect(generated(lexicon, "PEEL-V1")).toEqual(["A manager peeled apples."]);
});

test("all of the engineer's fillers are used", () => {
  const { lexicon } = starterWorkspace();
  const object = "cook baker nurse pilot judge tailor barber waiter poet singer dancer farmer".split(" ");
  changeSeed(lexicon, "ada", "EMPLOY-V3", { subject: ["the firm", "Ada"], object });
  const sentences = generated(lexicon, "EMPLOY-V3");
  expect(sentences.slice(0, 2)).toEqual(["The firm employed a cook.", "Ada employed a baker."]);
  expect(sentences.map((sentence) => sentence.match(/\w+(?=\.)/)[0])).toEqual(object);
});

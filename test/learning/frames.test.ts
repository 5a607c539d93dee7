import { expect, test } from "vitest";
import { asEnglish } from "../../english/mending.js";
import { readLeia } from "../../formats/leia-read.js";
import { fitToSeed } from "../../learning/seeds/places.js";
import { fitsEntry, fittingRoles } from "../../learning/sentences/fit.js";
import { recast } from "../../learning/sentences/recast.js";
import { BORROWED, showing } from "../../learning/sentences/showing.js";
import { cloneSense } from "../../lexicon/clone.js";
import { completePattern } from "../../lexicon/placement.js";
import { parseSense } from "../../lexicon/sense.js";
import { readySeed } from "../../runs/job.js";
import { libraryOf } from "../../runs/library.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { emptyWorkspace, run, starterWorkspace } from "../support/workspace.js";

const place = (form, changes = {}) => ({ form, optional: false, adjunct: false, ...changes });
const optionalPhrase = place("noun", { optional: true, adjunct: true });

test.each([
  ["take X's side", [place("noun")], "take X's side"],
  ["step down", [place("noun")], undefined],
  ["step down", [optionalPhrase], "step down"],
  ["step down from X", [optionalPhrase], "step down (from X)"],
  ["have a chat with X about Y", [optionalPhrase, optionalPhrase], "have a chat (with X) (about Y)"],
  ["argue over X", [optionalPhrase, place("noun", { marker: "over" })], "argue over Y"],
  ["make it clear that X", [optionalPhrase, place("clause")], "make it clear that Y"],
  ["take on X", [], undefined],
  ["give up doing X", [place("infinitive")], "give up doing X"],
  ["let on that X", [place("noun")], undefined],
  ["talk X into doing Y", [place("noun"), place("infinitive")], "talk X into doing Y"],
  ["win over X", [place("noun"), place("noun")], undefined],
  ["hook up X", [place("noun"), place("noun", { marker: "to" })], "hook up X"],
  ["pull up", [place("infinitive")], undefined],
])("%s with the places %j is %s", (pattern, places, fitted) => {
  expect(fitToSeed({ places, receiverFirst: false }, pattern)).toBe(fitted);
});

test("for a seed like “give X Y”, the receiver stays X", () => {
  expect(fitToSeed({ places: [place("noun"), place("noun")], receiverFirst: true }, "hand X over to Y")).toBe(
    "hand Y over to X",
  );
});

test.each([
  ["give the impression of to do X", "give the impression of doing X"],
  ["take pride in to do X", "take pride in doing X"],
  ["be aware of that X", "be aware that X"],
  ["hand over X to", "hand over X"],
  ["set aside for X for Y", undefined],
  ["let on that X to Y", undefined],
  ["go on to do X", "go on to do X"],
  ["egg X on to do Y", "egg X on to do Y"],
  ["take X on", "take X on"],
  ["come to", "come to"],
])("%s as English is %s", (pattern, english) => expect(asEnglish(pattern)).toBe(english));

const HEAD = { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V" };
const phrase = (word, more = {}) => ({
  ROOT: "$VAR4",
  CAT: "PREP",
  "ROOT-WORD": word.toUpperCase(),
  OBJ: noun(3),
  ...more,
});
const THREE_ROLES = { HIRE: { AGENT: role(1), THEME: role(2), BENEFICIARY: role(3) } };
const twoPlaces = (id, word, changes = {}, more = {}) =>
  verb(id, {
    "SYN-STRUC": { ...HEAD, DIRECTOBJECT: noun(2), PP: phrase(word, more) },
    "SEM-STRUC": THREE_ROLES,
    EX: "",
    ...changes,
  });
const withInfinitive = (id, changes = {}) =>
  verb(id, { "SYN-STRUC": { ...HEAD, XCOMP: { ROOT: "$VAR2", CAT: "V" } }, EX: "", ...changes });
const expression = (pattern, id, DEF) => {
  const { LEARNED, PROVENANCE, ...sense } = cloneSense(parseSense(verb("EMPLOY-V1")), pattern);
  return { ...sense, SENSE: id, DEF };
};

test.each([
  [twoPlaces("RESERVE-V1", "for"), "set aside for", "set aside X for Y"],
  [withInfinitive("SEEM-V1"), "give the impression of", "give the impression of doing X"],
])("places go where English has them: %#", (sense, typed, pattern) => {
  expect(completePattern(parseSense(sense), typed)).toBe(pattern);
});

test("an optional phrase that follows from the meaning is kept", () => {
  const clone = cloneSense(parseSense(twoPlaces("HIRE-V1", "as", {}, { OPT: "+" })), "sign up X");
  expect(parseSense({ ...clone, PROVENANCE: undefined }).pattern).toBe("sign up X (as Y)");
});

test.each([
  [expression("note down X", "NOTE-V1", "to write something so as to remember it"), "jot down X"],
  [expression("turn X loose", "TURN-V1", "to release a prisoner or an animal"), "set X free"],
  [withInfinitive("CAN-V1", { DEF: "to have permission for an action" }), "be allowed to do X"],
  [twoPlaces("DEPRIVE-V1", "of", { DEF: "to take something away from a person" }), "do X out of Y"],
])("a seed is looked up by its own expression and frame: %#", async (sense, wanted) => {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(knowledgeFolder([sense])));
  const { candidates } = await run(workspace, [sense.SENSE], { model: "none" });
  expect(Object.values(candidates).map(({ pattern }) => pattern)).toContain(wanted);
});

test.each([
  ["employ X", "This company employs three janitors.", "take on X", "This company takes on three janitors."],
  ["employ X", "The mill has employed him since May.", "take on X", "The mill has taken him on since May."],
  ["postpone X", "They postponed the wedding.", "put X on hold", "They put the wedding on hold."],
  ["support X", "She supported him.", "take X's side", "She took his side."],
  ["give X Y", "She gave the clerk a key.", "hand over Y to X", "She handed over a key to the clerk."],
  ["decide to do X", "We decided to leave.", "make up one's mind to do X", "We made up our mind to leave."],
  ["stop doing X", "He stopped smoking cigars.", "cease to do X", "He ceased to smoke cigars."],
  ["can to do X", "The guests can swim here.", "be allowed to do X", "The guests are allowed to swim here."],
  ["buy the farm", "A man bought the farm.", "kick the bucket", "A man kicked the bucket."],
  ["die", "A man died from cancer.", "kick the bucket", "A man kicked the bucket."],
  ["gain weight", "He gained a lot of weight.", "fill out", "He filled out."],
  ["handle X", "She is handling the decorations.", "be in charge of X", undefined],
  ["handle X", "She is handling the decorations.", "deal with X", "She is dealing with the decorations."],
  ["expose X", "The book exposed the reasons why it failed.", "bring X to light", undefined],
  [
    "expose X",
    "The book exposed the reasons why it failed.",
    "lay bare X",
    "The book laid bare the reasons why it failed.",
  ],
  ["have to do X", "He has got to go.", "need to do X", undefined],
  ["employ X", "Two cooks were employed by the hotel.", "take on X", undefined],
  ["employ X", "Someone employed something.", "take on X", undefined],
])("%s in %j, recast with %s", (own, sentence, pattern, expected) => {
  expect(recast({ category: "V", pattern: own, sentences: [sentence] }, pattern)[0]?.sentence).toBe(expected);
});

test("an example must have the kind of subject and object that the seed's own have", async () => {
  const workspace = starterWorkspace();
  const fitting = async (own, pattern, sentences, lexicon = libraryOf(workspace)) => {
    const seed = { ...readySeed(workspace.lexicon, "EMPLOY-V3"), ...own, generated: [] };
    return (await fittingRoles(seed, showing(pattern, sentences), lexicon)).map(({ sentence }) => sentence);
  };
  const [workers, task] = ["The factory took on fifty workers.", "The factory took on a hard task."];
  expect(await fitting({}, "take on X", [workers, task])).toEqual([workers]);
  const others = ["The museum took on a guide.", "They took on a committee."];
  expect(await fitting({}, "take on X", others)).toEqual(others);
  const smell = { roles: "subject: caused by", pattern: "recall X", sentences: ["The smell recalls my childhood."] };
  const [witness, tune] = ["The witness called the name to mind.", "The tune called the old house to mind."];
  expect(
    await fitting(smell, "call X to mind", [witness, tune], { forbidden: async (_, all) => all.map(() => []) }),
  ).toEqual([tune]);
});

test.each([
  ["subject: agent, X: theme", "He held the child.", "The boy kept hold of the rope.", "listed", true],
  ["subject: agent, X: theme", "He held the child.", "The boy kept hold of the rope.", "found", false],
  ["subject: agent, X: beneficiary", "He held the child.", "The boy kept hold of the rope.", "listed", false],
  ["subject: caused by, X: theme", "He held the door.", "The wedge kept hold of the door.", "listed", true],
  ["subject: agent, X: theme", "He held the door.", "The idea kept hold of the door.", "listed", false],
  ["subject: theme", "Someone held something.", "The idea kept hold of the door.", "found", true],
])("with the roles %j and the sentence %j, %j (%s) fits: %s", async (roles, own, sentence, source, fits) => {
  const seed = { id: "HOLD-V1", category: "V", pattern: "hold X", hasObject: true, roles, sentences: [own] };
  const found = showing("keep hold of X", [sentence], "V", BORROWED[source] ?? "a corpus");
  const noConstraints = { forbidden: async (_, all) => all.map(() => []) };
  expect(await fittingRoles(seed, found, noConstraints)).toHaveLength(Number(fits));
});

test("an expression's own object is not taken for an argument", () => {
  const [found] = showing("cry one's eyes out", ["The girl cried her eyes out."]);
  expect(fitsEntry({ category: "V", places: [] }, "cry one's eyes out", found)).toBe(true);
});

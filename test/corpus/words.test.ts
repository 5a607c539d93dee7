import { expect, test } from "vitest";
import { synsetsOf } from "../../english/word-senses.js";
import { writtenForm } from "../../english/written-form.js";
import { lemmasOf } from "../../formats/exported-entry.js";
import { readLeia } from "../../formats/leia-read.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { findGaps } from "../../runs/gaps.js";
import { findHits } from "../../runs/search.js";
import { knowledgeFolder, verb } from "../support/knowledge.js";
import { addText, emptyWorkspace } from "../support/workspace.js";

const word = (SENSE) => {
  const [, WORD, CAT] = /(.*)-([A-Z]+)\d/.exec(SENSE);
  return { SENSE, WORD, CAT, "SYN-STRUC": { ROOT: "$VAR0", CAT }, "SEM-STRUC": "FIRM" };
};
const ids = "CAFE-N1 FIANCÉE-N1 COLOR-N1 HARBOUR-N1 POLICEMAN-N1 BIG-ADJ1 SPREAD-N1 ATTORNEY_GENERAL-N1 TROUSER-N1";
const workspace = emptyWorkspace();
workspace.import(readLeia(knowledgeFolder([...ids.split(" ").map(word), verb("COOPERATE-V1")])));
await addText(
  workspace,
  `We met at the café. We left the cafe. They opened two cafés. His fiancee saw the harbors and the trousers.
  The attorneys general met. The courts-martial ended.`.replace(/\. +/g, ".\n"),
);

test.each([
  ["cafés", undefined, ["CAFE-N1"]],
  ["fiancee", "N", ["FIANCÉE-N1"]],
  ["colours", "N", ["COLOR-N1"]],
  ["harbor", undefined, ["HARBOUR-N1"]],
  ["policemen", "N", ["POLICEMAN-N1"]],
  ["attorneys general", "N", ["ATTORNEY_GENERAL-N1"]],
  ["bigger", undefined, ["BIG-ADJ1"]],
  ["X co-operates", "V", ["COOPERATE-V1"]],
  ["spread", undefined, ["SPREAD-N1"]],
  ["spread", "V", []],
])("%s as %s is %j", (typed, category, senses) =>
  expect(lookUp(workspace.lexicon, typed, category).map(({ id }) => id)).toEqual(senses),
);

test("what the look-up finds is no gap, and a plural on the first word is a gap in the singular", async () => {
  const { gaps } = await findGaps(workspace, 10, { category: "N" });
  expect(gaps.map(({ expression }) => expression)).toEqual(["court-martial"]);
});

test.each([
  ["cafe", 3],
  ["attorney general", 1],
  ["court-martial", 1],
])("with no category, %s is found as a noun %i times", async (typed, total) =>
  expect(await findHits(workspace, typed, { limit: 9 })).toMatchObject({ total, category: "N" }),
);

test.each([
  ["soufflé", /dish/],
  ["dungarees", /trousers/],
])("the dictionary has %s", (noun, meaning) => expect(synsetsOf(noun, "N")[0].definition).toMatch(meaning));

test.each([
  ["dvd", ["She bought two DVDs."], "DVD"],
  ["dvd", [], "DVD"],
  ["dvd player", ["The DVD player broke."], "DVD player"],
  ["souffle", ["Soufflés fall."], "soufflé"],
  ["ram", ["The ram ran."], "ram"],
  ["ram", [], "ram"],
  ["clerk", ["THE CLERK LEFT."], "clerk"],
])("%s with the examples %j is exported as %s", (pattern, examples, text) => {
  expect(writtenForm(pattern, examples, true)).toBe(text);
  expect(lemmasOf([{ pattern, body: { CAT: "N", EX: examples.join("\n") } }])).toMatchObject([{ text }]);
});

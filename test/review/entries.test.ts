import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { parseSense } from "../../lexicon/sense.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { emptyWorkspace, pending } from "../support/workspace.js";

const workspace = emptyWorkspace();
const phrasal = (id, words, meaning) =>
  verb(id, {
    "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", "PREP-PART": noun(2, words), DIRECTOBJECT: noun(3) },
    "SEM-STRUC": { ...meaning, "^$VAR2": { "NULL-SEM": "+" } },
  });
workspace.import(
  readLeia(
    knowledgeFolder([
      verb("EMPLOY-V1", { SYNONYMS: ["BRING_IN"] }),
      { ...phrasal("SIGN-V1", ["ON", "UP"], { HIRE: { THEME: role(3), AGENT: role(1) } }), SYNONYMS: ["SNAP"] },
      phrasal("TAKE-V7", "ON", { HIRE: { AGENT: role(3), THEME: role(1) } }),
      verb("TAKE-V800"),
    ]),
  ),
);

test.each([
  ["bring in", "EMPLOY-V1"],
  ["sign up", "SIGN-V1"],
  ["snap up", "SIGN-V1"],
  ["take on", undefined],
])("the duplicate of %s is %s", (words, sense) => {
  expect(workspace.lexicon.twinOf(words, parseSense(verb("EMPLOY-V1")).meaning.key)).toBe(sense);
});

test("numbers follow the highest below 100, pending senses included", () => {
  expect(["take on", "take in", "rope in"].map((pattern) => pending(workspace, "EMPLOY-V1", pattern).sense)).toEqual([
    "TAKE-V8",
    "TAKE-V9",
    "ROPE-V1",
  ]);
});

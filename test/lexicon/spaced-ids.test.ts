import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { compoundsOf } from "../../lexicon/store/kin.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { editSense } from "../../review/edit.js";
import { setSenses } from "../../review/set-from-file.js";
import { exportFiles } from "../../review/sharing/export-files.js";
import { undo } from "../../review/undo.js";
import { knowledgeFolder } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { emptyWorkspace, pending, run } from "../support/workspace.js";

const ID = "CAT'S CRADLE-N1";
const PAGE = `/senses/${encodeURIComponent(ID)}`;
const noun = (WORD) => ({
  CAT: "N",
  DEF: "a game",
  "SYN-STRUC": { ROOT: "$VAR0", CAT: "N" },
  "SEM-STRUC": "OBJECT",
  SENSE: `${WORD}-N1`,
  WORD,
});

function withSpacedId() {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(knowledgeFolder([noun("CAT'S CRADLE"), noun("STRING_GAME")])));
  return workspace;
}
const changedFiles = ({ lexicon }) => [...exportFiles(lexicon, { changed: true }).files.keys()];

test("an id is found as the lab wrote it, and a typed space stands for an underscore otherwise", () => {
  const { lexicon, db } = withSpacedId();
  expect([" cat's cradle-n1", "string game-n1"].map((typed) => lexicon.get(typed).id)).toEqual([ID, "STRING_GAME-N1"]);
  expect(lexicon.ofWord("cat's cradle").map(({ id }) => id)).toEqual([ID]);
  expect(seedIds(db, { kind: "noun", word: "cat's c" })).toEqual([ID]);
  expect(compoundsOf(lexicon, "cradle", 9)).toEqual([ID]);
});

test.each([
  ["its form", (lexicon) => editSense(lexicon, "ada", ID, { definition: "a game with string" })],
  ["its JSON", (lexicon) => setSenses(lexicon, "ada", [{ ...lexicon.get(ID).json, DEF: "a game with string" }])],
])("it keeps its id and its file when %s is changed", (_, change) => {
  const workspace = withSpacedId();
  change(workspace.lexicon);
  expect(workspace.lexicon.ofWord("cat's cradle")).toMatchObject([{ id: ID, definition: "a game with string" }]);
  expect(changedFiles(workspace)).toEqual(["words/CAT'S CRADLE.word"]);
  undo(workspace.lexicon, "ada");
  expect(changedFiles(workspace)).toEqual([]);
});

test("it is a seed, and its pages work, also once it is retired", async () => {
  const workspace = withSpacedId();
  expect((await run(workspace, [ID], { model: "none" })).error).toBe("");
  pending(workspace, ID, "scratch cradle");
  const site = await served(workspace);
  for (const path of [PAGE, `${PAGE}/edit`, `/seeds/${encodeURIComponent(ID)}`, "/entries/by-seed"])
    expect(await site.get(path)).toMatchObject({ status: 200, text: expect.stringContaining("a game") });
  await site.post(`${PAGE}/retirement`);
  expect((await site.get(PAGE)).text).toMatch(/CAT'S CRADLE-N1.*not in the lexicon now.*As it was imported/);
  expect((await site.get("/words/cat's%20cradle")).text).toContain(`No longer in the lexicon: ${ID}`);
});

import { expect, test } from "vitest";
import { cloneSense } from "../../lexicon/clone.js";
import { decide } from "../../review/decisions.js";
import { attachExample, editSense, retireSense } from "../../review/edit.js";
import { entryOfSense, nextSenseId } from "../../review/entries.js";
import { historyOf } from "../../review/history.js";
import { setConceptFile, setSenses } from "../../review/set-from-file.js";
import { undo } from "../../review/undo.js";
import { verb } from "../support/knowledge.js";
import { meaning, workspaceWith } from "./support.js";

const ID = "EMPLOY-V1";
const COOK = "We employ a cook.";

function opened() {
  const { lexicon, db } = workspaceWith();
  const set = (sense, options?) => setSenses(lexicon, "ada", [sense], options);
  const clone = (pattern) => ({ ...cloneSense(lexicon.get(ID), pattern), SENSE: nextSenseId(lexicon, "TAKE") });
  return { lexicon, db, set, clone, shown: (id = ID) => lexicon.get(id).json };
}

test("the second of two clones with one number gets the next, and waits for review", () => {
  const { lexicon, db, set, clone } = opened();
  const [first, second] = [clone("take on"), clone("take X aboard")];
  set(first);
  decide(lexicon, "ada", "approve", [entryOfSense(db, "TAKE-V1")]);
  expect(set(second).ids).toEqual(["TAKE-V2"]);
  expect(["TAKE-V1", "TAKE-V2"].map((id) => entryOfSense(db, id))).toMatchObject([
    { pattern: "take on X", status: "approved" },
    { pattern: "take X aboard", status: "pending" },
  ]);
});

test("a clone does not replace a sense that was written under its number, but an entry's own file changes it", () => {
  const { set, clone, shown } = opened();
  const file = clone("take on");
  set(verb("TAKE-V1"));
  expect([set(file).ids, shown("TAKE-V1")]).toEqual([["TAKE-V2"], verb("TAKE-V1")]);
  expect(set({ ...shown("TAKE-V2"), DEF: "reworded" }).ids).toEqual(["TAKE-V2"]);
  expect(shown("TAKE-V2").DEF).toBe("reworded");
});

test("fields that a file leaves out are kept and named, unless it is forced", () => {
  const { lexicon, set, shown } = opened();
  const { local, block: _, ...bare } = lexicon.ontology.find("WORK");
  expect(setConceptFile(lexicon, "ada", { ...bare, def: "toil" }).kept).toEqual([
    { id: "WORK", fields: ["local", "block"] },
  ]);
  expect(lexicon.ontology.find("WORK")).toMatchObject({ def: "toil", local });
  setConceptFile(lexicon, "ada", { ...bare, local: [] });
  expect(lexicon.ontology.find("WORK").local).toEqual([]);
  const { EX, ...plain } = shown();
  set({ ...plain, DEF: "reworded" });
  expect(shown()).toMatchObject({ DEF: "reworded", EX });
  set(plain, { force: true });
  expect(shown()).toEqual(plain);
});

test.each([{ "SYN-STRUC": {} }, { "SYN-STRUC": [] }, { "SEM-STRUC": {} }, { "SEM-STRUC": "" }])(
  "%j is refused",
  (zone) => {
    const { set } = opened();
    for (const id of [ID, "HIRE-V1"]) expect(() => set(verb(id, zone))).toThrow(/STRUC of .* is empty/);
  },
);

test("a stale file's own change is made, and a newer example stays", () => {
  const { lexicon, set, shown } = opened();
  const stale = shown();
  attachExample(lexicon, "bo", ID, COOK);
  expect(set({ ...stale, DEF: "reworded" }).kept).toEqual([{ id: ID, fields: ["EX"] }]);
  expect(shown()).toMatchObject({ DEF: "reworded", EX: expect.stringContaining(COOK) });
});

test("a stale file's new example joins a newer one", () => {
  const { lexicon, set, shown } = opened();
  const stale = shown();
  attachExample(lexicon, "bo", ID, COOK);
  set({ ...stale, EX: `${stale.EX}\nThey employ a maid.` });
  expect(shown().EX.split("\n").sort()).toEqual([stale.EX, COOK, "They employ a maid."].sort());
});

test("a stale file that is unedited is refused", () => {
  const { lexicon, set, shown } = opened();
  const stale = shown();
  attachExample(lexicon, "ada", ID, COOK);
  expect(() => set(stale)).toThrow(/would drop newer changes to EX/);
  set(stale, { force: true });
  expect(shown()).toEqual(stale);
});

test("an earlier file goes back over one's own edits, and not over a colleague's", () => {
  const { lexicon, set, shown } = opened();
  const first = shown();
  set({ ...first, DEF: "second" });
  set(first);
  expect(shown()).toEqual(first);
  editSense(lexicon, "bo", ID, { definition: "third" });
  expect(() => set(first)).toThrow(/newer changes to DEF/);
});

test.each([
  ["retired", (lexicon) => retireSense(lexicon, "ada", "HIRE-V1")],
  ["undone", (lexicon) => undo(lexicon, "ada")],
])("the number of a sense that was written and %s is not given out again", (_, remove) => {
  const { lexicon, db, set } = opened();
  const write = (changes) => set({ ...verb("HIRE-V1", changes), SENSE: "" }).ids;
  expect(write({})).toEqual(["HIRE-V1"]);
  remove(lexicon);
  expect(write(meaning("DEAL"))).toEqual(["HIRE-V2"]);
  expect(historyOf(db, "sense", "HIRE-V2")).toHaveLength(1);
});

test("a file with a retired sense's number brings that sense back, and no other", () => {
  const { lexicon, set } = opened();
  retireSense(lexicon, "ada", ID);
  expect(set(verb(ID, meaning("DEAL"))).ids).toEqual(["EMPLOY-V2"]);
  expect(set(verb(ID)).ids).toEqual([ID]);
});

test("a sense that no file could hold is refused", () => {
  const { lexicon, set, shown } = opened();
  expect(() => set({ ...shown(), DEF: "x".repeat(2 ** 21) })).toThrow(/at most 200,000 characters/);
  const deep = JSON.parse(`${"[".repeat(99)}${"]".repeat(99)}`);
  expect(() => set({ ...shown(), COMMENTS: deep })).toThrow(/nests at most/);
  const concept = { ...lexicon.ontology.find("FIRM"), def: "x".repeat(2 ** 21) };
  expect(() => setConceptFile(lexicon, "ada", concept)).toThrow(/at most 200,000 characters/);
});

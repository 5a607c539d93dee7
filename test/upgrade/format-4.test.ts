import { expect, test } from "vitest";
import { filesIn, readLeia } from "../../formats/leia-read.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { getEntry } from "../../review/entries.js";
import { history } from "../../review/history.js";
import { chooseVersion, openClashes } from "../../review/sharing/clashes.js";
import { exportToFolder } from "../../review/sharing/export.js";
import { previewExport } from "../../review/sharing/export-preview.js";
import { undo } from "../../review/undo.js";
import { byHand, filed, lab, sense } from "../sharing/support.js";
import { folder } from "../support/cleanup.js";
import { lexwright } from "../support/programs.js";
import { served } from "../support/site.js";
import { savedWorkspace } from "./saved.js";

/** What make-format-4.ts did with release 6f202a5. */
const { shown, released } = savedWorkspace("format-4.json.gz");
const { decisions } = shown;
const clashing = ({ db }) => openClashes(db).map(({ id }) => id);

test("entries, history, faults, clashes and runs are as the release showed them", async () => {
  const { db, directory } = released();
  expect([shown.pending.length > 0, shown.approved.length]).toEqual([true, 2]);
  for (const entry of [...shown.pending, ...shown.approved]) expect(getEntry(db, entry.id)).toMatchObject(entry);
  // A decision that settled a clash now counts that as a change of its own.
  expect(history(db, 50)).toMatchObject(shown.history.map(({ count: _, ...decision }) => decision));
  expect([listFaults(db), openClashes(db)]).toMatchObject([shown.faults, shown.clashes]);
  expect((await lexwright(["runs", "show", "1", "--json", "--workspace", directory])).json()).toMatchObject(shown.run);
});

test("an export has the release's files, and its preview only what differs from the import", () => {
  const { lexicon } = released();
  const directory = folder();
  exportToFolder(lexicon, directory, {});
  expect(Object.fromEntries([...filesIn(directory)].map(([path, bytes]) => [path, String(bytes)]))).toEqual(
    shown.export,
  );
  const changed = previewExport(lexicon, {}).files.flatMap(({ changes }) => changes.map(({ id }) => id));
  expect(changed.sort()).toEqual(["FETCH-V3", "TAKE-V1", "TAKE-V2", "TAKE-V3"]);
});

test("an export withdraws what was undone from a folder that the release wrote", () => {
  const directory = folder(shown.earlierExport);
  expect(filed(directory, "HIRE-V1")).toBeDefined();
  exportToFolder(released().lexicon, directory, {});
  expect([filed(directory, "HIRE-V1"), filed(directory, "TAKE-V3").DEF]).toEqual([undefined, "mine"]);
});

test("old decisions are undone, or say why they cannot be", () => {
  const workspace = released();
  const { lexicon } = workspace;
  for (const id of [decisions.edit, decisions.creation, decisions.concept, decisions.choice]) undo(lexicon, "ada", id);
  expect(lexicon.get("TAKE-V3").json).toEqual(sense("TAKE-V3", "HUMAN"));
  expect([lexicon.find("FETCH-V1"), lexicon.ontology.find("MILL")]).toEqual([undefined, undefined]);
  expect(clashing(workspace)).toEqual(["TAKE-V1", "TAKE-V2"]);
  for (const id of [decisions.lostEdit, decisions.lostRetirement])
    expect(() => undo(lexicon, "ada", id)).toThrow(/cannot be put back/);
});

test("an open clash can be settled", () => {
  const { lexicon } = released();
  chooseVersion(lexicon, "ada", { kind: "sense", id: "TAKE-V1" }, "imported");
  expect(lexicon.get("TAKE-V1").definition).toBe("theirs");
});

test("the lab's first files take back none of the engineer's work, even where its export had been imported", () => {
  const workspace = released();
  workspace.import(readLeia(byHand(lab(), "EMPLOY-V2", { DEF: "theirs" })));
  const definitions = ["EMPLOY-V2", "EMPLOY-V3", "TAKE-V3", "BRING-V1"].map(
    (id) => workspace.lexicon.find(id)?.json.DEF,
  );
  expect(definitions).toEqual(["theirs", "came back", "mine", undefined]);
  expect(workspace.lexicon.ofWord("fetch")).toHaveLength(3);
  expect(clashing(workspace)).toEqual(expect.arrayContaining(["BRING-V1", "EMPLOY-V3"]));
});

test("the pages show what the release stored", async () => {
  const site = await served(released());
  const paths = [
    "/",
    "/clashes",
    "/decisions",
    `/decisions/${decisions.choice}`,
    "/senses/BRING-V1",
    "/exports/changes",
  ];
  for (const path of paths) expect(await site.get(path)).toMatchObject({ path, status: 200 });
});

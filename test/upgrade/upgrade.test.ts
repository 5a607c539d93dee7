import { expect, test } from "vitest";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { examplesOf } from "../../lexicon/examples.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { removeExample } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { history } from "../../review/history.js";
import { suggestedExamples } from "../../review/suggested-examples.js";
import { undo } from "../../review/undo.js";
import { exchangeLog } from "../../runs/exchanges.js";
import { executeRun } from "../../runs/execute.js";
import { reportOf } from "../../runs/report.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { lexwright } from "../support/programs.js";
import { served } from "../support/site.js";
import { variablesFor } from "../support/workspace.js";
import { savedWorkspace } from "./saved.js";

/** What make-workspace.ts did with the first release: its files, and what that release's commands showed. */
const { shown, released } = savedWorkspace("workspace-0.1.json.gz");
const [[approved], [rejected]] = [shown.approved, shown.rejected];
const ATTACHED = "The foundry employs ninety moulders.";

test("entries, edits and the history are as the release showed them", async () => {
  const workspace = released();
  const { db, lexicon } = workspace;
  for (const entry of [...shown.pending, approved, rejected]) expect(getEntry(db, entry.id)).toMatchObject(entry);
  for (const { sense, body } of [...shown.pending, approved]) expect(lexicon.get(sense).json).toEqual(body);
  expect(lexicon.find(rejected.sense)).toBeUndefined();
  expect(history(db, 50)).toMatchObject(shown.history);
  expect(prepareSeed(lexicon, lexicon.get(approved.sense)).ready).toBe(true);
  expect(listFaults(db).filter(({ id }) => id === approved.sense)).toEqual([]);
  expect(await workspace.reviewer()).toBe("ada");
});

test("a run's report and outcomes keep every field", async () => {
  const { directory } = released();
  expect((await lexwright(["runs", "show", "1", "--json", "--workspace", directory])).json()).toMatchObject(shown.run);
});

test("every old decision can be undone", () => {
  const { db, lexicon } = released();
  for (const { id } of shown.history.filter(({ action, undone_by }) => action !== "undo" && !undone_by))
    undo(lexicon, "ada", id);
  expect(getEntry(db, rejected.id)).toMatchObject({ status: "pending", sense: rejected.sense });
  expect(getEntry(db, approved.id).status).toBe("pending");
  expect(lexicon.get(approved.sense)).toMatchObject({ pattern: "take on X", json: { LEARNED: true } });
});

test("seed changes and examples stay, and an attached example can now be removed", () => {
  const { db, lexicon } = released();
  const sense = lexicon.get("EMPLOY-V3");
  expect(prepareSeed(lexicon, sense)).toMatchObject({
    definition: "to give work to",
    sentences: expect.arrayContaining([ATTACHED, "A miller employed a weaver."]),
  });
  expect(suggestedExamples(db, sense)).toEqual(["A manager employed a teacher.", "A director employed a farmer."]);
  removeExample(lexicon, "ada", "EMPLOY-V3", ATTACHED);
  expect(examplesOf(lexicon.get("EMPLOY-V3").json)).toEqual(["The bakery employed two apprentices."]);
});

test("cached replies and lessons stay", async () => {
  const { db, memory } = released();
  for (const { key, reply } of shown.log) expect(await exchangeLog(db, null).recall(key)).toEqual(reply);
  const lessonsIn = ({ tasks }) => tasks.flatMap(({ lessons }) => lessons.map(({ text }) => text));
  expect(lessonsIn(await memory.read())).toContain("Answer No when the object is a machine.");
});

test("the paused run resumes with the seed that it had not done", async () => {
  const endpoint = await scriptedEndpoint();
  const workspace = released(variablesFor(endpoint));
  expect(reportOf(workspace.db, 2)).toMatchObject({ status: "paused", done: 1, waiting: 1 });
  await executeRun(workspace, 2);
  expect(reportOf(workspace.db, 2)).toMatchObject({ status: "done", done: 2, failed: 0 });
  expect(JSON.stringify(endpoint.requests)).toContain("repair");
  expect(JSON.stringify(endpoint.requests)).not.toContain("doorway");
});

test("the pages show what the release stored", async () => {
  const site = await served(released());
  const entries = [shown.pending[0], approved, rejected].flatMap(({ id }) => [`/entries/${id}`, `/entries/${id}/edit`]);
  const paths = ["/", "/entries", ...entries, "/decisions", "/runs/1", "/runs/2", "/experience", "/seeds/EMPLOY-V3"];
  for (const path of [...paths, `/senses/${approved.sense}`])
    expect(await site.get(path)).toMatchObject({ path, status: 200 });
});

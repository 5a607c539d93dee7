import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "../../review/decisions.js";
import { entriesWith, getEntry } from "../../review/entries.js";
import { executeRun } from "../../runs/execute.js";
import { ENTRY_STATUS } from "../../runs/fate.js";
import { reportOf, tasksOf } from "../../runs/report.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { served, unescaped } from "../support/site.js";
import { run, starterWorkspace, variablesFor } from "../support/workspace.js";

/** "strict" says no to everything, "mute" writes no sentence, and "picky" fails the seed GUESS-V1. */
const endpoint = await scriptedEndpoint((question, { body: { model } }) => {
  if (model === "picky" && question.includes('"guess X"')) return { status: 400, body: {} };
  if (model === "mute" && /^(Write a sentence|Another)/m.test(question)) return "|| It rains.";
  const reply = sensible(question);
  if (model === "mute" && reply === "Yes") return "No";
  return model === "strict" ? reply.replaceAll("Yes", "No") : reply;
});
const fresh = () => starterWorkspace(variablesFor(endpoint));
const waiting = ({ db }) => entriesWith(db, ["pending"]).map(({ id }) => id);

test("a model's run after one without counts what it accepted, and what left the queue", async () => {
  const workspace = fresh();
  const first = await run(workspace, ["POSTPONE-V1"], { model: "none" });
  const { report, id } = await run(workspace, ["POSTPONE-V1"]);
  expect(first.report.notValidated).toBeGreaterThan(0);
  expect(report).toMatchObject({ accepted: waiting(workspace).length, duplicates: first.report.duplicates });
  expect(tasksOf(workspace.db, id)[0].outcome.reason).toBeUndefined();

  const other = fresh();
  await run(other, ["POSTPONE-V1"], { model: "none" });
  const strict = await run(other, ["POSTPONE-V1"], { model: "mute" });
  expect([strict.report.leftQueue, waiting(other)]).toEqual([first.report.notValidated, []]);
  expect((await (await served(other)).get("/runs/2")).text).toContain(`${first.report.notValidated} left the queue`);
  expect((await run(other, ["POSTPONE-V1"], { model: "none" })).report.notValidated).toBe(0);
});

test("after any runs and verdicts, a report says where each entry is", async () => {
  const step = fc.constantFrom("none", "scripted", "strict", "mute", "approve", "reject");
  const history = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 6 }), async (steps) => {
    const workspace = fresh();
    for (const step of steps) {
      const before = waiting(workspace);
      if (step === "approve" || step === "reject") {
        if (before.length) decide(workspace.lexicon, "ada", step, [{ id: before[0] }]);
        continue;
      }
      const { report, candidates } = await run(workspace, ["POSTPONE-V1"], { model: step });
      const after = waiting(workspace);
      for (const { status, entry } of Object.values(candidates).filter(({ entry }) => entry)) {
        const places = { duplicate: ["pending", "approved"], "rejected-before": ["rejected"] }[status];
        expect(places ?? [ENTRY_STATUS[status]]).toContain(getEntry(workspace.db, entry).status);
      }
      expect(report.leftQueue).toBe(before.filter((id) => !after.includes(id)).length);
      const added = after.filter((id) => !before.includes(id));
      expect(report.accepted + report.notValidated).toBeGreaterThanOrEqual(added.length);
    }
  });
  await fc.assert(history, { numRuns: Number(process.env.MODEL_RUNS ?? 8), seed: 1 });
});

test("Review what it found leads to entries, also where all are only worth a look", async () => {
  const workspace = fresh();
  const site = await served(workspace);
  const { report } = await run(workspace, ["POSTPONE-V1"], { model: "mute" });
  expect([report.accepted, report.worthALook > 0]).toEqual([0, true]);
  const [, link] = /id="review" href="([^"]+)"/.exec((await site.get("/runs/1")).html);
  expect((await site.get(unescaped(link))).path).toMatch(/^\/entries\/\d+/);
});

test("each seed keeps its own model when the run goes on with another", async () => {
  const workspace = fresh();
  const { id } = await run(workspace, ["HIRE-V1", "BUY-V1", "GUESS-V1"], { model: "picky" });
  await executeRun(workspace, id, { retryFailed: true, changes: { model: "none" } });
  expect(tasksOf(workspace.db, id).map(({ outcome }) => outcome.model)).toEqual(["picky", "picky", "none"]);
  expect(reportOf(workspace.db, id).models).toEqual([
    { model: "picky", seeds: 2 },
    { model: "none", seeds: 1 },
  ]);
  const site = await served(workspace);
  for (const path of ["/runs", "/runs/1"])
    expect((await site.get(path)).text).toContain("picky for 2 seeds, no model for 1 seed");
});

import { expect, test } from "vitest";
import { executeRun } from "../../runs/execute.js";
import { tasksOf } from "../../runs/report.js";
import { savedWorkspace } from "./saved.js";

test("an unknown verb that a release left waiting, with no category, is learned as a verb", async () => {
  const workspace = savedWorkspace("format-4.json.gz").released(
    {},
    `INSERT INTO runs (id, created, settings, status) SELECT 99, created, json_set(settings, '$.model', 'none'), 'paused' FROM runs LIMIT 1;
     INSERT INTO tasks (run, name, request) VALUES (99, 'hire', '{"word":"hire","sentence":"They hired a clerk."}');`,
  );
  await executeRun(workspace, 99);
  expect(tasksOf(workspace.db, 99)[0].outcome.candidates[0]).toMatchObject({ pattern: "hire X" });
});

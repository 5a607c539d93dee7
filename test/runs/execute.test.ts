import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { seedIds } from "../../lexicon/store/seeds.js";
import { estimateRun } from "../../runs/estimate.js";
import { executeRun } from "../../runs/execute.js";
import { compareRuns, reportOf } from "../../runs/report.js";
import { createRun, getRun, haltRun } from "../../runs/store.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { lexwright, start } from "../support/programs.js";
import { run, starterWorkspace, variablesFor } from "../support/workspace.js";

const SEEDS = ["EMPLOY-V3", "HIRE-V1", "GUESS-V1", "MEASURE-V1", "FIND-V1", "BUY-V1"];

async function setUp(script = sensible) {
  const endpoint = await scriptedEndpoint(script);
  return { endpoint, workspace: starterWorkspace(variablesFor(endpoint)) };
}
const senses = ({ db }) => db.column("SELECT words || ' ' || concept FROM entries WHERE status = 'pending' ORDER BY 1");
const clean = await setUp();
const first = await run(clean.workspace, SEEDS);

test("a repeated run pays for nothing and adds nothing", async () => {
  const [before, paid] = [senses(clean.workspace), clean.endpoint.requests.length];
  const { id, report } = await run(clean.workspace, SEEDS);
  expect([senses(clean.workspace), clean.endpoint.requests.length, report.inputTokens]).toEqual([before, paid, 0]);
  expect(compareRuns(clean.workspace.db, first.id, id)[0]).toMatchObject({
    both: expect.arrayContaining(["take on"]),
    onlyFirst: [],
    onlySecond: [],
  });
});

test("the estimate follows past runs and prices", async () => {
  await clean.workspace.settings.update((settings) =>
    Object.assign(settings.prices, { scripted: { input: 1e6, output: 0 } }),
  );
  const estimate = await estimateRun(clean.workspace, SEEDS, clean.workspace.environment.runSettings());
  expect(estimate.calls).toBe(first.report.calls);
  expect(estimate.cost).toBe(estimate.inputTokens);
});

test("429s, 500s, stalls and broken replies lose nothing", async () => {
  let count = 0;
  const faults = [
    () => ({ status: 429, body: {} }),
    () => ({ status: 500, body: {} }),
    () => undefined,
    (response) => void response.destroy(),
  ];
  const { workspace } = await setUp((question, { response }) =>
    ++count % 5 ? sensible(question) : faults[(count / 5) % 4](response),
  );
  await run(workspace, SEEDS, { timeout: 1, concurrency: 16 });
  expect(senses(workspace)).toEqual(senses(clean.workspace));
});

test("one seed's failure stops no other, and it can be retried", async () => {
  const { workspace, endpoint } = await setUp((question) =>
    question.includes('"guess X"') ? { status: 400, body: {} } : sensible(question),
  );
  const { id, report } = await run(workspace, SEEDS);
  expect(report).toMatchObject({ status: "done", done: 5, failed: 1 });
  endpoint.script = sensible;
  await executeRun(workspace, id, { retryFailed: true });
  expect(senses(workspace)).toEqual(senses(clean.workspace));
});

test("a bad key stops the run at once, ready to resume, and is stored nowhere", async () => {
  const { workspace, endpoint } = await setUp(() => ({
    status: 401,
    body: { error: { message: "sk-secret-key is wrong" } },
  }));
  const { id, report } = await run(workspace, SEEDS, { concurrency: 1 });
  expect(report).toMatchObject({ status: "stopped", failed: 0, waiting: 6, message: expect.stringMatching(/API key/) });
  expect(endpoint.requests.length).toBeLessThanOrEqual(2);
  for (const name of readdirSync(workspace.directory))
    expect(readFileSync(join(workspace.directory, name)).includes("sk-secret")).toBe(false);
  endpoint.script = sensible;
  await executeRun(workspace, id);
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "done", done: 6 });
});

test("the limits on tokens and concurrency hold", async () => {
  let [open, most] = [0, 0];
  const { workspace } = await setUp(async (question) => {
    most = Math.max(most, ++open);
    await sleep(20);
    open--;
    return sensible(question);
  });
  const { report } = await run(workspace, SEEDS, { maxTokens: 240, concurrency: 3 });
  expect(report).toMatchObject({ status: "stopped", message: expect.stringMatching(/limit of 240 tokens/) });
  expect(report.inputTokens + report.outputTokens).toBeLessThanOrEqual(240 + 2 * 12);
  expect(most).toBeLessThanOrEqual(3);
});

test("a run has one owner, and pausing or cancelling ends its requests", async () => {
  const { workspace, endpoint } = await setUp(() => undefined);
  const id = createRun(workspace.db, [{ seed: "EMPLOY-V3" }], workspace.environment.runSettings());
  for (const [asked, status] of [
    [1, "paused"],
    [2, "cancelled"],
  ]) {
    const running = executeRun(workspace, id);
    expect(() => executeRun(workspace, id)).toThrow(/already running/);
    await expect.poll(() => endpoint.requests.length).toBe(asked);
    haltRun(workspace.db, id, status);
    await running;
    expect(reportOf(workspace.db, id)).toMatchObject({ status, [status === "paused" ? "waiting" : status]: 1 });
  }
  expect(() => executeRun(workspace, id)).toThrow(/cancelled/);
});

test("after kill -9, resuming loses no seed and makes no duplicate", async () => {
  const { workspace, endpoint } = await setUp();
  const variables = { ...variablesFor(endpoint), LEXWRIGHT_WORKSPACE: workspace.directory };
  const doomed = start(["learn", ...SEEDS, "--concurrency", "1"], variables);
  const half = clean.endpoint.requests.length >> 1;
  endpoint.script = (question) =>
    endpoint.requests.length === half ? void doomed.child.kill("SIGKILL") : sensible(question);
  await doomed.ended;
  expect(getRun(workspace.db, 1).status).toBe("interrupted");
  expect((await lexwright(["runs", "resume", "1"], variables)).code).toBe(0);
  expect(senses(workspace)).toEqual(senses(clean.workspace));
  expect(endpoint.requests.length).toBe(clean.endpoint.requests.length + 1);
});

test("a run waits for another writer without holding up its process", async () => {
  const { workspace, endpoint } = await setUp();
  const id = createRun(workspace.db, [{ seed: "HIRE-V1" }], workspace.environment.runSettings());
  const running = executeRun(workspace, id);
  const other = new Sqlite(workspace.db.path);
  other.exec("BEGIN IMMEDIATE");
  await expect.poll(() => endpoint.requests.length).toBeGreaterThan(0);
  await sleep(700); // two heartbeats
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "running", done: 0 });
  other.close();
  await running;
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "done", done: 1 });
});

test("a full disk stops a run, fails no seed, and names the folder", async () => {
  const { workspace } = await setUp();
  const { connection } = workspace.db;
  const id = createRun(
    workspace.db,
    SEEDS.map((seed) => ({ seed })),
    workspace.environment.runSettings(),
  );
  connection.exec("VACUUM; PRAGMA max_page_count = 1");
  await executeRun(workspace, id);
  const message = expect.stringContaining(`${workspace.directory}: its disk is full`);
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "stopped", failed: 0, message });
  connection.pragma("max_page_count = 1000000");
  await executeRun(workspace, id);
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "done", done: 6 });
});

test("a model that fails every seed stops the run after ten, and Resume tries those too", async () => {
  const { workspace, endpoint } = await setUp(() => ({ status: 400, body: { error: { message: "Not today" } } }));
  const { id, report } = await run(workspace, seedIds(workspace.db, { ready: "yes" }).slice(0, 14), { concurrency: 1 });
  const message = expect.stringMatching(/10 seeds failed in a row.*Not today/);
  expect(report).toMatchObject({ status: "stopped", message, waiting: 14, failed: 0 });
  endpoint.script = sensible;
  await executeRun(workspace, id);
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "done", done: 14 });
});

test("seeds that fail again after they were put back do not stop the run for ever", async () => {
  const { workspace } = await setUp(() => ({ status: 400, body: { error: { message: "Never" } } }));
  const { id } = await run(workspace, seedIds(workspace.db, { ready: "yes" }).slice(0, 14), { concurrency: 1 });
  await executeRun(workspace, id);
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "failed", failed: 14 });
});

import { expect, test } from "vitest";
import { seedIds } from "../../lexicon/store/seeds.js";
import { executeRun } from "../../runs/execute.js";
import { reportOf } from "../../runs/report.js";
import { createRun, getRun, haltRun } from "../../runs/store.js";
import { startWorker } from "../../runs/worker.js";
import { folder, later } from "../support/cleanup.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { freePort, launch, lexwright, onPath, start } from "../support/programs.js";
import { addText, starterWorkspace, variablesFor } from "../support/workspace.js";

async function startRedis(port) {
  const redis = launch("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", folder()]);
  await expect.poll(() => redis.stdout).toMatch(/Ready to accept/);
  return redis;
}

test.skipIf(!onPath("redis-server"))("two workers, one killed in mid-seed, do every seed once", async () => {
  const port = String(await freePort());
  await startRedis(port);
  const url = `redis://127.0.0.1:${port}`;

  let answered = 0;
  let killed: () => void;
  const death = new Promise<void>((resolve) => {
    killed = resolve;
  });
  const endpoint = await scriptedEndpoint(async (question, { body }) => {
    // Every seed takes several requests, so one answer finishes none.
    if (body.model === "doomed" && answered++ > 0) {
      workers[0].child.kill("SIGKILL");
      return killed();
    }
    if (body.model === "steady") await death;
    return sensible(question);
  });
  const workers = ["doomed", "steady"].map((model) =>
    start(["worker", "--redis", url, "--model", model, "--lease", "2", "--concurrency", "2"], variablesFor(endpoint)),
  );
  for (const worker of workers) await expect.poll(() => worker.stderr).toMatch(/Waiting for seeds/);

  const workspace = starterWorkspace();
  await addText(workspace, "The mill took on six weavers.");
  const seeds = seedIds(workspace.db, { kind: "transitive", word: "D" });
  const result = await lexwright([
    "learn",
    ...seeds,
    "--path",
    "corpus",
    "--redis",
    url,
    "--json",
    "--workspace",
    workspace.directory,
  ]);

  expect(result.code, result.stderr).toBe(0);
  expect(result.json().outcomes.map(({ seed }) => seed)).toEqual(seeds);
  expect(await workers[0].ended).toBeNull();
  const found = workspace.db.all(
    "SELECT evidence.seed, model FROM evidence JOIN entries ON id = entry WHERE words = 'take on' ORDER BY 1",
  );
  expect(found).toEqual(seeds.map((seed) => ({ seed, model: "steady" })));
});

test("a Redis server that is not there is named", async () => {
  const { code, stderr } = await lexwright([
    "worker",
    "--model",
    "none",
    "--redis",
    `redis://:hush@127.0.0.1:${await freePort()}`,
  ]);
  expect([code, stderr.includes("hush")]).toEqual([1, false]);
  expect(stderr).toMatch(/Cannot use Redis at 127.0.0.1/);
});

test.skipIf(!onPath("redis-server"))(
  "a run says that Redis is away, and its seeds are queued again after a restart",
  async () => {
    const port = String(await freePort());
    const url = `redis://127.0.0.1:${port}`;
    let redis = await startRedis(port);
    const endpoint = await scriptedEndpoint((question) => {
      if (endpoint.requests.length === 3) redis.child.kill("SIGKILL");
      return sensible(question);
    });
    const workspace = starterWorkspace(variablesFor(endpoint));
    const settings = workspace.environment.runSettings();
    later(await startWorker(url, { models: workspace.models(settings), leaseMs: 30_000, concurrency: 1, say() {} }));
    const [kept, paused] = [["HIRE-V1", "BUY-V1"], ["GUESS-V1"]].map((seeds) => {
      const id = createRun(
        workspace.db,
        seeds.map((seed) => ({ seed })),
        settings,
      );
      return { id, running: executeRun(workspace, id, { redisUrl: url }) };
    });

    await expect.poll(() => getRun(workspace.db, kept.id).message).toMatch(/Redis at 127.0.0.1:\d+ is away/);
    haltRun(workspace.db, paused.id, "paused");
    await paused.running;
    redis = await startRedis(port);
    await kept.running;
    expect(reportOf(workspace.db, kept.id)).toMatchObject({ status: "done", done: 2, failed: 0, message: "" });
  },
);

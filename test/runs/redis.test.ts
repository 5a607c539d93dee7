import { expect, test } from "vitest";
import { seedIds } from "../../lexicon/seeds.js";
import { folder } from "../support/cleanup.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { freePort, launch, lexwright, onPath, start } from "../support/programs.js";
import { addText, starterWorkspace, variablesFor } from "../support/workspace.js";

test.skipIf(!onPath("redis-server"))("two workers, one killed in mid-seed, do every seed once", async () => {
  const port = String(await freePort());
  const redis = launch("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", folder()]);
  await expect.poll(() => redis.stdout).toMatch(/Ready to accept/);
  const url = `redis://127.0.0.1:${port}`;

  let killed: () => void;
  const death = new Promise<void>((resolve) => {
    killed = resolve;
  });
  const endpoint = await scriptedEndpoint(async (question, { body }) => {
    if (body.model === "doomed" && question.includes("In this sentence")) {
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

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { reportLines } from "../../cli/watch.js";
import { evaluateEntries } from "../../evaluation/entries.js";
import { fitRanker } from "../../evaluation/fitting/ranker.js";
import { Embedder } from "../../models/embedder.js";
import { SmallModel } from "../../models/small-model.js";
import { executeRun } from "../../runs/execute.js";
import { libraryOf } from "../../runs/library.js";
import { reportOf, tasksOf } from "../../runs/report.js";
import { libraryForTask } from "../../runs/task-library.js";
import { folder, later } from "../support/cleanup.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { served } from "../support/site.js";
import { addText, run, starterWorkspace, variablesFor } from "../support/workspace.js";

const NO_MODEL = { model: "none" };
const NO_ENCODER = /The sentence encoder could not be downloaded: .*403.* compared by their shared words/;

const hub = createServer((_, response) => response.writeHead(403).end()).listen(0, "127.0.0.1");
await once(hub, "listening");
later(() => hub.close().closeAllConnections());
afterEach(() => vi.restoreAllMocks());

/** A workspace that wants the small models and cannot download them. `install` gives it an encoder. */
function offline(variables = {}) {
  const models = folder();
  const workspace = starterWorkspace({
    LEXWRIGHT_ENCODER: "",
    LEXWRIGHT_MODELS: models,
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    ...variables,
  });
  const vectorOf = vi.fn(async (tokens) => [1, tokens.length / 50]);
  const load = vi.spyOn(Embedder, "load").mockResolvedValue({ model: { tokenize: (text) => [...text] }, vectorOf });
  const install = () => writeFileSync(join(models, "all-minilm-l6-v2.v1.gguf"), "");
  return { workspace, install, vectorOf, load };
}

const scores = ({ candidates }) => Object.values(candidates).map(({ mwe, score }) => [mwe, score]);

test("offline, a run without a model gives entries, its report and pages say how, and the next tries again", async () => {
  const { workspace, install, vectorOf } = offline();
  const first = await run(workspace, ["POSTPONE-V1", "HIRE-V1"], NO_MODEL);
  const chosen = await run(starterWorkspace(), ["POSTPONE-V1"], NO_MODEL);
  expect(first.report).toMatchObject({ status: "done", done: 2, failed: 0 });
  expect(first.error).toBe("");
  expect(scores(first)).toEqual(scores(chosen));
  expect(chosen.report.notices).toEqual([]);
  expect(first.report.notices).toEqual([expect.stringMatching(/^For 2 seeds: /)]);
  expect(reportLines(first.report).at(-1)).toMatch(NO_ENCODER);
  const site = await served(workspace);
  expect((await site.get(`/runs/${first.id}`)).text).toMatch(NO_ENCODER);
  expect((await site.get("/experience")).status).toBe(200);

  install();
  const second = await run(workspace, ["POSTPONE-V1"], NO_MODEL);
  expect(second.report.notices).toEqual([]);
  expect(vectorOf).toHaveBeenCalled();
  expect((await site.get(`/runs/compare?run=${first.id}&run=${second.id}`)).text).toMatch(NO_ENCODER);
});

test("a task keeps to shared words if the encoder arrives in the middle of it", async () => {
  const { workspace, install } = offline();
  const isEncoded = async (library) => (await library.compare(["hire"], ["employ"])).encoded;
  const [early, late] = [1, 2].map(() => libraryForTask(libraryOf(workspace), new Set()));
  expect(await isEncoded(early)).toBe(false);
  install();
  expect([await isEncoded(late), await isEncoded(early)]).toEqual([true, false]);
});

test("a passing error in loading or encoding changes no score", async () => {
  const steady = offline();
  steady.install();
  const expected = scores(await run(steady.workspace, ["POSTPONE-V1"], NO_MODEL));
  const { workspace, install, vectorOf, load } = offline();
  install();
  load.mockRejectedValueOnce(new Error("Busy"));
  vectorOf.mockRejectedValueOnce(new Error("Busy"));
  const result = await run(workspace, ["POSTPONE-V1"], NO_MODEL);
  expect(result.report).toMatchObject({ done: 1, notices: [] });
  expect(scores(result)).toEqual(expected);
});

test("an encoder that keeps failing fails the seed, which can be retried", async () => {
  const { workspace, install, vectorOf } = offline();
  install();
  vectorOf.mockRejectedValue(new Error("Out of memory"));
  const { id, report, error } = await run(workspace, ["POSTPONE-V1"], NO_MODEL);
  expect(report).toMatchObject({ failed: 1, candidates: 0 });
  expect(error).toBe("The sentence encoder failed: Out of memory. Try again.");
  vectorOf.mockResolvedValue([1, 0]);
  await executeRun(workspace, id, { retryFailed: true });
  expect(tasksOf(workspace.db, id)).toMatchObject([{ status: "done", error: "", notices: [] }]);
});

test("an encoder that cannot be loaded stops the run and names its file, and the run resumes", async () => {
  const { workspace, install, load } = offline();
  install();
  for (const _ of [1, 2, 3]) load.mockRejectedValueOnce(new Error("Bad magic"));
  const { id, report } = await run(workspace, ["POSTPONE-V1"], NO_MODEL);
  expect(report).toMatchObject({ status: "stopped", message: expect.stringMatching(/Bad magic.*delete .*\.gguf/) });
  await executeRun(workspace, id);
  expect(reportOf(workspace.db, id)).toMatchObject({ status: "done", notices: [] });
});

test("a run that ranks corpus hits without DistilBERT says so", async () => {
  const { workspace, install } = offline(variablesFor(await scriptedEndpoint()));
  install();
  await addText(workspace, "The mill took on six weavers.\nThe farm took on a cook.");
  const { report } = await run(workspace, [{ seed: "EMPLOY-V3", expression: "take on" }], { path: "corpus" });
  expect(report.accepted).toBe(1);
  expect(report.notices).toEqual([expect.stringMatching(/^For 1 seed: DistilBERT could not be downloaded: .*403/)]);
});

test("without the encoder, an evaluation says so and a fit is refused", async () => {
  const { workspace } = offline();
  const labels = [{ seed: "POSTPONE-V1", pattern: "put off X", right: true }];
  const settings = workspace.environment.runSettings(NO_MODEL);
  expect((await evaluateEntries(workspace, settings, labels)).notices).toEqual([expect.stringMatching(NO_ENCODER)]);
  await expect(fitRanker(workspace, settings, labels)).rejects.toThrow(/^Nothing was fitted\. The sentence encoder/);
});

test("a download is tried again without waits, and rests in proportion to how slowly it failed", async () => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const download = vi.fn(async () => {
    now += 1000;
    if (download.mock.calls.length < 3) throw new Error("No route");
  });
  const model = new SmallModel({ name: "It", without: "less", files: [join(folder(), "absent")], download }, {});
  for (const _ of [1, 2, 3]) expect(await model.whyMissing()).toMatch(/No route/);
  expect(download.mock.calls.map(([{ retries }]) => retries)).toEqual([undefined, 0]);
  now += 10_000;
  expect(await model.whyMissing()).toBeUndefined();
});

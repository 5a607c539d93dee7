import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { evaluateEntries } from "../../evaluation/entries.js";
import { fitDictionaries } from "../../evaluation/fitting/inverted.js";
import { fitRanker } from "../../evaluation/fitting/ranker.js";
import { REPORTED } from "../../evaluation/hidden/cases.js";
import { evaluateSenses } from "../../evaluation/senses.js";
import { bySharedWords, Likeness } from "../../models/likeness.js";
import { executeRun } from "../../runs/execute.js";
import { fitsOf, SHIPPED_FITS, saveFits, shippedFits } from "../../runs/fits.js";
import { reportOf, tasksOf } from "../../runs/report.js";
import { createRun } from "../../runs/store.js";
import { startWorker } from "../../runs/worker.js";
import { file, folder, later } from "../support/cleanup.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { freePort, launch, lexwright, onPath } from "../support/programs.js";
import { run, starterWorkspace, variablesFor } from "../support/workspace.js";

const variables = variablesFor(await scriptedEndpoint());
const NO_MODEL = { model: "none" };
const shipped = shippedFits();
const ACCEPTS_NOTHING = [{ scorer: "expression", basis: "unencoded", weights: { bias: 0 } }];

const items = Array.from({ length: 20 }, (_, index) => ({
  seed: { verb: "employ", definition: "hire", sentences: [] },
  mwe: "take on",
  sentence: index % 2 ? `We took on ${index} staff.` : `We take off at ${index}.`,
  // The scripted model says the opposite, so only a fit can get these right.
  same: index % 2 === 0,
}));
const fitSenses = (workspace, moreVariables = variables) => {
  const labels = file("senses.jsonl", items.map((item) => JSON.stringify(item)).join("\n"));
  return lexwright(["eval", "senses", labels, "--fit", "--json", "--workspace", workspace.directory], moreVariables);
};

test("`eval senses --fit` leaves the package alone, and holds for its workspace only", async () => {
  const [own, other] = [starterWorkspace(variables), starterWorkspace(variables)];
  const before = readFileSync(SHIPPED_FITS, "utf8");
  const fitted = await fitSenses(own);
  expect(readFileSync(SHIPPED_FITS, "utf8")).toBe(before);
  expect(await own.fits.read()).toMatchObject({
    version: 1,
    fits: [{ scorer: "sentence", weights: fitted.json().weights }],
  });
  const accuracyIn = async (workspace) =>
    (await evaluateSenses(workspace, workspace.environment.runSettings(), items)).accuracy;
  expect([await accuracyIn(own), await accuracyIn(other)]).toEqual([1, 0]);
});

test("a fit on answers that cannot be read is refused", async () => {
  const workspace = starterWorkspace();
  const { code, stderr } = await fitSenses(workspace, variablesFor(await scriptedEndpoint(() => "Hmm")));
  expect([code, existsSync(workspace.fits.path)]).toEqual([1, false]);
  expect(stderr).toMatch(/Nothing was fitted/);
});

test("a ranker that is fitted on contrary labels changes what the workspace accepts", async () => {
  const workspace = starterWorkspace(variables);
  workspace.likeness = new Likeness({ compare: async (...texts) => (await bySharedWords(...texts)).likeness });
  const settings = workspace.environment.runSettings();
  const seeds = ["POSTPONE-V1", "HIRE-V1", "GUESS-V1"].map((seed) => ({ seed }));
  const before = await evaluateEntries(workspace, settings, seeds);
  const labels = before.predictions.map(({ seed, pattern, status }) => ({
    seed,
    pattern,
    right: status !== "accepted",
  }));
  const { fits } = await fitRanker(workspace, settings, labels);
  expect(fits.map(({ model }) => model)).toEqual([undefined, undefined, "scripted", "scripted"]);
  await saveFits(workspace.fits, fits);
  expect(before.accepted).toBeGreaterThan(0);
  // No entry that was accepted before is labelled right.
  expect((await evaluateEntries(workspace, settings, labels)).right).toBeGreaterThan(0);
});

test("a fit replaces its own kind, and leaves other models' and the shipped weights", async () => {
  const { fits } = starterWorkspace();
  expect(await fitsOf(fits)).toEqual(shipped);
  const fit = (basis, bias) => ({ scorer: "sentence", basis, weights: { bias } });
  for (const one of [fit("one", 1), fit("another", 1), fit("one", 2)]) await saveFits(fits, [one]);
  expect(await fitsOf(fits)).toEqual([fit("one", 2), fit("another", 1), ...shipped]);
});

test("the shipped file can stand as a workspace's", async () => {
  const { fits } = starterWorkspace();
  writeFileSync(fits.path, readFileSync(SHIPPED_FITS));
  expect((await fits.read()).fits).toEqual(shipped);
});

test("a fit of inverted learning keeps only what it fitted, and the next unknown word is scored with it", async () => {
  const stores = starterWorkspace();
  const inquiry = { word: "purchase", sentence: "They purchased a house.", category: "V" };
  const scores = async () => {
    const [{ outcome }] = tasksOf(stores.db, (await run(stores, [inquiry], NO_MODEL)).id);
    return outcome.candidates.map(({ score }) => score);
  };
  const before = await scores();
  const settings = stores.environment.runSettings(NO_MODEL);
  const fitting = { stores, settings, goal: "verb", count: 20 };
  // The starter lexicon has no verbs beyond those that figures are reported on.
  await expect(fitDictionaries(fitting)).rejects.toThrow(/Nothing was fitted/);
  vi.spyOn(REPORTED, "verbs", "get").mockReturnValue(0);
  await fitDictionaries(fitting);
  expect((await stores.fits.read()).fits).toMatchObject([{ scorer: "unknown: verb", basis: "unencoded" }]);
  expect(await scores()).not.toEqual(before);
});

test("a file from a later version stops a run, and is left alone", async () => {
  const workspace = starterWorkspace();
  writeFileSync(workspace.fits.path, '{"version": 2}');
  const { report } = await run(workspace, ["POSTPONE-V1"], NO_MODEL);
  expect(report).toMatchObject({ status: "stopped", message: expect.stringMatching(/fits\.json.*later Lexwright/s) });
  await expect(saveFits(workspace.fits, ACCEPTS_NOTHING)).rejects.toThrow(/later Lexwright/);
  expect(readFileSync(workspace.fits.path, "utf8")).toBe('{"version": 2}');
});

test.skipIf(!onPath("redis-server"))("a worker has its coordinator's fits, and tells what that lacks", async () => {
  const port = String(await freePort());
  const redis = launch("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", folder()]);
  await expect.poll(() => redis.stdout).toMatch(/Ready to accept/);
  const redisUrl = `redis://127.0.0.1:${port}`;
  later(await startWorker(redisUrl, { leaseMs: 30_000, concurrency: 1, say() {} }));
  const report = async (workspace) => {
    workspace.likeness = new Likeness({ whyMissing: async () => "No encoder." });
    const id = createRun(workspace.db, [{ seed: "POSTPONE-V1" }], workspace.environment.runSettings(NO_MODEL));
    await executeRun(workspace, id, { redisUrl });
    return reportOf(workspace.db, id);
  };
  expect((await report(starterWorkspace())).notValidated).toBeGreaterThan(0);
  const strict = starterWorkspace();
  await saveFits(strict.fits, ACCEPTS_NOTHING);
  expect(await report(strict)).toMatchObject({
    done: 1,
    notValidated: 0,
    duplicates: 0,
    notices: ["For 1 seed: No encoder."],
  });
});

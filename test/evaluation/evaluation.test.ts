import { expect, test } from "vitest";
import { evaluateEntries } from "../../evaluation/entries.js";
import { fitValidator } from "../../evaluation/fitting/sentences.js";
import { evaluateInverted } from "../../evaluation/inverted.js";
import { wilson } from "../../evaluation/measure.js";
import { evaluateOccurrences } from "../../evaluation/occurrences.js";
import { evaluateRediscovery } from "../../evaluation/rediscovery.js";
import { evaluateSenses } from "../../evaluation/senses.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { starterWorkspace, variablesFor } from "../support/workspace.js";

const endpoint = await scriptedEndpoint((question) => {
  if (question.includes("Mumble")) return "Hmm";
  return /^List /m.test(question) ? "go after, take on" : sensible(question);
});
const workspace = starterWorkspace(variablesFor(endpoint));
const settings = workspace.environment.runSettings();

test("the Wilson interval", () => expect(wilson(50, 100).map((end) => end.toFixed(3))).toEqual(["0.404", "0.596"]));

test("occurrences", () => {
  const items = ["We took on staff.", "My take on it."].map((sentence) => ({ mwe: "take on", sentence, occurs: true }));
  expect(evaluateOccurrences(items)).toEqual({ precision: 1, recall: 0.5, f1: 2 / 3, predictions: [true, false] });
});

test("senses keeps the file's order, and counts an unreadable verdict as wrong", async () => {
  const seed = { verb: "employ", definition: "hire", sentences: [] };
  const items = [
    ["take on", "We took on staff.", true],
    ["blow up", "It blew up.", false],
    ["take on", "Mumble took on.", false],
    ["take on", "It took on water.", false],
  ];
  const result = await evaluateSenses(
    workspace,
    settings,
    items.map(([mwe, sentence, same]) => ({ seed, mwe, sentence, same })),
  );
  expect(result).toMatchObject({ predictions: [true, false, null, true], accuracy: 0.5, calls: 6 });
});

test("rediscovery hides its targets, sends decoys the same way, and saves nothing", async () => {
  const items = [
    { seed: "PURSUE-V1", targets: [{ mwe: "go after" }] },
    { seed: "INFLATE-V1", targets: [{ mwe: "chase after" }] },
  ];
  const result = await evaluateRediscovery(workspace, settings, items);
  expect(result).toMatchObject({ recall: 0.5, shown: 0.5, decoysAccepted: 0.5 });
  expect(result.predictions[0]).toContain("go after");
  expect(workspace.db.count("SELECT count(*) FROM entries")).toBe(0);
});

test("inverted learning finds a hidden verb's concept through another verb", async () => {
  const result = await evaluateInverted(workspace, { ...settings, model: "none" }, { count: 20, skip: 0 });
  expect(result.predictions).toHaveLength(20);
  expect(result.firstThree).toBeGreaterThan(0);
  expect(result.firstThree).toBeLessThan(1);
});

test("entries holds what a run accepts against the labels, and counts an unlabelled entry as wrong", async () => {
  const labels = [{ seed: "POSTPONE-V1", pattern: "put off X", right: true }];
  const result = await evaluateEntries(workspace, settings, labels);
  expect(result).toMatchObject({ seeds: 1, right: 1, rightPerSeed: 1, unlabelled: result.accepted - 1 });
  expect(result.precision).toBe(1 / result.accepted);
  const flipped = await evaluateEntries(workspace, settings, [{ ...labels[0], right: false }]);
  expect([flipped.accepted, flipped.right]).toEqual([result.accepted, 0]);
});

test("a calibration is fitted for the model that answered", async () => {
  const seed = { verb: "employ", definition: "hire", sentences: [] };
  const items = Array.from({ length: 20 }, (_, index) => ({
    seed,
    mwe: "take on",
    sentence: index % 2 ? `We took on ${index} staff.` : `We take off at ${index}.`,
    same: index % 2 === 1,
  }));
  const { fit } = await fitValidator(workspace, settings, items);
  expect(fit.model).toBe("scripted");
  expect(fit.weights["in the sentence"]).toBeGreaterThan(1);
});

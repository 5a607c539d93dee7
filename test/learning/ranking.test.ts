import { expect, test } from "vitest";
import { rankerFor } from "../../learning/fitted.js";
import { shownMeaning } from "../../learning/prompts/meaning.js";
import { fitToSeed } from "../../learning/seeds/places.js";
import { calibrationOf } from "../../learning/validators/calibration.js";
import { judgePatterns, judgePrompt, judgeWeights } from "../../learning/validators/judge.js";
import { questionsVersion } from "../../learning/validators/sentence.js";
import { EmbeddedModel } from "../../models/embedded.js";
import { shippedWeights } from "../../runs/fits.js";
import { file } from "../support/cleanup.js";

const { ranker, calibrations } = shippedWeights();
const JUDGE = judgePrompt("V");
const seed = { verb: "employ", category: "V", definition: "to give a job to", example: "The mill employs weavers." };
const judge = (identity, name = "any") => ({ name, embedded: false, identity: async () => identity });

test("the shipped weights were fitted on today's prompts", () => {
  for (const category of ["V", "N"])
    expect(shippedWeights()[rankerFor(category)].judges.map(({ prompt }) => prompt)).toEqual([
      judgePrompt(category).version(),
    ]);
  expect(calibrations.map(({ prompt }) => prompt)).toEqual([questionsVersion(), questionsVersion()]);
});

test("weights go with a model's identity and the prompt, not with its name", async () => {
  const [fitted] = ranker.judges;
  expect(await judgeWeights(ranker, "V", judge(fitted.identity, "renamed.gguf"))).toBe(fitted.weights);
  expect(await judgeWeights(ranker, "V", judge("other", fitted.model))).not.toBe(fitted.weights);
  expect(calibrationOf(calibrations, { ...fitted, prompt: questionsVersion(), withLessons: true }).doubt).toBeDefined();
  expect(calibrationOf(calibrations, { ...fitted, prompt: "reworded", withLessons: true }).doubt).toBeUndefined();
});

test("the same weights have the same identity under any file name", async () => {
  const identity = (name, weights) => new EmbeddedModel(file(name, weights), {}).fingerprint();
  expect(await identity("a.gguf", "weights")).toBe(await identity("b.gguf", "weights"));
  expect(await identity("a.gguf", "weights")).not.toBe(await identity("a.gguf", "others"));
});

test("the judge's prompt ends with the meaning, so that all candidates share it", () => {
  expect(JUDGE.render({ ...shownMeaning(seed), listed: [] }).at(-1)).toEqual({
    role: "user",
    content: '"employ" (to give a job to), as in: The mill employs weavers.',
  });
});

test("a prompt that lacks one of its values fails", () => {
  expect(() => JUDGE.render({ definition: "", example: "", listed: [] })).toThrow(/"verb" not defined/);
});

test.each([
  ['"take on X": Yes\n"take off X": No'],
  ["Here you go:\n1. **take on X**: yes, it can\n2. **take off X**: no"],
  ["- “take off X”: No.\r\n- “Take on X”: Yes."],
])("the reply %j says yes and no", async (text) => {
  const ask = async () => ({ text, finish: "done" });
  const odds = await judgePatterns(seed, ["take on X", "take off X"], ask, judge("any"));
  expect(odds.map(Math.sign)).toEqual([1, -1]);
});

const place = (form, changes = {}) => ({ form, optional: false, adjunct: false, ...changes });
const optionalPhrase = place("noun", { optional: true, adjunct: true });

test.each([
  ["take X's side", [place("noun")], true],
  ["step down", [place("noun")], false],
  ["step down", [optionalPhrase], true],
  ["step down from X", [optionalPhrase], true],
  ["take on X", [], false],
  ["give up doing X", [place("infinitive")], true],
  ["let on that X", [place("noun")], false],
  ["talk X into doing Y", [place("noun"), place("infinitive")], true],
  ["win over X", [place("noun"), place("noun")], false],
  ["hook up X", [place("noun"), place("noun", { marker: "to" })], true],
  ["pull up", [place("infinitive")], false],
])("%s fits the places %j: %s", (pattern, places, fits) => {
  expect(fitToSeed({ places, receiverFirst: false }, pattern)).toBe(fits ? pattern : undefined);
});

test("for a seed like “give X Y”, the receiver stays X", () => {
  expect(fitToSeed({ places: [place("noun"), place("noun")], receiverFirst: true }, "hand X over to Y")).toBe(
    "hand Y over to X",
  );
});

import { expect, test } from "vitest";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { openingFor } from "../../learning/conversation.js";
import { CHOICE } from "../../learning/inverted/choose.js";
import { GOALS, scorersFor } from "../../learning/inverted/rank.js";
import { shownOf } from "../../learning/seeds/card.js";
import { judgeFor, judgePatterns } from "../../learning/validators/judge.js";
import { VALIDATED } from "../../learning/validators/last-score.js";
import { SENTENCE } from "../../learning/validators/sentence.js";
import { EmbeddedModel } from "../../models/embedded.js";
import { fitFor, weightsFor, wordingOf } from "../../models/scorer.js";
import { shippedFits } from "../../runs/fits.js";
import { file } from "../support/cleanup.js";

const opening = openingFor(shownOf({ verb: "employ", definition: "to give a job to", sentences: [] }), NO_EXPERIENCE);

test("every shipped fit of a model was made on today's prompts", () => {
  const scorers = [SENTENCE, VALIDATED, judgeFor({ category: "V" }), judgeFor({ category: "N" })];
  const all = [...scorers, CHOICE.judged, ...GOALS.flatMap((goal) => Object.values(scorersFor(goal)))];
  const ofModels = shippedFits().filter(({ model }) => model);
  expect(ofModels.filter((fit) => !all.some((scorer) => fitFor(scorer, fit.basis, [fit])))).toEqual([]);
  expect(ofModels.map(({ scorer }) => scorer)).toEqual(expect.arrayContaining(scorers.map(({ name }) => name)));
});

test("weights go with a model's identity and the wording, not with its name", () => {
  const fit = {
    scorer: SENTENCE.name,
    basis: "one",
    model: "named",
    wording: wordingOf(SENTENCE),
    weights: { bias: 1 },
  };
  expect(weightsFor(SENTENCE, "one", [{ ...fit, wording: "reworded", weights: {} }, fit])).toBe(fit.weights);
  expect(weightsFor(SENTENCE, "named", [fit])).toBe(SENTENCE.unfitted);
  expect(weightsFor(SENTENCE, "one", [{ ...fit, wording: "reworded" }])).toBe(SENTENCE.unfitted);
});

test("the same weights have the same identity under any file name", async () => {
  const identity = (name, weights) => new EmbeddedModel(file(name, weights), {}).fingerprint();
  expect(await identity("a.gguf", "weights")).toBe(await identity("b.gguf", "weights"));
  expect(await identity("a.gguf", "weights")).not.toBe(await identity("a.gguf", "others"));
});

test.each([
  ['"take on X": Yes\n"take on X as Y": No'],
  ["Here you go:\n1. **take on X**: yes, it can\n2. **take on X as Y**: no"],
  ["- “take on X as Y”: No.\r\n- “Take on X”: Yes."],
])("the reply %j says yes and no", async (text) => {
  const ask = async () => ({ text, finish: "done" });
  const odds = await judgePatterns(opening, ["take on X", "take on X as Y"], ask, { embedded: false });
  expect(odds.map(Math.sign)).toEqual([1, -1]);
});

// A verb's last score. A model tells more of an expression in a sentence than of its bare pattern, so its answer about the
// first sentence moves the score, up or down.
import { whyLowered } from "../../experience/rules.js";
import { type Features, type Fit, fitFor, type Scorer, weigh } from "../../models/scorer.js";
import { belowAcceptance, scored } from "../ranking/rank.js";
import { isBorrowed } from "../sentences/showing.js";
import type { Candidate, Verdict, Work } from "../types.js";
import { JUDGE } from "./judge.js";
import { VALIDATE } from "./sentence.js";

export const VALIDATED: Scorer = { name: "expression, validated", prompts: [JUDGE, VALIDATE] };

/** Below this score, hardly any answer about a sentence would get a candidate accepted. */
export const WORTH_A_SENTENCE = 0.55;

const DOUBTED = "The model doubts that it has the seed's meaning in a sentence.";

/** A sentence that the model wrote to order proves little. */
export const validatedFeatures = ({ features }: Candidate, first: Verdict): Features => ({
  bias: 1,
  "judged: odds": features?.odds ?? 0,
  ...(isBorrowed(first) ? { "sentence: odds": first.answer ?? 0 } : { "sentence: written to order": 1 }),
});

/**
 * Undefined where sentences only confirm a candidate: for a model without this fit, and on Path 2, where an expression's
 * hits may all have its other senses.
 */
export async function lastFitFor({ seed, method, tools, given }: Work): Promise<Fit | undefined> {
  const { path, strategy, find } = method;
  const applies = seed.category === "V" && path === "llm" && strategy === "stepwise" && find !== "narrower";
  if (!applies || !tools.ask || given.only) return undefined;
  return fitFor(VALIDATED, await tools.judge.identity(), await tools.library.fits());
}

/** It stays open if the score is high enough. */
export async function withLastScore(work: Work, candidate: Candidate, first: Verdict): Promise<Candidate> {
  const fit = await lastFitFor(work);
  if (!fit) return candidate;
  const own = validatedFeatures(candidate, first);
  const moved = scored(candidate, { ...candidate.features, ...own }, weigh(fit.weights, own), work.tools.experience);
  if ((moved.score ?? 0) >= (fit.accept ?? 0)) return moved;
  const isDoubted = (first.answer ?? 0) < 0 && !whyLowered(moved.moves);
  return { ...belowAcceptance(moved), ...(isDoubted && { reason: DOUBTED }) };
}

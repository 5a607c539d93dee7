import { precedentLines } from "../../experience/select.js";
import { definePrompt } from "../../models/prompt.js";
import type { Ask } from "../../models/read.js";
import { bounded, type Features, type Scorer, weigh, weightsFor } from "../../models/scorer.js";
import { ended } from "../candidate.js";
import { BY_CATEGORY } from "../categories.js";
import { type Opening, openingFor } from "../conversation.js";
import { scored } from "../ranking/rank.js";
import type { Candidate, Judge, Seed, Work } from "../types.js";
import { type Listed, oddsOfItems } from "./items.js";

export const JUDGE = definePrompt<Opening & Listed>("learning/prompts/judge");

/** Weighs the model's answer against the dictionaries' odds. */
export const judgeFor = ({ category }: Pick<Seed, "category">): Scorer => ({
  name: `${BY_CATEGORY[category].ranker}, judged`,
  prompts: [JUDGE],
  unfitted: { "dictionaries: odds": 0.5, "judge: odds": 0.8, "proposed by the model": 0.5, "not listed": 0.5 },
});

/**
 * How many candidates a model is asked about, the score that they need for it, and how many of its own proposals it is
 * asked about besides. Below that score, no answer of the embedded model's would get a candidate accepted.
 */
const SHORTLIST = {
  embedded: { size: 10, leastScore: 0.3, own: 2 },
  endpoint: { size: 20, leastScore: 0.08, own: 10 },
};

const proposedAt = ({ features }: Candidate): number => features?.["proposed by the model"] ?? 0;

/** The candidates that are worth a question, from those that are open, best first. */
export function shortlist(ranked: Candidate[], { embedded }: Judge): Candidate[] {
  const { size, leastScore, own } = SHORTLIST[embedded ? "embedded" : "endpoint"];
  const likely = ranked.filter(({ score }) => (score ?? 0) >= leastScore).slice(0, size);
  const others = ranked.filter((candidate) => !likely.includes(candidate));
  const proposed = others.filter(proposedAt).sort((a, b) => proposedAt(b) - proposedAt(a));
  return [...likely, ...proposed.slice(0, own), ...others.filter(({ sources }) => sources.includes("engineer"))];
}

export function judgeFeatures(candidate: Candidate, odds: number): Features {
  const { features = {} } = candidate;
  return {
    bias: 1,
    "dictionaries: odds": features.odds ?? 0,
    "judge: odds": bounded(odds),
    "judge: odds of a yes": Math.max(0, bounded(odds)),
    "proposed by the model": proposedAt(candidate),
    "not listed": features["form: not listed"] ?? features["form: unlisted word"] ?? 0,
  };
}

/** The log-odds that each pattern can replace the seed's, or undefined where no answer could be read. */
export function judgePatterns(
  opening: Opening,
  patterns: string[],
  ask: Ask,
  judge: Judge,
): Promise<(number | undefined)[]> {
  return oddsOfItems(JUDGE, opening, patterns, ask, judge);
}

export const unreadable = (candidate: Candidate): Candidate =>
  ended({ ...candidate, score: null }, "unreadable", "The model's answer could not be read.");

/** Asks the model about some candidates, and scores them again with its answers. */
export async function judged({ seed, tools }: Work, candidates: Candidate[], ask: Ask): Promise<Candidate[]> {
  const { judge, library, experience } = tools;
  const patterns = candidates.map(({ pattern }) => pattern);
  const opening = openingFor(seed, experience);
  const card = [opening.card, ...precedentLines(experience)].join("\n");
  const answers = await judgePatterns({ ...opening, card }, patterns, ask, judge);
  const weights = weightsFor(judgeFor(seed), await judge.identity(), await library.fits());
  return candidates.map((candidate, at) => {
    const odds = answers[at];
    if (odds === undefined) return unreadable(candidate);
    const features = judgeFeatures(candidate, odds);
    return scored(candidate, { ...candidate.features, ...features }, weigh(weights, features), experience);
  });
}

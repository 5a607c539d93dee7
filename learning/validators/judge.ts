import type { Category } from "../../english/pattern.js";
import { definePrompt, type Prompt } from "../../models/prompt.js";
import type { Ask } from "../../models/read.js";
import type { RankerWeights } from "../fitted.js";
import { type ShownMeaning, shownMeaning } from "../prompts/meaning.js";
import type { Weights } from "../ranking/weights.js";
import type { Candidate, Features, Judge, Seed } from "../types.js";
import { oddsOfItems } from "./items.js";

type Question = Prompt<ShownMeaning & { listed: string[] }>;
const JUDGE: Question = definePrompt("learning/prompts/judge");
const JUDGE_WORD: Question = definePrompt("learning/prompts/judge-word");

export const judgePrompt = (category: Category): Question => (category === "V" ? JUDGE : JUDGE_WORD);

/** The model is asked about this many of a seed's candidates, and about none with a lower score than this. */
const SHORTLIST = { size: 10, leastScore: 0.12 };
/** Of its own proposals that no dictionary bears out, a model is asked about these first few. */
const OWN_PROPOSALS = { embedded: 2, endpoint: 10 };

/** A model that has no fitted weights is taken nearly at its word: its yes outweighs all but the strongest doubts. */
const UNFITTED: Weights = {
  bias: 0,
  "dictionaries: odds": 0.5,
  "judge: odds": 0.8,
  "proposed by the model": 0.5,
  "not listed": 0.5,
};
/** Beyond this, surer is no likelier to be right. */
const SUREST = 6;

export async function judgeWeights({ judges }: RankerWeights, category: Category, judge: Judge): Promise<Weights> {
  const identity = await judge.identity();
  return (
    judges.find((fitted) => fitted.identity === identity && fitted.prompt === judgePrompt(category).version())
      ?.weights ?? UNFITTED
  );
}

/** The candidates that are worth a question, from those that are open, best first. */
export function shortlist(ranked: Candidate[], { embedded }: Judge): Candidate[] {
  const likely = ranked.filter(({ score }) => (score ?? 0) >= SHORTLIST.leastScore).slice(0, SHORTLIST.size);
  const own = ranked
    .filter((candidate) => !likely.includes(candidate) && candidate.features?.["proposed by the model"])
    .sort((a, b) => (b.features?.["proposed by the model"] ?? 0) - (a.features?.["proposed by the model"] ?? 0));
  const asked = ranked.filter((candidate) => !likely.includes(candidate) && candidate.sources.includes("engineer"));
  return [...likely, ...own.slice(0, embedded ? OWN_PROPOSALS.embedded : OWN_PROPOSALS.endpoint), ...asked];
}

export function judgeFeatures({ features = {} }: Candidate, odds: number): Features {
  return {
    bias: 1,
    "dictionaries: odds": features.odds ?? 0,
    "judge: odds": Math.max(-SUREST, Math.min(SUREST, odds)),
    "proposed by the model": features["proposed by the model"] ?? 0,
    "not listed": features["form: not listed"] ?? features["form: unlisted word"] ?? 0,
  };
}

/** The log-odds that each pattern can replace the seed's word, or undefined where no answer could be read. */
export function judgePatterns(seed: Seed, patterns: string[], ask: Ask, judge: Judge): Promise<(number | undefined)[]> {
  const prompt = judgePrompt(seed.category);
  const render = (listed: string[]) => prompt.render({ ...shownMeaning(seed), listed });
  return oddsOfItems({ name: prompt.name, render }, patterns, ask, judge);
}

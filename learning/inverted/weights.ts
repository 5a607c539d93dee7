import { readFileSync } from "node:fs";
import { lazy } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import type { Weights } from "../ranking/weights.js";
import type { Judge } from "../types.js";
import { questionsVersion } from "./questions.js";

/**
 * What is sought for a word: the meaning of a verb, a noun or an adjective, the parent of a noun's new concept, the
 * concept that a narrower verb is a kind of, and what that verb adds to it.
 */
export const GOALS = ["verb", "noun", "adjective", "parent", "wider verb", "addition"] as const;
export type Goal = (typeof GOALS)[number];

/** What a model's answers add to the dictionaries' odds: first its paraphrases, and then its verdicts as well. */
export interface ModelWeights {
  paraphrased: Weights;
  /** Absent for a model that is trusted with paraphrases only, and so is asked for no verdicts. */
  judged?: Weights;
}

export interface GoalWeights {
  /** For the dictionaries' evidence: with the encoder's likeness, and with shared words in its stead. */
  encoded: Weights;
  unencoded: Weights;
  models: ({ model: string; identity: string; prompt: string } & ModelWeights)[];
}

/** scripts/fit-inverted.ts writes these. */
export type InvertedWeights = Record<Goal, GoalWeights>;

export const INVERTED_PATH = packagePath("data/inverted.json");
export const shippedInvertedWeights = lazy((): InvertedWeights => JSON.parse(readFileSync(INVERTED_PATH, "utf8")));

/** A model that has no fitted weights is taken nearly at its word: its yes outweighs all but the strongest doubts. */
export const UNFITTED: ModelWeights = {
  paraphrased: { "dictionaries: odds": 1, "model: paraphrase": 3, "model: in the definition": 1 },
  judged: { "earlier odds": 0.3, "judge: odds": 1 },
};

export async function modelWeights({ models }: Pick<GoalWeights, "models">, judge: Judge): Promise<ModelWeights> {
  const identity = await judge.identity();
  return models.find((fitted) => fitted.identity === identity && fitted.prompt === questionsVersion()) ?? UNFITTED;
}

import { readFileSync } from "node:fs";
import { lazy } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import type { Weights } from "../ranking/weights.js";
import type { Judge } from "../types.js";
import { questionsVersion } from "./questions.js";

/** What a model's answers add to the dictionaries' odds: first its paraphrases, and then its verdicts as well. */
export interface ModelWeights {
  paraphrased: Weights;
  /** Absent for a model that is trusted with paraphrases only, and so is asked for no verdicts. */
  judged?: Weights;
}

/** scripts/fit-inverted.ts writes these. */
export interface InvertedWeights {
  /** For the dictionaries' evidence: with the encoder's likeness, and with shared words in its stead. */
  encoded: Weights;
  unencoded: Weights;
  models: ({ model: string; identity: string; prompt: string } & ModelWeights)[];
}

export const INVERTED_PATH = packagePath("data/inverted.json");
export const shippedInvertedWeights = lazy((): InvertedWeights => JSON.parse(readFileSync(INVERTED_PATH, "utf8")));

/** A model that has no fitted weights is taken nearly at its word: its yes outweighs all but the strongest doubts. */
export const UNFITTED: ModelWeights = {
  paraphrased: { "dictionaries: odds": 1, "model: paraphrase": 3, "model: in the definition": 1 },
  judged: { "earlier odds": 0.3, "judge: odds": 1 },
};

export async function modelWeights({ models }: InvertedWeights, judge: Judge): Promise<ModelWeights> {
  const identity = await judge.identity();
  return models.find((fitted) => fitted.identity === identity && fitted.prompt === questionsVersion()) ?? UNFITTED;
}

import type { GoalWeights, ModelWeights } from "../fitted.js";
import type { Judge } from "../types.js";
import { questionsVersion } from "./questions.js";

/** A model that has no fitted weights is taken nearly at its word: its yes outweighs all but the strongest doubts. */
export const UNFITTED: ModelWeights = {
  paraphrased: { "dictionaries: odds": 1, "model: paraphrase": 3, "model: in the definition": 1 },
  judged: { "earlier odds": 0.3, "judge: odds": 1 },
};

export async function modelWeights({ models }: Pick<GoalWeights, "models">, judge: Judge): Promise<ModelWeights> {
  const identity = await judge.identity();
  return models.find((fitted) => fitted.identity === identity && fitted.prompt === questionsVersion()) ?? UNFITTED;
}

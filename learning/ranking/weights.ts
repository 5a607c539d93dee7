import { readFileSync } from "node:fs";
import { remembered } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import type { Category } from "../../english/pattern.js";
import type { Features } from "../types.js";

/** What each feature adds to the log-odds that a candidate is right. */
export type Weights = Record<string, number>;

/** The weights for one model's answers to one wording of the question. */
export interface JudgeWeights {
  model: string;
  identity: string;
  prompt: string;
  weights: Weights;
}

/** `lexwright eval entries --fit` writes these. */
export interface RankerWeights {
  /** For the dictionaries' evidence: with the encoder's likeness, and with shared words in its stead. */
  encoded: Weights;
  unencoded: Weights;
  judges: JudgeWeights[];
  /** The lowest score that is accepted. */
  accept: number;
}

/** Nouns and adjectives share their features and their weights. */
export const weightsPath = (category: Category): string =>
  packagePath(category === "V" ? "data/ranker.json" : "data/ranker-words.json");

const shipped = new Map<string, RankerWeights>();
export const shippedWeights = (category: Category = "V"): RankerWeights =>
  remembered(shipped, category, () => JSON.parse(readFileSync(weightsPath(category), "utf8")));

export function weigh(weights: Weights, features: Features): number {
  let odds = 0;
  for (const [name, value] of Object.entries(features)) odds += value * (weights[name] ?? 0);
  return odds;
}

export const probability = (odds: number): number => Math.round(1000 / (1 + Math.exp(-odds))) / 1000;

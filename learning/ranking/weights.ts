import type { Features } from "../types.js";

/** What each feature adds to the log-odds that a candidate is right. */
export type Weights = Record<string, number>;

export function weigh(weights: Weights, features: Features): number {
  let odds = 0;
  for (const [name, value] of Object.entries(features)) odds += value * (weights[name] ?? 0);
  return odds;
}

export const probability = (odds: number): number => Math.round(1000 / (1 + Math.exp(-odds))) / 1000;

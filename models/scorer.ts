// Every fitted number in learning and reading is a weight of one of these logistic regressions.
import { z } from "zod";
import { digest } from "../common/collections.js";
import type { Prompt } from "./prompt.js";

/** Named facts about a choice. One that is absent is 0. */
export type Features = Record<string, number>;

/** What each feature adds to the log-odds that the choice is right. */
export type Weights = Record<string, number>;

export const fitSchema = z.strictObject({
  scorer: z.string(),
  /** Where the features came from: a model's identity, or "encoded", "unencoded" or "blanks" for ways to compare texts. */
  basis: z.string(),
  /** A model's name, for people to read. */
  model: z.string().optional(),
  /** The wording of the scorer's prompts when it was fitted. */
  wording: z.string().optional(),
  /** The lowest score that is accepted. */
  accept: z.number().min(0).max(1).optional(),
  weights: z.record(z.string(), z.number()),
});
export type Fit = z.infer<typeof fitSchema>;

export interface Scorer {
  name: string;
  /** The questions whose answers are among its features. */
  prompts?: Pick<Prompt<never>, "version">[];
  /** For a model that has no fit. Such a model's yes or no mostly decides the score. */
  unfitted?: Weights;
}

export const wordingOf = ({ prompts }: Scorer): string | undefined =>
  prompts && digest(prompts.map((prompt) => prompt.version())).slice(0, 12);

/** The first of some fits that was made for a scorer as it is worded today. */
export function fitFor(scorer: Scorer, basis: string, fits: Fit[]): Fit | undefined {
  const wording = wordingOf(scorer);
  return fits.find((fit) => fit.scorer === scorer.name && fit.basis === basis && fit.wording === wording);
}

export const weightsFor = (scorer: Scorer, basis: string, fits: Fit[]): Weights =>
  fitFor(scorer, basis, fits)?.weights ?? scorer.unfitted ?? {};

export const comparisonBasis = (encoded: boolean): string => (encoded ? "encoded" : "unencoded");

export function weigh(weights: Weights, features: Features): number {
  let odds = 0;
  for (const name in features) odds += (features[name] ?? 0) * (weights[name] ?? 0);
  return odds;
}

export const probability = (odds: number): number => Math.round(1000 / (1 + Math.exp(-odds))) / 1000;

/** A model that is surer than this is no likelier to be right. */
const SUREST = 6;

export const bounded = (odds: number): number => Math.max(-SUREST, Math.min(SUREST, odds));

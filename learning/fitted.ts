// The shape of every number that is fitted. Learning gets them from its `Library`.
import { z } from "zod";
import type { Category } from "../english/pattern.js";

/** What each feature adds to the log-odds that a candidate is right. */
const weights = z.record(z.string(), z.number());

/** For the dictionaries' evidence: with the encoder's likeness, and with shared words in its stead. */
const byComparison = { encoded: weights, unencoded: weights };

/** What is fitted to a model holds for its identity, under any name, and for one wording of the questions. */
const forModel = { model: z.string(), identity: z.string(), prompt: z.string() };

export const rankerSchema = z.object({
  /** The lowest score that is accepted. */
  accept: z.number().min(0).max(1),
  ...byComparison,
  judges: z.array(z.object({ ...forModel, weights })),
});
export type RankerWeights = z.infer<typeof rankerSchema>;

const sentenceSchema = z.object({
  inSentence: z.number(),
  /** Negative, which takes out the model's liking for the pair and leaves what the sentence adds. */
  outOfContext: z.number(),
  bias: z.number(),
});
export type SentenceWeights = z.infer<typeof sentenceSchema>;

/** Turns a model's log-odds of "yes" for a sentence into log-odds that are right as often as they say. */
export const calibrationSchema = z.object({
  ...forModel,
  /** Lessons make a model's odds lower and flatter, so they have a calibration of their own. */
  withLessons: z.boolean(),
  sentence: sentenceSchema,
  /** For a verdict nearer to even than `within`, the model glosses the expression and compares the gloss too. */
  doubt: sentenceSchema.extend({ within: z.number(), gloss: z.number() }).optional(),
});
export type Calibration = z.infer<typeof calibrationSchema>;

/**
 * What is sought for a word: the meaning of a verb, a noun or an adjective, the parent of a noun's new concept, the
 * concept that a narrower verb is a kind of, and what that verb adds to it.
 */
export const GOALS = ["verb", "noun", "adjective", "parent", "wider verb", "addition"] as const;
export type Goal = (typeof GOALS)[number];

/** What a model's answers add to the dictionaries' odds: first its paraphrases, and then its verdicts as well. */
const answersSchema = z.object({
  paraphrased: weights,
  /** Absent for a model that is trusted with paraphrases only, and so is asked for no verdicts. */
  judged: weights.optional(),
});
export type ModelWeights = z.infer<typeof answersSchema>;

export const goalSchema = z.object({
  ...byComparison,
  models: z.array(z.object({ ...forModel, ...answersSchema.shape })),
});
export type GoalWeights = z.infer<typeof goalSchema>;
export type InvertedWeights = Record<Goal, GoalWeights>;

/** What hits are ranked by: the verbs that fill their blanks, or else the encoder's likeness, or else shared words. */
export const hitsSchema = z.object({ blanks: weights, ...byComparison });
export type HitWeights = z.infer<typeof hitsSchema>;
export type HitEvidence = keyof HitWeights;

/** Each part is named like its file in data/. In a list, the first that suits a model is used. */
export interface FittedWeights {
  ranker: RankerWeights;
  "ranker-words": RankerWeights;
  calibrations: Calibration[];
  inverted: InvertedWeights;
  hits: HitWeights;
}

/** Nouns and adjectives share their features and their weights. */
export const rankerFor = (category: Category): "ranker" | "ranker-words" =>
  category === "V" ? "ranker" : "ranker-words";

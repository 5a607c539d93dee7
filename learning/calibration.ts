import type { Tools } from "./types.js";

interface Weights {
  inSentence: number;
  /** Negative, which takes out the model's liking for the pair and leaves what the sentence adds. */
  outOfContext: number;
  bias: number;
}

/** Turns a model's log-odds of "yes" into log-odds that are right as often as they say. */
export interface Calibration {
  /** An expression is worth a sentence where the screening question's odds pass this. */
  screen: { threshold: number; slope: number };
  sentence: Weights;
  /** For a verdict nearer to even than `within`, the model glosses the expression and compares the gloss too. */
  doubt?: Weights & { within: number; gloss: number };
}

const SMOLLM3_SCREEN = { threshold: -1, slope: 0.6 };

/** Fitted on the dev sets; docs/evaluation.md tells how. Lessons make the model's odds lower and flatter. */
const FITTED = new Map<string, { plain: Calibration; withLessons: Calibration }>([
  [
    "smollm3-3b",
    {
      plain: {
        screen: SMOLLM3_SCREEN,
        sentence: { inSentence: 0.27, outOfContext: -0.24, bias: 0.56 },
        doubt: { within: 0.45, inSentence: 0.19, outOfContext: -0.27, gloss: 0.18, bias: 0.79 },
      },
      withLessons: {
        screen: SMOLLM3_SCREEN,
        sentence: { inSentence: 0.35, outOfContext: -0.22, bias: 0.81 },
        doubt: { within: 0.45, inSentence: 0.26, outOfContext: -0.27, gloss: 0.19, bias: 1.01 },
      },
    },
  ],
]);

const AT_ITS_WORD: Calibration = {
  screen: { threshold: 0, slope: 1 },
  sentence: { inSentence: 1, outOfContext: 0, bias: 0 },
};

export const calibrationOf = ({ validator, experience }: Tools): Calibration =>
  FITTED.get(validator)?.[experience.lessons.length ? "withLessons" : "plain"] ?? AT_ITS_WORD;

export const probability = (odds: number): number => Math.round(1000 / (1 + Math.exp(-odds))) / 1000;

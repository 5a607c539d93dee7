/** Turns a model's log-odds of "yes" into log-odds that are right as often as they say. */
export interface Calibration {
  /** An expression is worth a sentence where the screening question's odds pass this. */
  screen: { threshold: number; slope: number };
  /** Weighs the odds in the sentence against those out of context, which takes out the model's liking for the pair. */
  sentence: { inSentence: number; outOfContext: number; bias: number };
  /** For a verdict nearer to even than `within`, the model glosses the expression and compares the gloss too. */
  doubt?: { within: number; inSentence: number; outOfContext: number; gloss: number; bias: number };
}

/** Fitted on the dev sets; docs/evaluation.md tells how. */
const FITTED = new Map<string, Calibration>([
  [
    "smollm3-3b",
    {
      screen: { threshold: -1, slope: 0.6 },
      sentence: { inSentence: 0.27, outOfContext: -0.24, bias: 0.56 },
      doubt: { within: 0.45, inSentence: 0.19, outOfContext: -0.27, gloss: 0.18, bias: 0.79 },
    },
  ],
]);

const AT_ITS_WORD: Calibration = {
  screen: { threshold: 0, slope: 1 },
  sentence: { inSentence: 1, outOfContext: 0, bias: 0 },
};

export const calibrationOf = (model: string): Calibration => FITTED.get(model) ?? AT_ITS_WORD;

export const probability = (odds: number): number => Math.round(1000 / (1 + Math.exp(-odds))) / 1000;

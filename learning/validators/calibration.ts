import { readFileSync } from "node:fs";
import { lazy } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";

export interface SentenceWeights {
  inSentence: number;
  /** Negative, which takes out the model's liking for the pair and leaves what the sentence adds. */
  outOfContext: number;
  bias: number;
}

/** Turns a model's log-odds of "yes" for a sentence into log-odds that are right as often as they say. */
export interface Calibration {
  sentence: SentenceWeights;
  /** For a verdict nearer to even than `within`, the model glosses the expression and compares the gloss too. */
  doubt?: SentenceWeights & { within: number; gloss: number };
}

/** `lexwright eval senses --fit` writes these. Lessons make a model's odds lower and flatter, so they have their own. */
export interface FittedCalibration extends Calibration {
  model: string;
  identity: string;
  prompt: string;
  withLessons: boolean;
}

export const CALIBRATIONS_PATH = packagePath("data/calibrations.json");
export const fittedCalibrations = lazy((): FittedCalibration[] => JSON.parse(readFileSync(CALIBRATIONS_PATH, "utf8")));

const UNCALIBRATED: Calibration = { sentence: { inSentence: 1, outOfContext: 0, bias: 0 } };

export const calibrationOf = (identity: string, prompt: string, withLessons: boolean): Calibration =>
  fittedCalibrations().find(
    (it) => it.identity === identity && it.prompt === prompt && it.withLessons === withLessons,
  ) ?? UNCALIBRATED;

import type { Calibration } from "../fitted.js";

const UNCALIBRATED = { sentence: { inSentence: 1, outOfContext: 0, bias: 0 } };

export const calibrationOf = (
  calibrations: Calibration[],
  { identity, prompt, withLessons }: Pick<Calibration, "identity" | "prompt" | "withLessons">,
): Pick<Calibration, "sentence" | "doubt"> =>
  calibrations.find((it) => it.identity === identity && it.prompt === prompt && it.withLessons === withLessons) ??
  UNCALIBRATED;

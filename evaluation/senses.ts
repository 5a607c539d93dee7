import { UserError } from "../common/errors.js";
import type { Example } from "../experience/types.js";
import { validateGiven } from "../learning/validators/given.js";
import { offerFor, type Stores, toolsFor } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { type Cost, type Interval, measured, type OnProgress, share } from "./measure.js";

export interface SensesResult extends Cost {
  accuracy: number;
  interval: Interval;
  predictions: (boolean | null)[];
  scores: (number | null)[];
}

/** Each sentence is judged by itself, as in a run. */
export async function evaluateSenses(
  stores: Stores,
  settings: RunSettings,
  items: Example[],
  progress?: OnProgress,
): Promise<SensesResult> {
  if (settings.model === "none")
    throw new UserError("There is no validator to measure with --model none. Choose a model.");
  const offer = offerFor(await stores.memory.read(), settings);
  const { results: verdicts, cost } = await measured(
    stores,
    settings,
    items,
    async ({ seed, mwe, sentence }, performer) =>
      validateGiven({ seed, mwe, sentence }, settings.strategy, await toolsFor(performer, "eval senses", offer)),
    progress,
  );
  const { rate, interval } = share(verdicts.map(({ same }, index) => same === items[index]?.same));
  return {
    accuracy: rate,
    interval,
    ...cost,
    predictions: verdicts.map(({ same }) => same),
    scores: verdicts.map(({ score }) => score),
  };
}

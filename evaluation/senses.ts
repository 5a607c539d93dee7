import { groupBy, shuffled } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import type { Example } from "../experience/types.js";
import { judgeSentences } from "../learning/validators/sentence.js";
import { offerFor, type Stores, toolsFor } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { type Cost, type Interval, measured, type OnProgress, share } from "./measure.js";

export interface SensesResult extends Cost {
  accuracy: number;
  interval: Interval;
  predictions: (boolean | null)[];
  scores: (number | null)[];
}

/** As in a run, the sentences of one seed and expression are judged together. Their order tells nothing. */
export async function evaluateSenses(
  stores: Stores,
  settings: RunSettings,
  items: Example[],
  progress?: OnProgress,
): Promise<SensesResult> {
  if (settings.model === "none")
    throw new UserError("There is no validator to measure with --model none. Choose a model.");
  const offer = offerFor(await stores.memory.read(), settings);
  const questions = items.map(({ seed, mwe, sentence }, index) => ({ seed, mwe, sentence, index }));
  const groups = [...groupBy(questions, ({ seed, mwe }) => JSON.stringify([seed, mwe]))].map(([key, group]) =>
    shuffled(group, key),
  );
  const { results, cost } = await measured(
    stores,
    settings,
    groups,
    async (group, performer) => {
      const [first] = group;
      const tools = await toolsFor(performer, "eval senses", offer);
      const sentences = group.map(({ sentence }) => sentence);
      const verdicts = first ? await judgeSentences(first.seed, first.mwe, sentences, settings.strategy, tools) : [];
      return group.map(({ index }, at) => ({ same: null, score: null, ...verdicts[at], index }));
    },
    progress,
  );
  const verdicts = results.flat().sort((a, b) => a.index - b.index);
  const { rate, interval } = share(verdicts.map(({ same }, index) => same === items[index]?.same));
  return {
    accuracy: rate,
    interval,
    ...cost,
    predictions: verdicts.map(({ same }) => same),
    scores: verdicts.map(({ score }) => score),
  };
}

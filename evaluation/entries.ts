import { z } from "zod";
import { groupBy, unique } from "../common/collections.js";
import { isForReview } from "../learning/candidate.js";
import { learn } from "../learning/learn.js";
import type { Finding, Seed } from "../learning/types.js";
import { offerFor, readySeed, type Stores, toolsFor } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { type Cost, type Interval, measured, type OnProgress, share } from "./measure.js";

export const labelSchema = z.object({
  seed: z.string().min(1),
  /** Without one, the line only names a seed to learn from. */
  pattern: z.string().min(1).optional(),
  right: z.boolean().default(false),
  /** The score of its rank among the model's own proposals, if it was one. */
  proposed: z.number().optional(),
});
export type Label = z.infer<typeof labelSchema>;

interface Prediction extends Pick<Finding, "seed" | "pattern" | "status" | "score" | "sources"> {
  example: string;
  /** Null where the file has no label for it. */
  right: boolean | null;
}

export interface EntriesResult extends Cost {
  seeds: number;
  accepted: number;
  right: number;
  /** Accepted entries that the file does not label. They count as wrong. */
  unlabelled: number;
  precision: number;
  interval: Interval;
  rightPerSeed: number;
  /** The share of seeds that gain a right entry. */
  seedsGaining: number;
  /** For each band of scores, the labelled candidates in it and the share of them that is right. */
  calibration: { from: number; count: number; meanScore: number; right: number }[];
  /** The accepted candidates, and those that are worth a look. */
  predictions: Prediction[];
}

const BANDS = [0.3, 0.5, 0.7, 0.85];

const withoutGenerated = (seed: Seed): Seed => ({
  ...seed,
  sentences: seed.sentences.filter((sentence) => !seed.generated.includes(sentence)),
  example: seed.generated.includes(seed.example) ? "" : seed.example,
  generated: [],
});

function calibrationOf(predictions: Prediction[]): EntriesResult["calibration"] {
  const labelled = predictions.filter(({ right }) => right !== null);
  const bands = groupBy(labelled, ({ score }) => BANDS.findLast((from) => (score ?? 0) >= from) ?? 0);
  return [...bands]
    .sort(([a], [b]) => a - b)
    .map(([from, band]) => ({
      from,
      count: band.length,
      meanScore: band.reduce((total, { score }) => total + (score ?? 0), 0) / band.length,
      right: share(band.map(({ right }) => !!right)).rate,
    }));
}

/** Learns from each seed of a file as a run would, and holds what it accepts against the file's labels. */
export async function evaluateEntries(
  stores: Stores,
  settings: RunSettings,
  labels: Label[],
  { limit, generated = true, progress }: { limit?: number; generated?: boolean; progress?: OnProgress } = {},
): Promise<EntriesResult> {
  const memory = await stores.memory.read();
  const bySeed = groupBy(labels, ({ seed }) => seed.toUpperCase());
  const seeds = [...bySeed.keys()]
    .slice(0, limit)
    .map((id) => readySeed(stores.lexicon, id))
    .map((seed) => (generated ? seed : withoutGenerated(seed)));
  const { results, cost } = await measured(
    stores,
    settings,
    seeds,
    async (seed, performer) => {
      const tools = await toolsFor(
        performer,
        `eval ${seed.id}`,
        offerFor(memory, settings, stores.lexicon, seed),
        seed,
      );
      return (await learn(seed, settings, tools)).candidates;
    },
    progress,
  );
  const predictions = results
    .flat()
    .map(({ seed, pattern, status, score, sources, clone }): Prediction => {
      const right = bySeed.get(seed)?.find((label) => label.pattern === pattern)?.right ?? null;
      return { seed, pattern, status, score, sources, example: clone?.EX ?? "", right };
    })
    .filter((prediction) => isForReview(prediction) || prediction.status === "worth-a-look");
  const accepted = predictions.filter(isForReview);
  const { rate, interval } = share(accepted.map(({ right }) => !!right));
  const right = accepted.filter((prediction) => prediction.right).length;
  return {
    seeds: seeds.length,
    accepted: accepted.length,
    right,
    unlabelled: accepted.filter((prediction) => prediction.right === null).length,
    precision: rate,
    interval,
    rightPerSeed: right / seeds.length,
    seedsGaining: unique(accepted.flatMap((one) => (one.right ? one.seed : []))).length / seeds.length,
    calibration: calibrationOf(predictions),
    ...cost,
    predictions,
  };
}

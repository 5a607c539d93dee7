import { z } from "zod";
import { shuffled, unique } from "../common/collections.js";
import { wordsOf } from "../english/pattern.js";
import { isForReview } from "../learning/candidate.js";
import { learn } from "../learning/learn.js";
import type { Finding } from "../learning/types.js";
import { offerFor, readySeed, type Stores, toolsFor } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { type Cost, type Interval, measured, type OnProgress, share } from "./measure.js";

export const rediscoverySchema = z.object({ seed: z.string(), targets: z.array(z.object({ mwe: z.string().min(1) })) });

export interface RediscoveryResult extends Cost {
  recall: number;
  recallInterval: Interval;
  decoysAccepted: number;
  decoysInterval: Interval;
  /** The share of targets that were proposed at all, accepted or not. */
  proposed: number;
  /** The share of targets that reach Review: accepted, or worth a look. */
  shown: number;
  predictions: string[][];
}

const DECOYS = 3;
const MAX_ACCEPTED = 10;

export async function evaluateRediscovery(
  stores: Stores,
  settings: RunSettings,
  items: z.infer<typeof rediscoverySchema>[],
  { limit, progress }: { limit?: number; progress?: OnProgress } = {},
): Promise<RediscoveryResult> {
  const memory = await stores.memory.read();
  const everyTarget = unique(items.flatMap(({ targets }) => targets.map(({ mwe }) => mwe)));
  const cases = items.slice(0, limit).map(({ seed: id, targets }) => {
    const seed = readySeed(stores.lexicon, id);
    const hidden = targets.map(({ mwe }) => wordsOf(mwe));
    const settled = Object.fromEntries(Object.entries(seed.settled).filter(([words]) => !hidden.includes(words)));
    const decoys = shuffled(everyTarget, id).filter(
      (mwe) => !Object.hasOwn(settled, wordsOf(mwe)) && !hidden.includes(wordsOf(mwe)),
    );
    return { seed: { ...seed, settled }, hidden, decoys: decoys.slice(0, DECOYS) };
  });
  const { results, cost } = await measured(
    stores,
    settings,
    cases,
    async ({ seed, hidden, decoys }, performer) => {
      const tools = await toolsFor(
        performer,
        `eval ${seed.id}`,
        offerFor(memory, settings, stores.lexicon, seed),
        seed,
      );
      const { candidates } = await learn(seed, settings, tools, { beside: decoys });
      const has = (list: Finding[], words: string): boolean => list.some(({ mwe }) => wordsOf(mwe) === words);
      const passed = candidates.filter(isForReview);
      const accepted = passed.filter(({ sources }) => sources.length).slice(0, MAX_ACCEPTED);
      const doubtful = candidates.filter(({ status }) => status === "worth-a-look");
      return {
        accepted: accepted.map(({ mwe }) => mwe),
        found: hidden.map((words) => has(accepted, words)),
        proposed: hidden.map((words) => has(candidates, words)),
        shown: hidden.map((words) => has([...accepted, ...doubtful], words)),
        fooled: decoys.map((decoy) => has(passed, wordsOf(decoy))),
      };
    },
    progress,
  );
  const shareOf = (field: "found" | "fooled" | "proposed" | "shown"): ReturnType<typeof share> =>
    share(results.flatMap((result) => result[field]));
  const [recall, decoys, proposed] = [shareOf("found"), shareOf("fooled"), shareOf("proposed")];
  return {
    recall: recall.rate,
    recallInterval: recall.interval,
    decoysAccepted: decoys.rate,
    decoysInterval: decoys.interval,
    proposed: proposed.rate,
    shown: shareOf("shown").rate,
    ...cost,
    predictions: results.map(({ accepted }) => accepted),
  };
}

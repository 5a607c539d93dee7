import PQueue from "p-queue";
import { sum } from "../common/collections.js";
import { type ExchangeLog, exchangeLog, tokensOf, type Usage } from "../runs/exchanges.js";
import { concurrencyOf, performerFor } from "../runs/execute.js";
import type { Performer, Stores } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { libraryForTask } from "../runs/task-library.js";

export type Interval = [low: number, high: number];
export type OnProgress = (done: number, total: number) => void;

export interface Cost extends Usage {
  model: string;
  seconds: number;
  /** The small models that some items had to do without, in sentences. */
  notices: string[];
}

/** The 95% Wilson interval of a share. */
export function wilson(successes: number, trials: number): Interval {
  if (trials === 0) return [0, 1];
  const z = 1.96;
  const margin = z * Math.sqrt((successes * (trials - successes)) / trials + (z * z) / 4);
  return [-margin, margin].map((offset) => (successes + (z * z) / 2 + offset) / (trials + z * z)) as Interval;
}

export const figure = (name: string, value: number, interval?: Interval): string =>
  `${name} ${value.toFixed(3)}${interval ? ` (95% interval ${interval.map((end) => end.toFixed(3)).join(" to ")})` : ""}`;

export const share = (flags: boolean[]): { rate: number; interval: Interval } => {
  const successes = sum(flags.map(Number));
  return { rate: flags.length && successes / flags.length, interval: wilson(successes, flags.length) };
};

/**
 * Does `work` for each item with the workspace's models and cache, and counts what that took. Cached replies count
 * among the calls and tokens, so that those do not depend on what was run before.
 */
export async function measured<Item, Result>(
  stores: Stores,
  settings: RunSettings,
  items: Item[],
  work: (item: Item, performer: Performer, order: number) => Promise<Result>,
  progress: OnProgress = () => {},
): Promise<{ results: Result[]; cost: Cost }> {
  const usage: Usage = { calls: 0, cached: 0, inputTokens: 0, outputTokens: 0 };
  const { recall, record } = exchangeLog(stores.lexicon.db, null);
  const log: ExchangeLog = {
    recall,
    async record(exchange) {
      const [input, output] = tokensOf(exchange);
      usage.calls++;
      usage.cached += Number(exchange.cached);
      usage.inputTokens += input;
      usage.outputTokens += output;
      if (!exchange.cached) await record(exchange);
    },
  };
  const stop = new AbortController();
  const performer = performerFor(stores, settings, log, stop.signal);
  const notices = new Set<string>();
  const workOn = (item: Item, order: number): Promise<Result> =>
    work(item, { ...performer, library: libraryForTask(performer.library, notices) }, order);
  const started = performance.now();
  const underWay = new PQueue({ concurrency: concurrencyOf(settings) });
  let done = 0;
  underWay.on("completed", () => progress(++done, items.length));
  try {
    const results = await underWay.addAll(items.map((item, order) => () => workOn(item, order)));
    const seconds = Math.round((performance.now() - started) / 100) / 10;
    const model = performer.models?.validate.name ?? "none";
    return { results, cost: { model, ...usage, seconds, notices: [...notices] } };
  } finally {
    underWay.clear();
    stop.abort();
  }
}

import { setImmediate as breathe } from "node:timers/promises";
import PQueue from "p-queue";
import { sum } from "../common/collections.js";
import { messageOf } from "../common/errors.js";
import { isEmbedded } from "../models/catalogue.js";
import { ModelError } from "../models/model.js";
import { Client } from "./client.js";
import { type ExchangeLog, exchangeLog, tokensOf } from "./exchanges.js";
import { type Job, jobOf, libraryOf, type Performer, perform, type Stores } from "./job.js";
import { usageOf } from "./report.js";
import { type Result, saveResult } from "./save.js";
import type { RunSettings } from "./settings.js";
import { claimRun, endRun, failTask, getRun, renewLease, waitingTasks } from "./store.js";

/** Takes jobs and gives back results: in this process, or through Redis. */
export interface Queue {
  /** How many jobs to keep under way. */
  width: number;
  submit(job: Job, order: number): Promise<Result>;
  close(): Promise<void>;
}

export interface ExecuteOptions {
  redisUrl?: string;
  retryFailed?: boolean;
  /** New limits for a resumed run. */
  changes?: Partial<RunSettings>;
}

const HEARTBEAT_MS = 300;
const ENDPOINT_CONCURRENCY = 4;

export const concurrencyOf = ({ model, concurrency }: RunSettings): number =>
  concurrency ?? (isEmbedded(model) ? 1 : ENDPOINT_CONCURRENCY);

export function performerFor(stores: Stores, settings: RunSettings, log: ExchangeLog, signal?: AbortSignal): Performer {
  const models = stores.models(settings);
  const limits = { concurrency: concurrencyOf(settings), requestsPerMinute: settings.requestsPerMinute };
  return { models, client: models && new Client(models, log, limits, signal), library: libraryOf(stores) };
}

function localQueue(stores: Stores, settings: RunSettings, log: ExchangeLog, signal: AbortSignal): Queue {
  const performer = performerFor(stores, settings, log, signal);
  // More seeds than requests are under way, so that a seed waiting to retry leaves no request slot idle.
  const width = isEmbedded(settings.model) ? 1 : Math.ceil(1.5 * concurrencyOf(settings));
  return { width, submit: (job, order) => perform(job, performer, order), close: async () => {} };
}

/** A log that stops the run once it has paid for more tokens than it may. */
function meteredLog(stores: Stores, id: number, limit: number | undefined, stop: AbortController): ExchangeLog {
  const log = exchangeLog(stores.lexicon.db, id);
  const { inputTokens, outputTokens } = usageOf(stores.lexicon.db, id);
  let spent = inputTokens + outputTokens;
  const check = (): void => {
    if (limit && spent >= limit)
      stop.abort(new Error(`The limit of ${limit} tokens is reached. Resume with a higher --max-tokens.`));
  };
  check();
  return {
    recall: log.recall,
    async record(exchange) {
      await log.record(exchange);
      spent += exchange.cached ? 0 : sum(tokensOf(exchange));
      check();
    },
  };
}

async function work(stores: Stores, id: number, stop: AbortController, redisUrl?: string): Promise<void> {
  const { db } = stores.lexicon;
  const { settings } = getRun(db, id);
  const memory = await stores.memory.read();
  const log = meteredLog(stores, id, settings.maxTokens, stop);
  const queue = redisUrl
    ? await (await import("./redis.js")).redisQueue(redisUrl, { settings, log, library: libraryOf(stores), stop })
    : localQueue(stores, settings, log, stop.signal);
  const underWay = new PQueue({ concurrency: queue.width });
  try {
    await underWay.addAll(
      waitingTasks(db, id).map((task, order) => async () => {
        if (stop.signal.aborted) return;
        await breathe(); // cached replies never wait, and pages must still be served
        try {
          const result = await queue.submit(jobOf(stores.lexicon, memory, settings, task), order);
          saveResult(stores.lexicon, id, "word" in task.request ? "inverted" : settings.path, task.name, result);
        } catch (error) {
          if (error instanceof ModelError && error.severity === "fatal") stop.abort(error);
          if (!stop.signal.aborted) failTask(db, id, task.name, messageOf(error));
        }
      }),
    );
  } finally {
    await queue.close();
  }
}

/**
 * Starts or resumes a run. It throws at once if the run cannot be taken. Otherwise the promise settles when the run
 * is done, paused, cancelled or stopped, and the run's own record tells which.
 */
export function executeRun(
  stores: Stores,
  id: number,
  { redisUrl, retryFailed = false, changes = {} }: ExecuteOptions = {},
): Promise<void> {
  const { db } = stores.lexicon;
  const lease = claimRun(db, id, changes, retryFailed);
  const stop = new AbortController();
  let last = Date.now();
  const beat = (): void => {
    const elapsed = Date.now() - last;
    last += elapsed;
    // A download is no work on the seeds, and would inflate the time left.
    const worked = stores.environment.download ? 0 : elapsed;
    if (!renewLease(db, id, lease, worked)) stop.abort(new Error("The run was halted."));
  };
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  return work(stores, id, stop, redisUrl)
    .catch((error) => stop.abort(error))
    .finally(() => {
      clearInterval(heartbeat);
      beat();
      const stopped = stop.signal.aborted && waitingTasks(db, id).length > 0;
      endRun(db, id, lease, stopped ? "stopped" : "done", stopped ? messageOf(stop.signal.reason) : "");
      stop.abort(); // a failed seed may have left requests behind
    });
}

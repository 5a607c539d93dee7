import { setImmediate as breathe } from "node:timers/promises";
import PQueue from "p-queue";
import { messageOf } from "../common/errors.js";
import type { Experience } from "../experience/types.js";
import { isForReview } from "../learning/candidate.js";
import { isEmbedded } from "../models/catalogue.js";
import { ModelError } from "../models/model.js";
import { pendingOfRun } from "../review/entries.js";
import { flagsOf } from "../review/trial/store.js";
import type { Database } from "../storage/database.js";
import { StorageError } from "../storage/failures.js";
import { Client } from "./client.js";
import { type ExchangeLog, exchangeLog } from "./exchanges.js";
import { type Job, jobOf, type Performer, perform, type Stores } from "./job.js";
import { libraryOf } from "./library.js";
import { Monitor } from "./monitor.js";
import type { Queue } from "./queue.js";
import { trialSources } from "./readers.js";
import { type Result, saveResult } from "./save.js";
import type { RunSettings } from "./settings.js";
import { claimRun, failTask, getRun, type Task, waitingTasks } from "./store.js";

export interface ExecuteOptions {
  redisUrl?: string;
  retryFailed?: boolean;
  /** New limits for a resumed run. */
  changes?: Partial<RunSettings>;
}

const ENDPOINT_CONCURRENCY = 4;
/** Fewer than this may be a content filter's dislike of single words. */
const UNREADABLE_TO_FAIL = 4;
/** A large run's other entries are tried when they are first shown or checked. */
const TRIED_AT_ONCE = 500;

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

/** Stops the run where going on would only fail more seeds. Otherwise the failure is this seed's alone. */
async function onFailure(db: Database, id: number, task: Task, error: unknown, monitor: Monitor): Promise<void> {
  if (error instanceof StorageError || (error instanceof ModelError && error.severity === "fatal")) monitor.stop(error);
  if (monitor.signal.aborted) return;
  await db.whenFree(() => failTask(db, id, task.name, messageOf(error)));
  monitor.seedFailed(task, error);
}

/** A seed whose questions all went unanswered is not done: another try, or another model, may well learn from it. */
function requireAnswers({ outcome: { candidates }, model }: Result): void {
  const unreadable = candidates.filter(({ status }) => status === "unreadable");
  if (unreadable.length < UNREADABLE_TO_FAIL || candidates.some(isForReview)) return;
  throw new ModelError(
    `The replies of ${model} about ${unreadable.length} candidates were refused or could not be read, and none was accepted.`,
    "request",
  );
}

/** The lessons that a job's verdicts were shown, in the words that they had then. */
function lessonsUsed({ offer }: Job, { outcome }: Result): Experience["lessons"] {
  const shown = new Set(outcome.candidates.flatMap(({ verdicts }) => verdicts.flatMap(({ lessons }) => lessons)));
  const used = offer.tasks.flatMap(({ lessons }) => lessons).filter(({ id }) => shown.has(id));
  return used.map(({ id, text, transferred }) => ({ id, text: transferred ?? text }));
}

async function work(stores: Stores, id: number, monitor: Monitor, redisUrl?: string): Promise<void> {
  const { db } = stores.lexicon;
  const { settings } = getRun(db, id);
  const { signal } = monitor;
  const memory = await stores.memory.read();
  await stores.fits.read(); // a file that cannot be read stops the run, where it would fail every seed
  const log = monitor.watch(exchangeLog(db, id), settings.maxTokens);
  const queue = redisUrl
    ? await (await import("./redis.js")).redisQueue(redisUrl, { settings, log, library: libraryOf(stores), signal })
    : localQueue(stores, settings, log, signal);
  monitor.queueTrouble = queue.trouble;

  const learnFrom = async (task: Task, order: number): Promise<void> => {
    const job = jobOf(stores.lexicon, memory, settings, task);
    const result = await queue.submit(job, order);
    requireAnswers(result);
    const path = "word" in task.request ? "inverted" : settings.path;
    await db.whenFree(() => saveResult(stores.lexicon, id, path, task.name, result, lessonsUsed(job, result)));
    monitor.seedDone();
  };
  const underWay = new PQueue({ concurrency: queue.width });
  try {
    await underWay.addAll(
      waitingTasks(db, id).map((task, order) => async () => {
        if (signal.aborted) return;
        await breathe(); // cached replies never wait, and pages must still be served
        await learnFrom(task, order).catch((error) => onFailure(db, id, task, error, monitor));
      }),
    );
    await flagsOf(trialSources(stores), pendingOfRun(db, id, TRIED_AT_ONCE), signal);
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
  const monitor = new Monitor(db, id, claimRun(db, id, changes, retryFailed), () => !!stores.environment.download);
  return work(stores, id, monitor, redisUrl)
    .catch((error) => monitor.stop(error))
    .finally(() => monitor.finish());
}

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue as BullQueue, QueueEvents } from "bullmq";
import PQueue from "p-queue";
import { ModelError } from "../models/model.js";
import { rateLimit } from "./client.js";
import type { ExchangeLog } from "./exchanges.js";
import type { Job } from "./job.js";
import type { Queue } from "./queue.js";
import { type Assignment, connect, type Delivery, type Lookups, QUEUE } from "./redis-link.js";
import { answerLookups } from "./redis-lookups.js";
import type { Result } from "./save.js";
import type { RunSettings } from "./settings.js";

interface Coordinator extends Lookups {
  settings: RunSettings;
  signal: AbortSignal;
}

const QUEUED_AT_ONCE = 64;
const KEEP = { age: 600 };
/** How often a job is looked for. A restart of Redis loses jobs and events, and tells nobody. */
const CHECK_MS = 3000;

/** A worker asks the cache before each request, so holding back a miss keeps all workers within the run's rate. */
const rationed = (log: ExchangeLog, permits: PQueue): ExchangeLog => ({
  record: log.record,
  recall: async (key) => (await log.recall(key)) ?? permits.add(async () => null),
});

/** Hands jobs to workers through BullMQ, and answers their look-ups in the cache, the corpus and the lexicon. */
export async function redisQueue(url: string, { settings, log, library, signal }: Coordinator): Promise<Queue> {
  const sender = await connect(url);
  const listener = await connect(url);
  const queue = new BullQueue<Assignment, Delivery>(QUEUE, { connection: sender });
  const events = new QueueEvents(QUEUE, { connection: sender });
  queue.on("error", () => {});
  events.on("error", () => {});
  await events.waitUntilReady();
  const permits = new PQueue(rateLimit(settings.requestsPerMinute));
  const channel = await answerLookups({ sender, listener }, { library, log: rationed(log, permits) });

  const wakers = new Map<string, AbortController>();
  events.on("completed", ({ jobId }) => wakers.get(jobId)?.abort());
  events.on("failed", ({ jobId }) => wakers.get(jobId)?.abort());

  /** What became of a job. Undefined while it waits or is being worked on. */
  const deliveryOf = async (id: string): Promise<Delivery | undefined> => {
    const state = await queue.getJobState(id);
    if (state === "unknown") return { interrupted: true };
    if (state !== "completed" && state !== "failed") return undefined;
    const finished = await queue.getJob(id);
    if (!finished) return { interrupted: true };
    return state === "completed" ? finished.returnvalue : { error: finished.failedReason, fatal: false };
  };

  const deliver = async (job: Job): Promise<Delivery> => {
    const jobId = randomUUID();
    await queue.add(job.name, { job, channel }, { jobId, removeOnComplete: KEEP, removeOnFail: KEEP });
    try {
      for (;;) {
        signal.throwIfAborted();
        const waker = new AbortController();
        wakers.set(jobId, waker);
        const delivery = await deliveryOf(jobId);
        if (delivery) return delivery;
        await sleep(CHECK_MS, undefined, { signal: waker.signal, ref: false }).catch(() => {});
      }
    } finally {
      wakers.delete(jobId);
    }
  };

  const resultOf = async (job: Job): Promise<Result> => {
    for (;;) {
      const delivery = await deliver(job);
      if ("result" in delivery) return delivery.result;
      if ("error" in delivery) throw new ModelError(delivery.error, delivery.fatal ? "fatal" : "request");
      await sleep(500, undefined, { signal });
    }
  };

  // A command to a Redis that is away waits for its return, but a pause must not.
  const halted = (signal.aborted ? Promise.resolve() : once(signal, "abort")).then(() => Promise.reject(signal.reason));
  halted.catch(() => {});
  return {
    width: settings.concurrency ?? QUEUED_AT_ONCE,
    submit: (job) => Promise.race([resultOf(job), halted]),
    trouble: () =>
      sender.status === "ready" ? undefined : `Redis at ${new URL(url).host} is away. The run waits for it.`,
    async close() {
      permits.clear();
      listener.disconnect();
      await Promise.all([events.close(), queue.close()]);
      sender.disconnect();
    },
  };
}

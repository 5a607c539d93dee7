import { Worker } from "bullmq";
import { messageOf } from "../common/errors.js";
import { ModelError } from "../models/model.js";
import { Client, type Limits, type Models } from "./client.js";
import { perform } from "./job.js";
import { type Assignment, connect, type Delivery, QUEUE } from "./redis-link.js";
import { callLookups, LostCoordinator } from "./redis-lookups.js";

export interface WorkerOptions extends Limits {
  models?: Models;
  /** How long after a worker falls silent its seed goes to another. */
  leaseMs: number;
  say(message: string): void;
}

/** Takes seeds from any coordinator on a Redis server. It opens no workspace and writes nothing. */
export async function startWorker(
  url: string,
  { models, leaseMs, say, concurrency, requestsPerMinute }: WorkerOptions,
): Promise<() => Promise<void>> {
  const sender = await connect(url);
  const listener = await connect(url);
  const coordinatorAt = await callLookups({ sender, listener });
  // Each seed under way makes one request at a time, and gets an equal share of the rate.
  const limits = { concurrency: 1, requestsPerMinute: requestsPerMinute && requestsPerMinute / concurrency };
  const handle = async ({ job, channel }: Assignment): Promise<Delivery> => {
    const { library, log } = coordinatorAt(channel);
    const stop = new AbortController();
    try {
      const client = models && new Client(models, log, limits, stop.signal);
      const result = await perform(job, { models, client, library });
      say(`${job.name} done`);
      return { result };
    } catch (error) {
      say(`${job.name} failed: ${messageOf(error)}`);
      if (error instanceof LostCoordinator) return { interrupted: true };
      return { error: messageOf(error), fatal: error instanceof ModelError && error.severity === "fatal" };
    } finally {
      stop.abort();
    }
  };
  const worker = new Worker<Assignment, Delivery>(QUEUE, ({ data }) => handle(data), {
    connection: sender,
    concurrency,
    lockDuration: leaseMs,
    stalledInterval: leaseMs,
    maxStalledCount: 5,
  });
  worker.on("error", (error) => say(`Redis: ${error.message}`));
  await worker.waitUntilReady();
  return async () => {
    await worker.close(true);
    listener.disconnect();
    sender.disconnect();
  };
}

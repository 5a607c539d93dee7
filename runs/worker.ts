import { randomUUID } from "node:crypto";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { messageOf } from "../common/errors.js";
import { ModelError } from "../models/model.js";
import { Client, type Limits, type Models } from "./client.js";
import { perform } from "./job.js";
import {
  type Assignment,
  connect,
  type Delivery,
  type Desk,
  type DeskAnswer,
  type DeskCall,
  QUEUE,
} from "./redis-link.js";

export interface WorkerOptions extends Limits {
  models?: Models;
  /** How long after a worker falls silent its seed goes to another. */
  leaseMs: number;
  say(message: string): void;
}

const CHECK_MS = 5000;
const MAX_WAIT_MS = 15 * 60_000;

/** Calls on coordinators. A channel that nobody listens on means that the run was halted or its process died. */
async function deskCaller(connection: Redis, listener: Redis): Promise<(channel: string) => Desk> {
  const replyTo = `${QUEUE}:worker:${randomUUID()}`;
  const waiting = new Map<number, (answer: DeskAnswer) => void>();
  let calls = 0;
  listener.on("message", (_, message) => {
    const answer: DeskAnswer = JSON.parse(message);
    waiting.get(answer.id)?.(answer);
  });
  await listener.subscribe(replyTo);

  const call = (channel: string, method: keyof Desk, values: unknown[]): Promise<never> =>
    new Promise((resolve, reject) => {
      const id = ++calls;
      const deadline = Date.now() + MAX_WAIT_MS;
      const settle = ({ value, error }: DeskAnswer): void => {
        clearInterval(watch);
        waiting.delete(id);
        if (error) reject(new Error(error));
        else resolve(value as never);
      };
      const unless = (heard: unknown): void =>
        void (heard || settle({ id, error: "The coordinator is no longer listening." }));
      const lost = (): void => unless(false);
      const watch = setInterval(
        () => connection.pubsub("NUMSUB", channel).then((counts) => unless(counts[1] && Date.now() < deadline), lost),
        CHECK_MS,
      );
      waiting.set(id, settle);
      connection
        .publish(channel, JSON.stringify({ id, replyTo, method, values } satisfies DeskCall))
        .then(unless, lost);
    });
  return (channel) => ({
    sample: (...values) => call(channel, "sample", values),
    separation: (...values) => call(channel, "separation", values),
    collocates: (...values) => call(channel, "collocates", values),
    seedsOf: (...values) => call(channel, "seedsOf", values),
    seedsDefinedBy: (...values) => call(channel, "seedsDefinedBy", values),
    recall: (...values) => call(channel, "recall", values),
    record: (...values) => call(channel, "record", values),
  });
}

/** Takes seeds from any coordinator on a Redis server. It opens no workspace and writes nothing. */
export async function startWorker(
  url: string,
  { models, leaseMs, say, concurrency, requestsPerMinute }: WorkerOptions,
): Promise<() => Promise<void>> {
  const connection = await connect(url);
  const listener = await connect(url);
  const deskAt = await deskCaller(connection, listener);
  // Each seed under way makes one request at a time, and gets an equal share of the rate.
  const limits = { concurrency: 1, requestsPerMinute: requestsPerMinute && requestsPerMinute / concurrency };
  const handle = async ({ job, desk: channel }: Assignment): Promise<Delivery> => {
    const desk = deskAt(channel);
    const stop = new AbortController();
    try {
      const result = await perform(job, {
        models,
        client: models && new Client(models, desk, limits, stop.signal),
        library: desk,
      });
      say(`${job.name} done`);
      return { result };
    } catch (error) {
      say(`${job.name} failed: ${messageOf(error)}`);
      return { error: messageOf(error), fatal: error instanceof ModelError && error.severity === "fatal" };
    } finally {
      stop.abort();
    }
  };
  const worker = new Worker<Assignment, Delivery>(QUEUE, ({ data }) => handle(data), {
    connection,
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
    connection.disconnect();
  };
}

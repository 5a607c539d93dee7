import { randomUUID } from "node:crypto";
import { Queue as BullQueue, QueueEvents } from "bullmq";
import PQueue from "p-queue";
import { messageOf } from "../common/errors.js";
import type { Library } from "../learning/types.js";
import { ModelError } from "../models/model.js";
import { rateLimit } from "./client.js";
import type { ExchangeLog } from "./exchanges.js";
import type { Queue } from "./execute.js";
import {
  type Assignment,
  connect,
  type Delivery,
  type Desk,
  type DeskAnswer,
  type DeskCall,
  QUEUE,
} from "./redis-link.js";
import type { RunSettings } from "./settings.js";

interface Coordinator {
  settings: RunSettings;
  log: ExchangeLog;
  library: Library;
  stop: AbortController;
}

const QUEUED_AT_ONCE = 64;
const KEEP_SECONDS = 600;

/** Hands jobs to workers through BullMQ, and answers their look-ups in the cache, the corpus and the lexicon. */
export async function redisQueue(url: string, { settings, log, library, stop }: Coordinator): Promise<Queue> {
  const connection = await connect(url);
  const listener = await connect(url);
  const queue = new BullQueue<Assignment, Delivery>(QUEUE, { connection });
  const events = new QueueEvents(QUEUE, { connection });
  for (const emitter of [queue, events]) emitter.setMaxListeners(0);
  queue.on("error", () => {});
  events.on("error", () => {});
  await events.waitUntilReady();

  // A worker asks the cache before each request, so holding back a miss keeps all workers within the run's rate.
  const permits = new PQueue(rateLimit(settings.requestsPerMinute));
  const desk: Desk = {
    ...library,
    record: log.record,
    recall: async (key) => (await log.recall(key)) ?? permits.add(async () => null),
  };
  const channel = `${QUEUE}:desk:${randomUUID()}`;
  const answer = async (message: string): Promise<void> => {
    const { id, replyTo, method, values }: DeskCall = JSON.parse(message);
    const reply: DeskAnswer = await (desk[method] as (...values: unknown[]) => Promise<unknown>)(...values).then(
      (value) => ({ id, value }),
      (error) => ({ id, error: messageOf(error) }),
    );
    await connection.publish(replyTo, JSON.stringify(reply));
  };
  listener.on("message", (_, message) => answer(message).catch((error) => stop.abort(error)));
  await listener.subscribe(channel);

  const halted = new Promise<never>((_, reject) =>
    stop.signal.addEventListener("abort", () => reject(stop.signal.reason)),
  );
  halted.catch(() => {});
  const deliver = async (assignment: Assignment): Promise<Delivery> => {
    const keep = { age: KEEP_SECONDS };
    const added = await queue.add(assignment.job.name, assignment, { removeOnComplete: keep, removeOnFail: keep });
    return added.waitUntilFinished(events);
  };
  return {
    width: settings.concurrency ?? QUEUED_AT_ONCE,
    async submit(job) {
      const delivery = await Promise.race([deliver({ job, desk: channel }), halted]);
      if ("result" in delivery) return delivery.result;
      throw new ModelError(delivery.error, delivery.fatal ? "fatal" : "request");
    },
    async close() {
      permits.clear();
      listener.disconnect();
      await Promise.all([events.close(), queue.close()]);
      connection.disconnect();
    },
  };
}

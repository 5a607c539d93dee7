import { randomUUID } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import type { Redis } from "ioredis";
import { messageOf } from "../common/errors.js";
import { type LookupAnswer, type LookupCall, type Lookups, QUEUE } from "./redis-link.js";

/** A connection that has subscribed can send nothing, so each side has two. */
export interface Connections {
  sender: Redis;
  listener: Redis;
}

/** The run was halted, its process died, or Redis went away. */
export class LostCoordinator extends Error {
  constructor() {
    super("The coordinator is no longer listening.");
  }
}

const CHECK_MS = 5000;
const MAX_WAIT_MS = 15 * 60_000;

async function answerTo({ id, service, method, values }: LookupCall, lookups: Lookups): Promise<LookupAnswer> {
  try {
    const target = lookups[service];
    return { id, value: await Reflect.apply(Reflect.get(target, method), target, values) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

/** The coordinator's side. Returns the channel that workers call on. */
export async function answerLookups({ sender, listener }: Connections, lookups: Lookups): Promise<string> {
  const channel = `${QUEUE}:coordinator:${randomUUID()}`;
  const answer = async (message: Buffer): Promise<void> => {
    const call: LookupCall = deserialize(message);
    await sender.publish(call.replyTo, serialize(await answerTo(call, lookups)));
  };
  // A worker notices for itself that an answer is lost.
  listener.on("messageBuffer", (_, message) => answer(message).catch(() => {}));
  await listener.subscribe(channel);
  return channel;
}

/** An object whose every method is a call on the coordinator. */
const remote = <Service extends object>(call: (method: string, values: unknown[]) => Promise<unknown>): Service =>
  new Proxy({} as Service, {
    // With a `then`, the object would be taken for a promise.
    get: (_, method) =>
      typeof method === "string" && method !== "then" ? (...values: unknown[]) => call(method, values) : undefined,
  });

/** The worker's side. Returns the way to reach the coordinator that listens on a channel. */
export async function callLookups({ sender, listener }: Connections): Promise<(channel: string) => Lookups> {
  const replyTo = `${QUEUE}:worker:${randomUUID()}`;
  const waiting = new Map<number, { settle(answer: LookupAnswer): void; giveUp(): void }>();
  let calls = 0;
  listener.on("messageBuffer", (_, message) => {
    const answer: LookupAnswer = deserialize(message);
    waiting.get(answer.id)?.settle(answer);
  });
  // Redis keeps no message for a listener that is away.
  listener.on("reconnecting", () => {
    for (const { giveUp } of waiting.values()) giveUp();
  });
  await listener.subscribe(replyTo);

  const call = (channel: string, service: keyof Lookups, method: string, values: unknown[]): Promise<unknown> => {
    const id = ++calls;
    const deadline = Date.now() + MAX_WAIT_MS;
    let watch: NodeJS.Timeout | undefined;
    const answered = new Promise((resolve, reject) => {
      const giveUp = (): void => reject(new LostCoordinator());
      const settle = ({ value, error }: LookupAnswer): void => (error ? reject(new Error(error)) : resolve(value));
      const expectListeners = (count: unknown): void => {
        if (!count || Date.now() > deadline) giveUp();
      };
      if (listener.status !== "ready") return giveUp();
      waiting.set(id, { settle, giveUp });
      watch = setInterval(
        () => sender.pubsub("NUMSUB", channel).then(([, count]) => expectListeners(count), giveUp),
        CHECK_MS,
      );
      const message: LookupCall = { id, replyTo, service, method, values };
      sender.publish(channel, serialize(message)).then(expectListeners, giveUp);
    });
    return answered.finally(() => {
      clearInterval(watch);
      waiting.delete(id);
    });
  };
  return (channel) => ({
    library: remote((method, values) => call(channel, "library", method, values)),
    log: remote((method, values) => call(channel, "log", method, values)),
  });
}

import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import pRetry from "p-retry";
import { digest } from "../common/collections.js";
import { type Model, ModelError, type Reply, type Request, type Step } from "../models/model.js";
import type { Ask } from "../models/read.js";
import type { Exchange, ExchangeLog } from "./exchanges.js";
import { Pace } from "./pace.js";

export type Models = Record<Step, Model>;

export interface Limits {
  /** Requests in flight at once. */
  concurrency: number;
  requestsPerMinute?: number;
}

const RETRIES = 7;
const UNREACHABLE_RETRIES = 3;
const MAX_WAIT_MS = 30_000;
/** So many different requests timing out, with no reply between, mean that the timeout is too short for this model. */
const TIMEOUTS_IN_A_ROW = 4;

/** Spaces requests evenly, since services count them over much less than a minute. */
export const rateLimit = (perMinute?: number): { interval?: number; intervalCap?: number } =>
  perMinute ? { interval: Math.ceil(60_000 / perMinute), intervalCap: 1 } : {};

/** Puts the cache, the limits, capped retries and the log between learning and its models. */
export class Client {
  private readonly queue: PQueue;
  private readonly inFlight = new Map<string, Promise<Reply>>();
  private readonly pace = new Pace();
  private readonly timedOut = new Set<Request>();

  constructor(
    private readonly models: Models,
    private readonly log: ExchangeLog,
    { concurrency, requestsPerMinute }: Limits,
    private readonly signal?: AbortSignal,
  ) {
    this.queue = new PQueue({ concurrency, ...rateLimit(requestsPerMinute) });
    // Every waiting request listens to the signal.
    if (signal) setMaxListeners(0, signal);
  }

  /** Tasks with a lower `order` go first, so that seeds finish one after another and review can begin. */
  askFor(task: string, order = 0): Ask {
    return async (request) => {
      this.signal?.throwIfAborted();
      const model = this.models[request.step];
      const key = digest([model.identity, request]);
      const entry = { task, step: request.step, model: model.name, messages: request.messages };
      const known = (await this.log.recall(key)) ?? (this.inFlight.has(key) ? await this.inFlight.get(key) : undefined);
      if (known) {
        await this.log.record({ ...entry, key, cached: true, ms: 0, reply: known });
        return { ...known, cached: true };
      }
      const send = () => this.pace.keep(() => this.once(model, request, { ...entry, key }), this.signal);
      const reply = this.withRetries(request, () => this.enqueue(send, order));
      this.inFlight.set(key, reply);
      return reply.finally(() => this.inFlight.delete(key));
    };
  }

  private enqueue(work: () => Promise<Reply>, order: number): Promise<Reply> {
    return this.queue.add(work, { priority: -order, signal: this.signal });
  }

  private async once(model: Model, request: Request, entry: Omit<Exchange, "cached" | "ms" | "reply">): Promise<Reply> {
    await model.prepare(this.signal);
    const started = performance.now();
    const record = (reply: Exchange["reply"], key: string | null): Promise<void> =>
      this.log.record({ ...entry, key, cached: false, ms: Math.round(performance.now() - started), reply });
    try {
      const reply = await model.ask(request, this.signal);
      this.timedOut.clear();
      // An empty or refused reply is not worth keeping: a later run should ask again.
      await record(reply, reply.finish !== "refused" && reply.text.trim() ? entry.key : null);
      return reply;
    } catch (error) {
      if (error instanceof ModelError) await record({ error: error.message }, null);
      throw error;
    }
  }

  private withRetries(request: Request, attempt: () => Promise<Reply>): Promise<Reply> {
    return pRetry(attempt, {
      retries: RETRIES,
      minTimeout: 200,
      maxTimeout: MAX_WAIT_MS,
      randomize: true,
      signal: this.signal,
      onFailedAttempt: async ({ error, attemptNumber, retriesLeft }) => {
        if (!(error instanceof ModelError) || error.severity !== "transient") throw error;
        const isGone = error.holdUp === "unreachable" && attemptNumber > UNREACHABLE_RETRIES;
        const isTooSlow = error.holdUp === "timeout" && this.timedOut.add(request).size >= TIMEOUTS_IN_A_ROW;
        if (isGone || isTooSlow) throw new ModelError(error.message, "fatal");
        if (retriesLeft && error.waitMs > 0)
          await sleep(Math.min(error.waitMs, MAX_WAIT_MS), undefined, { signal: this.signal });
      },
    });
  }
}

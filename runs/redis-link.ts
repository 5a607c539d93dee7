import { Redis } from "ioredis";
import { UserError } from "../common/errors.js";
import type { ExchangeLog } from "./exchanges.js";
import type { Job } from "./job.js";
import type { Result } from "./save.js";
import type { SharedLibrary } from "./task-library.js";

/** The name carries the version of the messages below, so that unlike versions never take each other's jobs. */
export const QUEUE = "lexwright-seeds-v3";

/** What a worker may ask of its coordinator, since they share no disk. Every method returns a promise. */
export interface Lookups {
  library: SharedLibrary;
  log: ExchangeLog;
}

export interface Assignment {
  job: Job;
  /** The channel that the coordinator listens on for as long as it wants the result. */
  channel: string;
}

/** "interrupted" means that the worker lost touch with the coordinator, which says nothing about the seed. */
export type Delivery = { result: Result } | { error: string; fatal: boolean } | { interrupted: true };

/** Calls and answers travel in V8's format, which keeps `undefined`, maps and typed arrays. */
export interface LookupCall {
  id: number;
  replyTo: string;
  service: keyof Lookups;
  method: string;
  values: unknown[];
}

export interface LookupAnswer {
  id: number;
  value?: unknown;
  error?: string;
}

/** Fails at once if the server is not there. After that it reconnects by itself. */
export async function connect(url: string): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    throw new UserError("The Redis URL should look like redis://host:6379.");
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: Error | undefined;
  redis.on("error", (error: Error) => {
    cause = error;
  });
  try {
    await redis.connect();
    return redis;
  } catch {
    redis.disconnect();
    throw new UserError(
      `Cannot use Redis at ${new URL(url).host}: ${cause?.message}. Check the URL and that the server runs.`,
    );
  }
}

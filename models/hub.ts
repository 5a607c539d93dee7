import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry, { AbortError } from "p-retry";
import { duration } from "../common/wording.js";
import { retryAfterMs } from "./retry-after.js";

export type DownloadProgress = (bytes: number, total: number) => void;

/** Where models are kept, and how they are fetched. */
export interface ModelStore {
  directory: string;
  /** Hugging Face, or a mirror of it. */
  hub: string;
  token?: string;
  progress: DownloadProgress;
  /** How often a request that fails is sent again. */
  retries?: number;
  /** Tells the user what a download is about to do, or why it waits. */
  say?(message: string): void;
}

export interface HubFile {
  repository: string;
  /** A commit. */
  revision: string;
  path: string;
}

export interface PinnedFile extends HubFile {
  sha256: string;
}

/** From `start` up to, but without, `end`. */
export type ByteRange = [start: number, end: number];

/** The hub counts requests in windows of five minutes. */
const WINDOW_MS = 300_000;
const UNSTATED_WAIT_MS = 60_000;
const MAX_WAITS = 10;
const RETRIES = 3;

class HubRefusal extends Error {
  constructor(
    url: string,
    readonly status: number,
  ) {
    const remedy = [401, 403, 429].includes(status) ? " (check HF_TOKEN)" : "";
    super(`${url} answered ${status}${remedy}`);
  }
}

/** The hub gives the seconds left in its window as `RateLimit: "resolvers";r=0;t=213`. */
function waitAskedBy(headers: Headers): number {
  const seconds = Number(/;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1]);
  return Math.min(WINDOW_MS, seconds * 1000 || retryAfterMs(headers) || UNSTATED_WAIT_MS);
}

async function fetchWithinLimit(url: string, store: ModelStore, range?: ByteRange, signal?: AbortSignal) {
  const headers = new Headers();
  if (store.token) headers.set("authorization", `Bearer ${store.token}`);
  if (range) headers.set("range", `bytes=${range[0]}-${range[1] - 1}`);
  for (let waits = 0; ; waits++) {
    const response = await fetch(url, { headers, signal });
    if (response.status !== 429 || waits === MAX_WAITS) return response;
    await response.body?.cancel();
    const wait = waitAskedBy(response.headers);
    const remedy = store.token ? "" : " Setting HF_TOKEN raises the limit.";
    store.say?.(`The hub limits requests, so the download waits ${duration(wait / 1000)}.${remedy}`);
    await sleep(wait, undefined, { signal });
  }
}

/** Some bytes of a file, with the size of the whole and a tag that changes when the file does. */
export interface Piece {
  bytes: ArrayBuffer;
  size: number;
  version: string;
}

async function pieceOf(response: Response): Promise<Piece> {
  const [bytes, { headers }] = [await response.arrayBuffer(), response];
  const size = Number(headers.get("content-range")?.split("/")[1] ?? bytes.byteLength);
  return { bytes, size, version: headers.get("etag") ?? "" };
}

export function fetchPiece(file: HubFile, store: ModelStore, range?: ByteRange, signal?: AbortSignal): Promise<Piece> {
  const url = `${store.hub}/${file.repository}/resolve/${file.revision}/${file.path}`;
  const attempt = async (): Promise<Piece> => {
    const response = await fetchWithinLimit(url, store, range, signal);
    if (response.status === (range ? 206 : 200)) return pieceOf(response);
    await response.body?.cancel();
    const refusal = new HubRefusal(url, response.status);
    throw response.status >= 500 ? refusal : new AbortError(refusal);
  };
  // `fetch` says only "fetch failed" or "terminated", and keeps the reason in `cause`.
  const withReason = (error: unknown): never => {
    if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
    throw new Error(`the connection to ${new URL(url).host} failed (${error.cause.message || error.message})`);
  };
  return pRetry(() => attempt().catch(withReason), { retries: store.retries ?? RETRIES, signal });
}

/**
 * A file, or part of one, that the caller will check against a hash. Some mirrors hold only the main branch, so that
 * stands in for a commit that is missing.
 */
export async function fetchFromHub(
  file: HubFile,
  store: ModelStore,
  range?: ByteRange,
  signal?: AbortSignal,
): Promise<ArrayBuffer> {
  try {
    return (await fetchPiece(file, store, range, signal)).bytes;
  } catch (error) {
    if (!(error instanceof HubRefusal && error.status === 404)) throw error;
    return (await fetchPiece({ ...file, revision: "main" }, store, range, signal)).bytes;
  }
}

export function checkHash(name: string, found: string, expected: string): void {
  if (found !== expected)
    throw new Error(`${name} is damaged or has changed: its SHA-256 is ${found}, not ${expected}`);
}

/** The bytes of a file that fits in memory. Nothing is written to disk. */
export async function fetchPinnedFile(file: PinnedFile, store: ModelStore, signal?: AbortSignal): Promise<Buffer> {
  const bytes = Buffer.from(await fetchFromHub(file, store, undefined, signal));
  checkHash(`${file.repository}/${file.path}`, createHash("sha256").update(bytes).digest("hex"), file.sha256);
  return bytes;
}

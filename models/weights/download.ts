import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, rename } from "node:fs/promises";
import { dirname } from "node:path";
import pRetry, { AbortError } from "p-retry";
import lockfile from "proper-lockfile";
import { ggufHeader, type TensorInfo, tensorBytes } from "./gguf.js";
import { type Config, metadataOf, reorderRows, type Tokenizer, tensorOf } from "./layout.js";
import { quantize, widen } from "./quantize.js";

export type DownloadProgress = (bytes: number, total: number) => void;

interface RemoteTensor extends TensorInfo {
  url: string;
  start: number;
  end: number;
}

/** A piece is a whole number of blocks, and larger than any tensor whose rows are reordered. */
const PIECE_BYTES = 64 * 2 ** 20;
const PIECE_TIMEOUT_MS = 10 * 60_000;

function fetchBytes(url: string, range?: [number, number]): Promise<ArrayBuffer> {
  return pRetry(
    async () => {
      const headers = range && { range: `bytes=${range[0]}-${range[1] - 1}` };
      const response = await fetch(url, { headers, signal: AbortSignal.timeout(PIECE_TIMEOUT_MS) });
      if (response.status === (range ? 206 : 200)) return response.arrayBuffer();
      await response.body?.cancel();
      const problem = `${url} answered ${response.status}`;
      throw response.status === 429 || response.status >= 500 ? new Error(problem) : new AbortError(problem);
    },
    { retries: 3 },
  );
}

const fetchText = async (url: string, range?: [number, number]): Promise<string> =>
  new TextDecoder().decode(await fetchBytes(url, range));

/** A safetensors file opens with the length of a JSON table, and the table's offsets count from its own end. */
async function listTensors(url: string): Promise<RemoteTensor[]> {
  const data = 8 + Number(new BigUint64Array(await fetchBytes(url, [0, 8]))[0]);
  const table: Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }> = JSON.parse(
    await fetchText(url, [8, data]),
  );
  return Object.entries(table)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, { dtype, shape, data_offsets }]) => {
      if (dtype !== "BF16") throw new Error(`the tensor ${name} is ${dtype}, not BF16`);
      return { ...tensorOf(name, shape), url, start: data + data_offsets[0], end: data + data_offsets[1] };
    });
}

async function convert(tensor: RemoteTensor, config: Config, advance: (bytes: number) => void): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for (let at = tensor.start; at < tensor.end; at += PIECE_BYTES) {
    const bytes = await fetchBytes(tensor.url, [at, Math.min(tensor.end, at + PIECE_BYTES)]);
    const weights = widen(reorderRows(new Uint16Array(bytes), tensor, config));
    pieces.push(tensor.type === "f32" ? Buffer.from(weights.buffer) : quantize(weights, tensor.type));
    advance(bytes.byteLength);
  }
  return Buffer.concat(pieces, tensorBytes(tensor));
}

export interface WeightsSource {
  /** The address of the repository's files, ending in a slash. */
  base: string;
  shards: string[];
  chatTemplate: string;
}

async function build({ base, shards, chatTemplate }: WeightsSource, target: string, progress: DownloadProgress) {
  const config: Config = JSON.parse(await fetchText(`${base}config.json`));
  const tokenizer: Tokenizer = JSON.parse(await fetchText(`${base}tokenizer.json`));
  const tensors = (await Promise.all(shards.map((shard) => listTensors(base + shard)))).flat();
  const header = ggufHeader(metadataOf(config, tokenizer, chatTemplate), tensors);
  const partial = `${target}.${createHash("sha256").update(header).digest("hex").slice(0, 12)}.part`;
  const total = tensors.reduce((sum, { start, end }) => sum + end - start, 0);
  let fetched = 0;
  const advance = (bytes: number): void => {
    fetched += bytes;
    progress(fetched, total);
  };
  const file = await open(partial, "a");
  try {
    const { size } = await file.stat();
    let written = 0;
    // What an interrupted download left is kept: only the bytes past its end are appended.
    const append = (bytes: Buffer): Promise<void> => file.appendFile(bytes.subarray(Math.max(0, size - written)));
    await append(header);
    written = header.length;
    for (const tensor of tensors) {
      if (written + tensorBytes(tensor) <= size) advance(tensor.end - tensor.start);
      else await append(await convert(tensor, config, advance));
      written += tensorBytes(tensor);
    }
    await file.sync();
  } finally {
    await file.close();
  }
  await rename(partial, target);
}

/** Streams a publisher's safetensors weights into a quantized GGUF file, unless the file is already there. */
export async function downloadWeights(source: WeightsSource, target: string, progress: DownloadProgress) {
  if (existsSync(target)) return;
  await mkdir(dirname(target), { recursive: true });
  const release = await lockfile.lock(target, {
    realpath: false,
    stale: 30_000,
    retries: { retries: 7200, factor: 1, minTimeout: 1000 },
  });
  try {
    if (!existsSync(target)) await build(source, target, progress);
  } finally {
    await release();
  }
}

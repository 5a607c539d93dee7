import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { sum } from "../../common/collections.js";
import { whenLetGo } from "../../storage/files.js";
import { underLock } from "../../storage/lock.js";
import { type CatalogueModel, chatTemplateOf } from "../catalogue.js";
import { type ByteRange, checkHash, fetchFromHub, fetchPinnedFile, type ModelStore } from "../hub.js";
import { ggufHeader, type TensorInfo, tensorBytes } from "./gguf.js";
import { type Config, metadataOf, reorderRows, type Tokenizer, tensorOf } from "./layout.js";
import { quantize, widen } from "./quantize.js";

type ReadRange = (range: ByteRange) => Promise<ArrayBuffer>;

interface RemoteTensor extends TensorInfo {
  read: ReadRange;
  start: number;
  end: number;
}

/** A piece is a whole number of blocks, and larger than any tensor whose rows are reordered. */
const PIECE_BYTES = 64 * 2 ** 20;

/** A safetensors file opens with the length of a JSON table, and the table's offsets count from its own end. */
async function listTensors(read: ReadRange): Promise<RemoteTensor[]> {
  const data = 8 + Number(new BigUint64Array(await read([0, 8]))[0]);
  const table: Record<string, { dtype: string; shape: number[]; data_offsets: ByteRange }> = JSON.parse(
    new TextDecoder().decode(await read([8, data])),
  );
  return Object.entries(table)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, { dtype, shape, data_offsets }]) => {
      if (dtype !== "BF16") throw new Error(`the tensor ${name} is ${dtype}, not BF16`);
      return { ...tensorOf(name, shape), read, start: data + data_offsets[0], end: data + data_offsets[1] };
    });
}

async function convert(tensor: RemoteTensor, config: Config, advance: (bytes: number) => void): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for (let at = tensor.start; at < tensor.end; at += PIECE_BYTES) {
    const bytes = await tensor.read([at, Math.min(tensor.end, at + PIECE_BYTES)]);
    const weights = widen(reorderRows(new Uint16Array(bytes), tensor, config));
    pieces.push(tensor.type === "f32" ? Buffer.from(weights.buffer) : quantize(weights, tensor.type));
    advance(bytes.byteLength);
  }
  return Buffer.concat(pieces, tensorBytes(tensor));
}

/** All that is known before the first weight is fetched. */
interface Plan {
  config: Config;
  header: Buffer;
  tensors: RemoteTensor[];
}

async function planOf(model: CatalogueModel, store: ModelStore, signal?: AbortSignal): Promise<Plan> {
  const { repository, revision } = model;
  const json = async (path: string, sha256: string) =>
    JSON.parse(String(await fetchPinnedFile({ repository, revision, path, sha256 }, store, signal)));
  const config: Config = await json("config.json", model.configSha256);
  const tokenizer: Tokenizer = await json("tokenizer.json", model.tokenizerSha256);
  const tensors: RemoteTensor[] = [];
  for (const path of model.shards)
    tensors.push(...(await listTensors((range) => fetchFromHub({ repository, revision, path }, store, range, signal))));
  return { config, tensors, header: ggufHeader(metadataOf(config, tokenizer, chatTemplateOf(model)), tensors) };
}

/** What an interrupted download left in the file is kept: only the bytes past its end are appended. */
async function complete(path: string, { config, header, tensors }: Plan, store: ModelStore): Promise<void> {
  const total = sum(tensors.map(({ start, end }) => end - start));
  let fetched = 0;
  const advance = (bytes: number): void => {
    fetched += bytes;
    store.progress(fetched, total);
  };
  const file = await open(path, "a");
  try {
    const { size } = await file.stat();
    let written = 0;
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
}

/** A file with the wrong hash is removed, since going on from it could never mend it. */
async function verify(path: string, name: string, expected: string): Promise<void> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  const found = hash.digest("hex");
  if (found !== expected) await rm(path);
  checkHash(name, found, expected);
}

/** Streams a publisher's safetensors weights into a quantized GGUF file, unless the file is already there. */
export async function downloadWeights(
  model: CatalogueModel,
  target: string,
  store: ModelStore,
  signal?: AbortSignal,
): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await underLock(target, { patienceMs: Number.POSITIVE_INFINITY, signal }, async () => {
    if (existsSync(target)) return;
    const plan = await planOf(model, store, signal);
    const partial = `${target}.${createHash("sha256").update(plan.header).digest("hex").slice(0, 12)}.part`;
    await complete(partial, plan, store);
    if (model.builtSha256) await verify(partial, basename(target), model.builtSha256);
    await whenLetGo(() => rename(partial, target));
  });
}

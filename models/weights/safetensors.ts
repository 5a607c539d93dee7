// Small models of BERT's kind, which are fetched whole into memory.
import { fetchPinnedFile, type ModelStore } from "../hub.js";

export interface Tensor {
  name: string;
  shape: number[];
  values: Float32Array;
}

export interface BertSource {
  repository: string;
  revision: string;
  hashes: Record<"config.json" | "vocab.txt" | "model.safetensors", string>;
}

type Table = Record<string, { dtype?: string; shape: number[]; data_offsets: [number, number] }>;

/** The 32-bit tensors of a safetensors file. */
export function tensorsIn(file: Buffer): Tensor[] {
  const start = 8 + Number(file.readBigUInt64LE());
  const table: Table = JSON.parse(file.toString("utf8", 8, start));
  return Object.entries(table)
    .filter(([, { dtype }]) => dtype === "F32")
    .map(([name, { shape, data_offsets: offsets }]) => {
      const bytes = new Uint8Array(file.subarray(start + offsets[0], start + offsets[1]));
      return { name, shape, values: new Float32Array(bytes.buffer) };
    });
}

export async function fetchBert<Config>(
  { hashes, ...source }: BertSource,
  store: ModelStore,
): Promise<{ config: Config; vocabulary: string[]; tensors: Tensor[] }> {
  const fetchFile = (path: keyof typeof hashes): Promise<Buffer> =>
    fetchPinnedFile({ ...source, path, sha256: hashes[path] }, store);
  return {
    config: JSON.parse(String(await fetchFile("config.json"))),
    vocabulary: String(await fetchFile("vocab.txt"))
      .trimEnd()
      .split("\n"),
    tensors: tensorsIn(await fetchFile("model.safetensors")),
  };
}

import { BLOCK, BLOCK_BYTES, type Quantization } from "./quantize.js";

export type Value = string | boolean | { u32: number } | { f32: number } | { strings: string[] } | { i32s: number[] };

export interface TensorInfo {
  name: string;
  /** Outermost dimension first, as in safetensors. GGUF lists them the other way round. */
  shape: number[];
  type: Quantization | "f32";
}

const ALIGNMENT = 32;
const TENSOR_TYPES = { f32: 0, q4_0: 2, q8_0: 8 };
const TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };

const u32 = (n: number): Buffer => Buffer.from(Uint32Array.of(n).buffer);
const u64 = (n: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(n)).buffer);
const text = (s: string): Buffer => Buffer.concat([u64(Buffer.byteLength(s)), Buffer.from(s)]);
const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function encode(value: Value): Buffer[] {
  if (typeof value === "string") return [u32(TYPES.string), text(value)];
  if (typeof value === "boolean") return [u32(TYPES.bool), Buffer.of(Number(value))];
  if ("u32" in value) return [u32(TYPES.u32), u32(value.u32)];
  if ("f32" in value) return [u32(TYPES.f32), Buffer.from(Float32Array.of(value.f32).buffer)];
  if ("strings" in value)
    return [u32(TYPES.array), u32(TYPES.string), u64(value.strings.length), Buffer.concat(value.strings.map(text))];
  return [u32(TYPES.array), u32(TYPES.i32), u64(value.i32s.length), Buffer.from(Int32Array.from(value.i32s).buffer)];
}

/** The room that a tensor takes in the file, padding included. */
export function tensorBytes({ shape, type }: TensorInfo): number {
  const count = shape.reduce((product, size) => product * size, 1);
  return aligned(type === "f32" ? count * 4 : (count / BLOCK) * BLOCK_BYTES[type]);
}

/** All of a GGUF version 3 file that comes before the tensors' data. */
export function ggufHeader(metadata: Record<string, Value>, tensors: TensorInfo[]): Buffer {
  const parts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(Object.keys(metadata).length)];
  for (const [key, value] of Object.entries(metadata)) parts.push(text(key), ...encode(value));
  let offset = 0;
  for (const tensor of tensors) {
    parts.push(text(tensor.name), u32(tensor.shape.length), ...tensor.shape.toReversed().map(u64));
    parts.push(u32(TENSOR_TYPES[tensor.type]), u64(offset));
    offset += tensorBytes(tensor);
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header], aligned(header.length));
}

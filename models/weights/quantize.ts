/** The two block formats of ggml that Lexwright writes. Both hold 32 weights behind one half-precision scale. */
export type Quantization = "q4_0" | "q8_0";

export const BLOCK = 32;
export const BLOCK_BYTES: Record<Quantization, number> = { q4_0: 18, q8_0: 34 };

const asFloat = new Float32Array(1);
const asBits = new Uint32Array(asFloat.buffer);

/** IEEE half precision, rounded to nearest. Node 20 has no Float16Array. */
export function halfBits(value: number): number {
  asFloat[0] = Math.abs(value);
  const sign = value < 0 ? 0x8000 : 0;
  if (asFloat[0] < 2 ** -14) return sign | Math.round(asFloat[0] * 2 ** 24);
  return sign | ((((asBits[0] ?? 0) + 0x1000) >>> 13) - (112 << 10));
}

/** A bfloat16 is the upper half of a float32. */
export function widen(weights: Uint16Array): Float32Array {
  const bits = new Uint32Array(weights.length);
  for (let i = 0; i < weights.length; i++) bits[i] = (weights[i] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}

function peakOf(weights: Float32Array, start: number): number {
  let peak = 0;
  for (let i = start; i < start + BLOCK; i++) {
    const weight = weights[i] ?? 0;
    if (Math.abs(weight) > Math.abs(peak)) peak = weight;
  }
  return peak;
}

const nibble = (scaled: number): number => Math.min(15, Math.max(0, (scaled + 8.5) | 0));

/** Rounds to the levels -8 to 7, then refits the scale to the chosen levels by least squares. */
function writeFourBits(weights: Float32Array, start: number, out: Buffer, at: number): void {
  const peak = peakOf(weights, start);
  const inverse = peak === 0 ? 0 : -8 / peak;
  let product = 0;
  let norm = 0;
  for (let i = 0; i < 16; i++) {
    const first = weights[start + i] ?? 0;
    const second = weights[start + 16 + i] ?? 0;
    const low = nibble(first * inverse);
    const high = nibble(second * inverse);
    out[at + 2 + i] = low | (high << 4);
    product += first * (low - 8) + second * (high - 8);
    norm += (low - 8) * (low - 8) + (high - 8) * (high - 8);
  }
  out.writeUInt16LE(halfBits(norm === 0 ? 0 : product / norm), at);
}

function writeEightBits(weights: Float32Array, start: number, out: Buffer, at: number): void {
  const scale = Math.abs(peakOf(weights, start)) / 127;
  out.writeUInt16LE(halfBits(scale), at);
  for (let i = 0; i < BLOCK; i++) out[at + 2 + i] = scale === 0 ? 0 : Math.round((weights[start + i] ?? 0) / scale);
}

export function quantize(weights: Float32Array, type: Quantization): Buffer {
  const size = BLOCK_BYTES[type];
  const out = Buffer.alloc((weights.length / BLOCK) * size);
  const write = type === "q4_0" ? writeFourBits : writeEightBits;
  for (let block = 0; block * BLOCK < weights.length; block++) write(weights, block * BLOCK, out, block * size);
  return out;
}

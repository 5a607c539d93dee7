// The network's inner loops, as WebAssembly's vector instructions. They are about ten times as fast as JavaScript's.
import { lazyPackage } from "../../common/packages.js";

const watr = lazyPackage<typeof import("watr/compile")>("watr/compile");

/** Weights and inputs are 16-bit numbers in units of 1 / SCALE, so their sums are in units of 1 / SCALE². */
export const SCALE = 2048;
/** `multiply` works out this many outputs at once, four to a vector. */
export const BLOCK = 32;

const VECTORS = Array.from({ length: BLOCK / 4 }, (_, index) => index);
const each = (line: (vector: number) => string): string => VECTORS.map(line).join("\n");
const advance = (pointer: string, bytes: number): string =>
  `(local.set ${pointer} (i32.add (local.get ${pointer}) (i32.const ${bytes})))`;
const all = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;

/** For each block of outputs and each pair of inputs, the weights hold every output's two weights side by side. */
const MULTIPLY = `
(func (export "multiply") (param $weights i32) (param $inputs i32) (param $width i32) (param $bias i32) (param $sums i32) (param $blocks i32)
  (local $at i32) (local $end i32) (local $pair v128) ${each((n) => `(local $sum${n} v128)`)}
  (local.set $end (i32.add (local.get $inputs) (i32.shl (local.get $width) (i32.const 1))))
  (loop $block
    ${each((n) => `(local.set $sum${n} (v128.load offset=${16 * n} (local.get $bias)))`)}
    (local.set $at (local.get $inputs))
    (loop $input
      (local.set $pair (v128.load32_splat (local.get $at)))
      ${each(
        (n) => `(local.set $sum${n} (i32x4.add (local.get $sum${n})
          (i32x4.dot_i16x8_s (local.get $pair) (v128.load offset=${16 * n} (local.get $weights)))))`,
      )}
      ${advance("$weights", 4 * BLOCK)} ${advance("$at", 4)}
      (br_if $input (i32.lt_u (local.get $at) (local.get $end))))
    ${each((n) => `(v128.store offset=${16 * n} (local.get $sums) (local.get $sum${n}))`)}
    ${advance("$bias", 4 * BLOCK)} ${advance("$sums", 4 * BLOCK)} ${advance("$blocks", -1)}
    (br_if $block (local.get $blocks))))`;

/** x (945 + 105 x² + x⁴) / (945 + 420 x² + 15 x⁴), which up to 3.6 is within 0.002 of tanh. */
const tanh = (value: string): string => `
  (block (result v128)
    (local.set $x (f32x4.pmin (f32x4.pmax ${value} ${all(-3.6)}) ${all(3.6)}))
    (local.set $square (f32x4.mul (local.get $x) (local.get $x)))
    (f32x4.div
      (f32x4.mul (local.get $x) (f32x4.add ${all(945)} (f32x4.mul (local.get $square) (f32x4.add ${all(105)} (local.get $square)))))
      (f32x4.add ${all(945)} (f32x4.mul (local.get $square) (f32x4.add ${all(420)} (f32x4.mul ${all(15)} (local.get $square)))))))`;

/** The sums of an LSTM's four gates lie one after another: input, forget, candidate, output. */
const gateSum = (gate: number, factor: number): string => `
  (f32x4.mul ${all(factor / SCALE ** 2)} (f32x4.convert_i32x4_s
    (v128.load (i32.add (local.get $sums) (i32.mul (local.get $width) (i32.const ${4 * gate}))))))`;
const gate = (index: number): string => `(f32x4.add ${all(0.5)} (f32x4.mul ${all(0.5)} ${tanh(gateSum(index, 0.5))}))`;

const UPDATE = `
(func (export "update") (param $sums i32) (param $cells i32) (param $outputs i32) (param $width i32)
  (local $left i32) (local $cell v128) (local $output v128) (local $x v128) (local $square v128)
  (local.set $left (local.get $width))
  (loop $four
    (local.set $cell (f32x4.add (f32x4.mul ${gate(1)} (v128.load (local.get $cells))) (f32x4.mul ${gate(0)} ${tanh(gateSum(2, 1))})))
    (v128.store (local.get $cells) (local.get $cell))
    (local.set $output (i32x4.trunc_sat_f32x4_s (f32x4.mul ${all(SCALE)} (f32x4.mul ${gate(3)} ${tanh("(local.get $cell)")}))))
    (i64.store (local.get $outputs) (i64x2.extract_lane 0 (i16x8.narrow_i32x4_s (local.get $output) (local.get $output))))
    ${advance("$sums", 16)} ${advance("$cells", 16)} ${advance("$outputs", 8)} ${advance("$left", -4)}
    (br_if $four (local.get $left))))`;

/** Every argument but a width or a count is a byte's place in `memory`. */
export interface Arithmetic {
  memory: { buffer: ArrayBuffer };
  /** sums = bias + weights × inputs */
  multiply(weights: number, inputs: number, width: number, bias: number, sums: number, blocks: number): void;
  /** One step of an LSTM, from the sums of its gates. */
  update(sums: number, cells: number, outputs: number, width: number): void;
}

const PAGES = 16;

export function loadArithmetic(): Arithmetic {
  const binary = watr().default(`(module (memory (export "memory") ${PAGES}) ${MULTIPLY} ${UPDATE})`);
  return new WebAssembly.Instance(new WebAssembly.Module(binary)).exports as unknown as Arithmetic;
}

// From the vector of a blank to the chance of each word in it.
import { mean, sum } from "../common/collections.js";
import { dot } from "../common/vectors.js";
import { type Head, NORM_EPSILON, type Unit } from "./weights/distilbert.js";

const outputsOf = (units: Unit[], input: Float32Array): number[] =>
  units.map(({ weights, bias }) => dot(weights, input) + bias);

/** The usual approximation, since JavaScript has no error function. */
const gelu = (x: number): number => 0.5 * x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));

function normalised(values: number[], { scale, shift }: Head["norm"]): Float32Array {
  const centre = mean(values);
  const variance = mean(values.map((value) => (value - centre) ** 2));
  const deviation = Math.sqrt(variance + NORM_EPSILON);
  return Float32Array.from(values, (value, at) => ((value - centre) / deviation) * (scale[at] ?? 1) + (shift[at] ?? 0));
}

/** In the order of the head's words. They add up to 1. */
export function wordChances({ transform, norm, words }: Head, vector: readonly number[]): number[] {
  const transformed = normalised(outputsOf(transform, Float32Array.from(vector)).map(gelu), norm);
  const odds = outputsOf(words, transformed).map(Math.exp);
  const total = sum(odds);
  return odds.map((one) => one / total);
}

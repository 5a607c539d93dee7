import { unique } from "./collections.js";
import { dot } from "./vectors.js";

export interface Labelled {
  /** One that is absent is 0. A constant term is a feature like any other. */
  features: Record<string, number>;
  right: boolean;
  /** Log-odds that are given, and that the weights only add to. */
  offset?: number;
}

const MAX_STEPS = 50;
const CLOSE_ENOUGH = 1e-6;

/** Solves `matrix · x = target` for a symmetric, positive definite matrix, by conjugate gradients. */
function solve(matrix: number[][], target: number[]): number[] {
  const plus = (base: number[], factor: number, step: number[]): number[] =>
    base.map((value, at) => value + factor * (step[at] ?? 0));
  let [solution, residual, direction] = [target.map(() => 0), target, target];
  for (let step = 0; step < 4 * target.length && dot(residual, residual) > CLOSE_ENOUGH ** 2; step++) {
    const moved = matrix.map((row) => dot(row, direction));
    const size = dot(residual, residual);
    const length = size / dot(direction, moved);
    solution = plus(solution, length, direction);
    residual = plus(residual, -length, moved);
    direction = plus(residual, dot(residual, residual) / size, direction);
  }
  return solution;
}

/** Logistic regression by Newton's method. `penalty` pulls each weight towards 0, as a prior of variance 1 / penalty does. */
export function fitLogistic(examples: Labelled[], { penalty }: { penalty: number }): Record<string, number> {
  const names = unique(examples.flatMap(({ features }) => Object.keys(features))).sort();
  const places = new Map(names.map((name, at) => [name, at]));
  // An example has few of all the features, so only those are gone through.
  const rows = examples.map(({ features, right, offset = 0 }) => ({
    right,
    offset,
    cells: Object.entries(features).flatMap(([name, value]) => (value ? { at: places.get(name) ?? 0, value } : [])),
  }));
  let weights = names.map(() => 0);
  for (let step = 0; step < MAX_STEPS; step++) {
    const gradient = weights.map((weight) => -penalty * weight);
    const curvature = names.map((_, own) => names.map((_, at) => (at === own ? penalty : 0)));
    for (const { right, offset, cells } of rows) {
      const odds = cells.reduce((total, { at, value }) => total + value * (weights[at] ?? 0), offset);
      const chance = 1 / (1 + Math.exp(-odds));
      for (const { at, value } of cells) {
        gradient[at] = (gradient[at] ?? 0) + (Number(right) - chance) * value;
        const [row = [], weighted] = [curvature[at], chance * (1 - chance) * value];
        for (const other of cells) row[other.at] = (row[other.at] ?? 0) + weighted * other.value;
      }
    }
    const change = solve(curvature, gradient);
    // Far from the answer, a full step can overshoot.
    const damping = Math.min(1, 3 / Math.max(...change.map(Math.abs), CLOSE_ENOUGH));
    weights = weights.map((weight, at) => weight + damping * (change[at] ?? 0));
    if (dot(change, change) < CLOSE_ENOUGH) break;
  }
  return Object.fromEntries(names.map((name, at) => [name, Number((weights[at] ?? 0).toFixed(3))]));
}

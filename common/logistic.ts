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
  const rows = examples.map(({ features }) => names.map((name) => features[name] ?? 0));
  const columns = names.map((name) => examples.map(({ features }) => features[name] ?? 0));
  let weights = names.map(() => 0);
  for (let step = 0; step < MAX_STEPS; step++) {
    const chances = rows.map((row, at) => 1 / (1 + Math.exp(-dot(row, weights) - (examples[at]?.offset ?? 0))));
    const errors = chances.map((chance, at) => Number(examples[at]?.right) - chance);
    const gradient = columns.map((column, at) => dot(column, errors) - penalty * (weights[at] ?? 0));
    const curvature = columns.map((column, own) => {
      const weighted = chances.map((chance, at) => chance * (1 - chance) * (column[at] ?? 0));
      return columns.map((other, at) => dot(weighted, other) + (at === own ? penalty : 0));
    });
    const change = solve(curvature, gradient);
    // Far from the answer, a full step can overshoot.
    const damping = Math.min(1, 3 / Math.max(...change.map(Math.abs), CLOSE_ENOUGH));
    weights = weights.map((weight, at) => weight + damping * (change[at] ?? 0));
    if (dot(change, change) < CLOSE_ENOUGH) break;
  }
  return Object.fromEntries(names.map((name, at) => [name, Number((weights[at] ?? 0).toFixed(3))]));
}

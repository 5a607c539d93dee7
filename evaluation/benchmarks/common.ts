import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../common/errors.js";
import { packagePath } from "../../common/paths.js";

/** Gathered text and throw-away workspaces. Git ignores it. */
export const SCRATCH = packagePath(".bench");

export function freshFolder(name: string): string {
  const path = join(SCRATCH, name);
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
  return path;
}

/** The lab's knowledge folder: LEIA_DIR, or else the archive in a shared folder beside the checkout. */
export function labFolder(): string {
  if (process.env.LEIA_DIR) return process.env.LEIA_DIR;
  const archive = packagePath("../shared/data/leia-knowledge.tar.gz");
  if (!existsSync(archive)) throw new Error("Set LEIA_DIR to a folder with the lab's words/ and concepts/.");
  if (!existsSync(join(SCRATCH, "lab/keyed"))) execFileSync("tar", ["xzf", archive, "-C", freshFolder("lab")]);
  return join(SCRATCH, "lab/keyed");
}

export async function timed<T>(work: () => T | Promise<T>): Promise<[milliseconds: number, value: T]> {
  const started = performance.now();
  const value = await work();
  return [performance.now() - started, value];
}

/** Measures each row of a table, or those whose names match BENCH_ONLY. One that fails does not stop the others. */
export async function eachChosen<Row>(
  table: Record<string, Row>,
  measure: (name: string, row: Row) => Promise<void>,
): Promise<void> {
  for (const [name, row] of Object.entries(table))
    if (name.match(process.env.BENCH_ONLY ?? "")) await measure(name, row).catch((error) => notMeasured(name, error));
}

export function notMeasured(name: string, error: unknown): void {
  console.log(`${name} was not measured: ${messageOf(error)}`);
  process.exitCode = 1;
}

export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;

/** Prints a figure, beside its target if it has one. A missed target makes the benchmark exit with 1. */
export function report(
  name: string,
  value: number,
  unit: string,
  target: { atMost?: number; atLeast?: number } = {},
): void {
  const { atMost = Infinity, atLeast = -Infinity } = target;
  const met = value <= atMost && value >= atLeast;
  const goal = [target.atMost && `at most ${atMost}`, target.atLeast && `at least ${atLeast}`]
    .filter(Boolean)
    .join(", ");
  console.log(
    `${name.padEnd(56)} ${value.toLocaleString("en", Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 })} ${unit}${goal && ` (${goal}: ${met ? "met" : "MISSED"})`}`,
  );
  if (!met) process.exitCode = 1;
}

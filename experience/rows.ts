// A decision with how well each shift of its score would have foretold it.
import { wordingOf } from "./reasons.js";
import type { Decided } from "./types.js";

/** Shifts come in steps, so that one more decision seldom changes a lesson. */
export const SHIFTS = [-5, -4, -3, -2, -1, 0, 1, 1.5, 2, 3];
export const UNMOVED = SHIFTS.indexOf(0);
/** The share of verdicts that no score foresees. */
const NOISE = 0.03;

export interface Row {
  decided: Decided;
  /** With the lessons so far. */
  odds: number;
  /** The log-likelihood of its verdict under each shift. */
  fit: number[];
  /** The same for reasons that say the same. Empty unless its reason could be about style. */
  wording: string;
}

export const likelihood = (right: boolean, odds: number): number =>
  Math.log(NOISE + (1 - 2 * NOISE) / (1 + Math.exp(right ? -odds : odds)));

export const rowAt = (decided: Decided, odds: number): Row => ({
  decided,
  odds,
  fit: SHIFTS.map((shift) => likelihood(decided.right, odds + shift)),
  wording: wordingOf(decided),
});

export const decidedOf = (rows: Row[]): Decided[] => rows.map(({ decided }) => decided);

/** The sums of some rows. Those with a wording are told, and the others silent. */
export type Tally = Pick<Row, "fit"> & Record<"approved" | "rejected", { told: number; silent: number }>;

export function tallyOf(rows: Row[]): Tally {
  const totals = SHIFTS.map(() => 0);
  const [approved, rejected] = [
    { told: 0, silent: 0 },
    { told: 0, silent: 0 },
  ];
  for (const { fit, decided, wording } of rows) {
    for (let at = 0; at < totals.length; at++) totals[at] = (totals[at] ?? 0) + (fit[at] ?? 0);
    const side = decided.right ? approved : rejected;
    if (wording) side.told++;
    else side.silent++;
  }
  return { fit: totals, approved, rejected };
}

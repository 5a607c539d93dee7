import { REFIT_STEP } from "./refit.js";
import { refitShift, totalShift } from "./rules.js";
import { learnStyle } from "./style.js";
import { type Decided, NO_STYLE, type Style } from "./types.js";

const CURVE_POINTS = 8;

/** The share that is right among the `count` entries that a style puts first. */
export function precisionOfBest(decided: Decided[], { rulings, adjustments }: Style, count: number): number {
  const oddsOf = (one: Decided): number =>
    one.odds +
    totalShift(rulings, one, "odds" in one.features ? refitShift(adjustments[one.category] ?? {}, one.features) : 0);
  const best = decided
    .map((one) => ({ odds: oddsOf(one), right: one.right }))
    .sort((a, b) => b.odds - a.odds)
    .slice(0, count);
  return best.filter(({ right }) => right).length / (best.length || 1);
}

export interface CurvePoint {
  /** How many decisions were learned from. */
  decisions: number;
  /** Precision without experience, and with it. */
  before: number;
  after: number;
}

/** What more and more of the earlier decisions do for the better half of the latest third, which none of them includes. */
export function learningCurve(all: Decided[]): CurvePoint[] {
  const cut = Math.ceil((2 * all.length) / 3);
  const [decided, heldBack] = [all.slice(0, cut), all.slice(cut)];
  const half = Math.ceil(heldBack.length / 2);
  const step = Math.max(REFIT_STEP, Math.floor(decided.length / CURVE_POINTS));
  const before = precisionOfBest(heldBack, NO_STYLE, half);
  return Array.from({ length: Math.floor(decided.length / step) }, (_, at) => {
    const decisions = (at + 1) * step;
    const { style } = learnStyle(decided.slice(0, decisions), []);
    return { decisions, before, after: precisionOfBest(heldBack, style, half) };
  });
}

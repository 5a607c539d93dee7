import { sum } from "../common/collections.js";
import { fitLogistic, type Labelled } from "../common/logistic.js";
import { decidedFeatures } from "../review/decided.js";
import type { Database } from "../storage/database.js";

/** Fewer decisions than this leave the ranker as it is. */
const MIN_DECISIONS = 20;
const MAX_DECISIONS = 2000;
/** The shipped weights rest on thousands of labels, so it takes a steady taste to move them. */
const PENALTY = 4;
const CURVE_POINTS = 8;

export interface Decided {
  /** As the ranker saw the candidate. "odds" is what it made of them. */
  features: Record<string, number>;
  right: boolean;
}

const asExample = ({ features: { odds = 0, ...features }, right }: Decided): Labelled => ({
  features,
  right,
  offset: odds,
});

type Adjustment = Record<string, number>;

const fitted = (decided: Decided[]): Adjustment => fitLogistic(decided.map(asExample), { penalty: PENALTY });

const adjustedOdds = ({ features }: Decided, adjustment: Adjustment): number =>
  (features.odds ?? 0) + sum(Object.entries(adjustment).map(([name, weight]) => weight * (features[name] ?? 0)));

/** How unexpected some decisions are to the adjusted ranker: their negative log-likelihood. */
const surpriseAt = (decided: Decided[], adjustment: Adjustment): number =>
  sum(decided.map((one) => Math.log1p(Math.exp((one.right ? -1 : 1) * adjustedOdds(one, adjustment)))));

/** Whether each half of the decisions helps to foresee the other. If not, a refit would only learn their noise. */
function showsTaste(decided: Decided[]): boolean {
  const middle = Math.floor(decided.length / 2);
  const [earlier, later] = [decided.slice(0, middle), decided.slice(middle)];
  const refitted = surpriseAt(earlier, fitted(later)) + surpriseAt(later, fitted(earlier));
  return refitted < surpriseAt(decided, {});
}

/** What some decisions add to the ranker's weights. */
export const adjustmentFrom = (decided: Decided[]): Adjustment =>
  decided.length >= MIN_DECISIONS && showsTaste(decided) ? fitted(decided) : {};

export const workspaceAdjustment = (db: Database, category = "V"): Adjustment =>
  adjustmentFrom(decidedFeatures(db, MAX_DECISIONS, category));

/** The share that is right among the `count` candidates that the adjusted ranker puts first. */
export function precisionOfBest(decided: Decided[], adjustment: Adjustment, count: number): number {
  const best = decided
    .map((one) => ({ odds: adjustedOdds(one, adjustment), right: one.right }))
    .sort((a, b) => b.odds - a.odds)
    .slice(0, count);
  return best.filter(({ right }) => right).length / (best.length || 1);
}

export interface CurvePoint {
  /** How many decisions the refit has had. */
  decisions: number;
  /** Precision without the refit, and with it. */
  before: number;
  after: number;
}

/** What more and more of the earlier decisions do for the better half of the latest third, which none of them includes. */
export function learningCurve(db: Database): CurvePoint[] {
  const decided = decidedFeatures(db, MAX_DECISIONS);
  const heldBack = decided.splice(Math.ceil((2 * decided.length) / 3));
  const half = Math.ceil(heldBack.length / 2);
  const step = Math.max(MIN_DECISIONS, Math.floor(decided.length / CURVE_POINTS));
  const before = precisionOfBest(heldBack, {}, half);
  return Array.from({ length: Math.floor(decided.length / step) }, (_, at) => {
    const decisions = (at + 1) * step;
    return { decisions, before, after: precisionOfBest(heldBack, adjustmentFrom(decided.slice(0, decisions)), half) };
  });
}

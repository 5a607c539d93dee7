// What the decisions that no lesson accounts for add to the ranker's own weights.
import { groupBy, sum } from "../common/collections.js";
import { fitLogistic, type Labelled } from "../common/logistic.js";
import { wordingOf } from "./reasons.js";
import { refitShift } from "./rules.js";
import type { Decided } from "./types.js";

/** The ranker is refitted after each so many decisions. */
export const REFIT_STEP = 20;
/** The shipped weights rest on thousands of labels, so they move only when many decisions agree. */
const PENALTY = 4;
/** How much likelier the refit must make the held-back decisions, as a logarithm. It moves every score, so it must do much. */
const PRICE = 15;

type Ranked = Pick<Decided, "features" | "right" | "seed">;

const asExample = ({ features: { odds = 0, ...features }, right }: Ranked): Labelled => ({
  features,
  right,
  offset: odds,
});

export type Adjustment = Record<string, number>;

const fitted = (decided: Ranked[]): Adjustment => fitLogistic(decided.map(asExample), { penalty: PENALTY });

/** How unexpected some decisions are to the adjusted ranker: their negative log-likelihood. */
const surpriseAt = (decided: Ranked[], adjustment: Adjustment): number =>
  sum(
    decided.map(({ features, right }) =>
      Math.log1p(Math.exp((right ? -1 : 1) * ((features.odds ?? 0) + refitShift(adjustment, features)))),
    ),
  );

/** Whether the decisions on each half of the seeds help to foresee the others. If not, a refit would only learn noise. */
function showsTaste(decided: Ranked[]): boolean {
  const seeds = [...groupBy(decided, ({ seed }) => seed).values()];
  const middle = Math.floor(seeds.length / 2);
  const [earlier, later] = [seeds.slice(0, middle).flat(), seeds.slice(middle).flat()];
  const refitted = surpriseAt(earlier, fitted(later)) + surpriseAt(later, fitted(earlier));
  return refitted + PRICE < surpriseAt(decided, {});
}

export function adjustmentFrom(decided: Decided[]): Adjustment {
  // Someone who rejects many entries for a style that no trait catches is not stricter with the others.
  const others = decided.filter((one) => one.right || !wordingOf(one));
  const isShown =
    decided.length >= REFIT_STEP && showsTaste(decided) && (others.length === decided.length || showsTaste(others));
  return isShown ? fitted(decided) : {};
}

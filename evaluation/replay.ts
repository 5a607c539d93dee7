import { groupBy, mean, shuffled } from "../common/collections.js";
import { adjustmentFrom, type Decided, precisionOfBest } from "../experience/refit.js";
import { WORTH_A_LOOK } from "../learning/candidate.js";
import type { LabelledCandidate } from "./fitting/ranker.js";

const DECISIONS = 200;
const ORDERS = 20;

const asDecided = ({ candidate, right }: LabelledCandidate): Decided => ({ features: candidate.features ?? {}, right });

/**
 * Replays labels as an engineer's decisions, seed by seed, and measures the refit on the other seeds at the same number of
 * accepted entries. The figures are means over several orders of the seeds.
 */
export function replayDecisions(
  examples: LabelledCandidate[],
  accept: number,
): { decisions: number; before: number; after: number } {
  const shown = examples.filter(({ candidate }) => (candidate.score ?? 0) >= WORTH_A_LOOK);
  const seeds = [...groupBy(shown, ({ group }) => group).values()];
  const decisions = Math.min(DECISIONS, Math.floor((2 * shown.length) / 3));
  const trials = Array.from({ length: ORDERS }, (_, order) => {
    const inOrder = shuffled(seeds, order).flat();
    const decided = inOrder.slice(0, decisions);
    const others = inOrder.filter(({ group }) => !decided.some((example) => example.group === group));
    const count = others.filter(({ candidate }) => (candidate.score ?? 0) >= accept).length;
    const precision = (adjustment: Record<string, number>): number =>
      precisionOfBest(others.map(asDecided), adjustment, count);
    return { before: precision({}), after: precision(adjustmentFrom(decided.map(asDecided))) };
  });
  return { decisions, before: mean(trials.map(({ before }) => before)), after: mean(trials.map(({ after }) => after)) };
}

// How much likelier the decisions are if a lab has a rule about some of them. All evidence is a natural logarithm.
import { groupBy, sum } from "../common/collections.js";
import { seedsOf } from "./reasons.js";
import { decidedOf, type Row, SHIFTS, type Tally, tallyOf, UNMOVED } from "./rows.js";
import type { Sample } from "./sample.js";

/** What it costs to suppose that a reviewer is stricter or milder throughout, times the square of that shift. */
const STRICTNESS_PRICE = 0.5;
/** One seed's entries are alike, and all wrong where its meaning was misread. They count as so many decisions at most. */
const MOST_FROM_A_SEED = 2;
/** Whoever bans a kind mostly says so, and does not call its entries wrong. */
const CALLED_WRONG = { each: 0.5, most: 2 };

/** A ban is mostly outright, and a welcome mostly slight. */
function priceOfShift(shift: number, isWelcome: boolean): number {
  if (isWelcome) return shift >= 1 ? 0.3 * shift : Infinity;
  if (shift <= -4) return 0;
  return shift <= -2 ? 1 : Infinity;
}

/** The verdicts on a kind differ from what its scores foretell, and from those on the other entries. */
function fromVerdicts(own: Tally, all: Tally, isWelcome: boolean): number {
  let [moved, others, unsplit] = [-Infinity, -Infinity, -Infinity];
  for (const [at, shift] of SHIFTS.entries()) {
    const inside = own.fit[at] ?? 0;
    const whole = (all.fit[at] ?? 0) - STRICTNESS_PRICE * shift ** 2;
    moved = Math.max(moved, inside - priceOfShift(shift, isWelcome));
    others = Math.max(others, whole - inside);
    unsplit = Math.max(unsplit, whole);
  }
  return Math.min(moved - (own.fit[UNMOVED] ?? 0), moved + others - unsplit);
}

const logFactorials = [0];

function logFactorial(count: number): number {
  for (let at = logFactorials.length; at <= count; at++)
    logFactorials.push((logFactorials[at - 1] ?? 0) + Math.log(at));
  return logFactorials[count] ?? 0;
}

/** The chance of a run of hits and misses, at an unknown rate that is usually low: Beta(1, 3). */
const atLowRate = (hits: number, misses: number): number =>
  Math.log(3) + logFactorial(hits) + logFactorial(misses + 2) - logFactorial(hits + misses + 3);

type Side = Tally["approved"];

/** Reasons that could be about style go with the kind, and are not strewn over all decisions with that verdict. */
function fromTelling(own: Side, all: Side): number {
  const apart = atLowRate(own.silent, own.told) + atLowRate(all.told - own.told, all.silent - own.silent);
  return own.told > 0 ? Math.max(0, apart - atLowRate(all.told, all.silent)) : 0;
}

/** A reason that is given again and again is given for this kind alone. */
function fromWording(told: Row[], { worded }: Sample, all: Side): number {
  const share = told.length / (all.told + 1);
  const evidence = [...groupBy(told, ({ wording }) => wording)].map(([wording, { length: inside }]) => {
    const outside = (worded.get(wording)?.length ?? 0) - inside;
    const strewn = inside * Math.log(share) + outside * Math.log(1 - share);
    const kept = Math.log(share) + atLowRate(outside, inside - 1);
    // Either is as likely beforehand, and a single use shows neither.
    const either = Math.max(kept - strewn, 0) + Math.log((1 + Math.exp(-Math.abs(kept - strewn))) / 2);
    return inside + outside > 1 ? either : 0;
  });
  return sum(evidence);
}

export interface Evidence {
  verdicts: number;
  reasons: number;
  /** The decisions on the kind that bear on it, and that go its way and the other. */
  agreeing: Row[];
  contrary: Row[];
  /** Of those that agree: how many have a reason that could be about style, and of how many seeds they are. */
  told: number;
  seeds: number;
}

/** A rejection as wrong does not speak for a ban, unless the kind `isAboutMeaning`, as "narrower" is. */
export function evidenceFor(rows: Row[], isWelcome: boolean, isAboutMeaning: boolean, sample: Sample): Evidence {
  const bearing = isWelcome || isAboutMeaning ? rows : rows.filter(({ decided }) => !decided.isWrong);
  const agreeing = bearing.filter(({ decided }) => decided.right === isWelcome);
  const told = agreeing.filter(({ wording }) => wording);
  const seeds = seedsOf(decidedOf(agreeing));
  const weight = Math.min(1, (MOST_FROM_A_SEED * seeds) / (agreeing.length || 1));
  const [own, side] = [tallyOf(bearing), isWelcome ? "approved" : "rejected"] as const;
  const reasons = fromTelling(own[side], sample.tally[side]) + fromWording(told, sample, sample.tally[side]);
  return {
    verdicts: weight * fromVerdicts(own, sample.tally, isWelcome),
    reasons: weight * reasons - Math.min(CALLED_WRONG.most, CALLED_WRONG.each * (rows.length - bearing.length)),
    agreeing,
    contrary: bearing.filter(({ decided }) => decided.right !== isWelcome),
    told: told.length,
    seeds,
  };
}

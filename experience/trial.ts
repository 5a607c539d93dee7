// Tries one kind of entry on the decisions: how far to move it, and what that does for each that is held back.
import { groupBy, sum } from "../common/collections.js";
import { seedsOf } from "./reasons.js";
import { isAboutMeaning, matches } from "./rules.js";
import { isOfKind } from "./sample.js";
import type { Decided, Kind } from "./types.js";

/** Shifts come in halves, so that one more decision seldom changes a lesson. */
const SHIFTS = Array.from({ length: 17 }, (_, step) => step / 2 - 6);
const UNMOVED = SHIFTS.indexOf(0);
const PRIOR_VARIANCE = 12;
/** The share of verdicts that no score foresees. */
const NOISE = 0.03;
export const LEAST_SHIFT = 1;
/** A seed whose meaning was misread has only wrong entries, and those are often alike. */
const MOST_FROM_A_SEED = 4;
/** An entry that was rejected for its kind would have been rejected with these odds too. */
const FOR_ITS_KIND = 2.5;

export interface Row {
  decided: Decided;
  /** With the lessons so far. */
  odds: number;
  /** The log-likelihood of its verdict under each shift. */
  fit: number[];
}

export const likelihood = (right: boolean, odds: number): number =>
  Math.log(NOISE + (1 - 2 * NOISE) / (1 + Math.exp(right ? -odds : odds)));

export const rowAt = (decided: Decided, odds: number): Row => ({
  decided,
  odds,
  fit: SHIFTS.map((shift) => likelihood(decided.right, odds + shift)),
});

const forItsKind = (row: Row): Row =>
  row.decided.right ? row : rowAt(row.decided, row.odds + Math.max(0, FOR_ITS_KIND - row.decided.odds));

export function summed(rows: Row[]): number[] {
  const totals = SHIFTS.map(() => 0);
  for (const { fit } of rows)
    for (let at = 0; at < totals.length; at++) totals[at] = (totals[at] ?? 0) + (fit[at] ?? 0);
  return totals;
}

const less = (all: number[], some: number[]): number[] => all.map((total, at) => total - (some[at] ?? 0));

/** The place in SHIFTS of the likeliest shift. */
function bestOf(totals: number[]): number {
  const posterior = totals.map((total, at) => total - (SHIFTS[at] ?? 0) ** 2 / (2 * PRIOR_VARIANCE));
  return posterior.indexOf(Math.max(...posterior));
}

/** A guess at what a lab rejects or welcomes. */
export interface Guess {
  kind: Kind;
  isWelcome: boolean;
  /** The decisions whose reasons speak for it. */
  members: Decided[];
  /** Whether those reasons name the kind. Then it holds for them, even where the dictionaries do not show it. */
  isNamed?: boolean;
  /** How much likelier it must make the decisions, as a logarithm. */
  price: number;
}

export interface Trial extends Guess {
  /** Those of the kind that bear on it. */
  rows: Row[];
  shift: number;
  /** Over the scores as they are, or as the decisions on other kinds would move them, whichever is less. */
  gain: number;
  /** What it did for each verdict, when it was fitted without that verdict. */
  heldBack: number[];
}

/** An entry that was rejected as wrong says nothing about whether its kind is banned. */
export const bearsOn = ({ kind, isWelcome }: Guess): ((decided: Decided) => boolean) =>
  isWelcome || isAboutMeaning(kind) ? () => true : ({ isWrong }) => !isWrong;

/** `all` is the sum over all rows. Undefined where the kind is decided on no differently from the others. */
export function trialOf(guess: Guess, ofKind: Row[], all: number[]): Trial | undefined {
  const { kind, isWelcome, members, isNamed } = guess;
  const stated = new Set(isNamed && !isAboutMeaning(kind) ? members : []);
  const bears = bearsOn(guess);
  const rows = ofKind
    .filter(({ decided }) => bears(decided))
    .map((row) => (stated.has(row.decided) ? forItsKind(row) : row));
  const missed = [...stated].filter((one) => !isOfKind(kind, one)).map((one) => forItsKind(rowAt(one, one.odds)));
  // One seed's entries are alike, so they are held back together, unless the reasons say what the kind is.
  const unitOf = ({ decided }: Row): unknown => (isNamed ? decided.entry : decided.seed);
  const byUnit = groupBy([...rows, ...missed], unitOf);
  const fitted = summed([...rows, ...missed]);
  // Someone who rejects much and says why is not merely strict.
  const others = stated.size > 1 ? UNMOVED : bestOf(less(all, summed(ofKind)));
  const [shift = 0, otherShift = 0] = [SHIFTS[bestOf(fitted)], SHIFTS[others]];
  const direction = isWelcome ? 1 : -1;
  if (direction * shift < LEAST_SHIFT || direction * (shift - otherShift) < LEAST_SHIFT) return undefined;

  // A word that one seed alone brought into the kind would not be in it without that seed.
  const decided = rows.map((row) => row.decided);
  const foreseen =
    isNamed || kind.length === 1
      ? kind
      : kind.filter((term) => seedsOf(decided.filter((one) => matches(term, one))) > 1);
  const gains = [...groupBy(rows, unitOf)].map(([unit, own]) => {
    const at = bestOf(less(fitted, summed(byUnit.get(unit) ?? [])));
    return own.map(({ fit, decided }) =>
      foreseen === kind || isOfKind(foreseen, decided) ? (fit[at] ?? 0) - (fit[UNMOVED] ?? 0) : 0,
    );
  });
  const own = summed(rows);
  const gain =
    sum(gains.map((ofUnit) => Math.min(MOST_FROM_A_SEED, sum(ofUnit)))) -
    Math.max(0, (own[others] ?? 0) - (own[UNMOVED] ?? 0));
  return { ...guess, rows, shift, gain, heldBack: gains.flat() };
}

/** The trial of a shift that is given, and so is fitted on no decision. */
export function trialAt(guess: Guess, rows: Row[], shift: number): Trial {
  const heldBack = rows.map(({ fit }) => (fit[SHIFTS.indexOf(shift)] ?? 0) - (fit[UNMOVED] ?? 0));
  return { ...guess, rows, shift, gain: sum(heldBack), heldBack };
}

/** How likely it is that just these `some` of `all` are picked, where any rate of picking is as likely as another. */
function evidence(some: number, all: number): number {
  let logarithm = -Math.log(all + 1);
  for (let at = 0; at < some; at++) logarithm += Math.log((at + 1) / (all - at));
  return logarithm;
}

/**
 * How much likelier it is that some reasons go with a kind, than that they are strewn over all decisions with their
 * verdict, as a logarithm.
 */
export function tieOf({ members, isWelcome, kind }: Guess, ofKind: Decided[], withVerdict: number): number {
  const inKind = ofKind.filter(({ right }) => right === isWelcome).length;
  const given = members.filter((one) => isOfKind(kind, one)).length;
  if (given * withVerdict <= members.length * inKind) return 0;
  const apart = evidence(given, inKind) + evidence(members.length - given, withVerdict - inKind);
  return Math.max(0, apart - evidence(members.length, withVerdict));
}

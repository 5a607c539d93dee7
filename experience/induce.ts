// Draws lessons from decisions: the kinds of entry that people decide on otherwise than their scores foretell.
import { append, byText, digest, groupBy, sum, unique, uniqueBy } from "../common/collections.js";
import { kindsNamedBy } from "./read-rule.js";
import { type Described, kindsInWords, matches, shiftBy, totalShift } from "./rules.js";
import { TRAITS } from "./traits.js";
import type { Basis, Ruling } from "./types.js";

/** A verdict on an entry, as it was proposed. */
export interface Decided extends Described {
  entry: number;
  pattern: string;
  seed: string;
  /** What it scored before experience moved it. */
  odds: number;
  /** With "odds" among them, if the seeds' ranker scored it. */
  features: Record<string, number>;
  /** Its score is about which meaning it has, so only a reason can tie the verdict to a kind of word. */
  isUnknownWord?: boolean;
  right: boolean;
  reason: string;
}

export type Drawn = Ruling & { basis: Basis };

/** Any of these, each with all of its traits. */
type Kind = string[][];

/** Shifts come in halves, so that one more decision seldom changes a lesson. */
const SHIFTS = Array.from({ length: 25 }, (_, step) => step / 2 - 6);
const UNMOVED = SHIFTS.indexOf(0);
const PRIOR_VARIANCE = 12;
/** The share of verdicts that no score foresees. */
const NOISE = 0.03;
const LEAST_SHIFT = 1;
const MAX_LESSONS = 12;
const MAX_SHOWN = 20;
/**
 * How much likelier a lesson must make the held-back verdicts, as a logarithm. Among hundreds of traits some fit by
 * chance, so one that no reason speaks for must do far more. "Alike" is a kind whose decisions share one reason.
 */
const PRICES = { named: 0.7, hinted: 3, alike: 3, unnamed: 6 };
const LEAST_SEEDS = { named: 2, hinted: 2, alike: 3, unnamed: 3 };
/** Without a reason, this many decisions on other kinds must have gone the other way. */
const LEAST_CONTRAST = 3;
/** And this share of its own must agree, since a style is a matter of kinds and not of slightly worse odds. */
const LEAST_AGREEING = 0.75;
/** Low scores are rejected under any style. So a ban without a reason needs rejections from these odds up, for two seeds. */
const WELL_SCORED = 1.4;
/** A seed whose meaning was misread has only wrong entries, and those are often alike. */
const MOST_FROM_A_SEED = 4;
const ALIKE = 0.7;
/** An entry that was rejected for its kind would have been rejected with these odds too, and the other way round. */
const FOR_ITS_KIND = { rejected: 2.5, approved: -0.5 };

interface Row {
  decided: Decided;
  /** With the lessons so far. */
  odds: number;
  /** The log-likelihood of its verdict under each shift. */
  fit: number[];
}

function likelihood(right: boolean, odds: number): number {
  return Math.log(NOISE + (1 - 2 * NOISE) / (1 + Math.exp(right ? -odds : odds)));
}

const rowAt = (decided: Decided, odds: number): Row => ({
  decided,
  odds,
  fit: SHIFTS.map((shift) => likelihood(decided.right, odds + shift)),
});

const rowOf = (decided: Decided, rulings: Ruling[]): Row => rowAt(decided, decided.odds + totalShift(rulings, decided));

/** For a verdict whose reason names the kind that is on trial. */
function forItsKind({ decided, odds }: Row): Row {
  const supposed = decided.right
    ? Math.min(decided.odds, FOR_ITS_KIND.approved)
    : Math.max(decided.odds, FOR_ITS_KIND.rejected);
  return rowAt(decided, supposed + odds - decided.odds);
}

function summed(rows: Row[]): number[] {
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

interface Trial {
  kind: Kind;
  rows: Row[];
  shift: number;
  /** Over the scores as they are, or as the decisions on other kinds would move them, whichever is less. */
  gain: number;
  /** What it did for each verdict, when it was fitted without that verdict's seed. */
  heldBack: number[];
  seeds: number;
}

function trialOf(kind: Kind, ofKind: Row[], all: number[], isFor?: (decided: Decided) => boolean): Trial | undefined {
  const others = bestOf(less(all, summed(ofKind)));
  const rows = ofKind.map((row) => (isFor?.(row.decided) ? forItsKind(row) : row));
  const own = summed(rows);
  const [shift = 0, otherShift = 0] = [SHIFTS[bestOf(own)], SHIFTS[others]];
  if (Math.abs(shift) < LEAST_SHIFT || Math.sign(shift) * (shift - otherShift) < LEAST_SHIFT) return undefined;
  const seeds = [...groupBy(rows, ({ decided }) => decided.seed).values()];
  const bySeed = seeds.map((ofSeed) => {
    const at = bestOf(less(own, summed(ofSeed)));
    return ofSeed.map(({ fit }) => (fit[at] ?? 0) - (fit[UNMOVED] ?? 0));
  });
  const gain =
    sum(bySeed.map((gains) => Math.min(MOST_FROM_A_SEED, sum(gains)))) -
    Math.max(0, (own[others] ?? 0) - (own[UNMOVED] ?? 0));
  return { kind, rows, shift, gain, heldBack: bySeed.flat(), seeds: seeds.length };
}

const keyOf = (kind: Kind): string => JSON.stringify(kind);
const namedBy = byText(kindsNamedBy);

/** Whether most of a kind's decisions give one reason, which few others give. */
function shareAReason({ rows, shift }: Trial, uses: Map<string, Row[]>): boolean {
  const agreeing = rows.filter(({ decided }) => decided.right === shift > 0);
  return [...groupBy(agreeing, ({ decided }) => decided.reason)].some(
    ([reason, { length }]) =>
      reason && length >= LEAST_SEEDS.alike && length >= ALIKE * (uses.get(reason)?.length ?? 0),
  );
}

type Backed = { trial: Trial; by: keyof typeof PRICES };

/** The kinds that some reason speaks for. */
function namedTrials(rows: Row[], all: number[]): Backed[] {
  const reasons = unique(rows.map(({ decided }) => decided.reason));
  const named = reasons.flatMap((reason) => namedBy(reason).map((naming) => ({ ...naming, reason })));
  return [...groupBy(named, ({ kind, by }) => `${keyOf(kind)} ${by}`).values()].flatMap((namings) => {
    const { kind = [], by = "named" } = namings[0] ?? {};
    // "Too narrow" says that an entry is wrong, as some are under any style.
    const isAboutMeaning = kind.flat().some((name) => TRAITS[name]?.isAboutMeaning);
    const isFor = ({ reason, right }: Decided): boolean =>
      (right || !isAboutMeaning) && namings.some((naming) => naming.reason === reason);
    const own = rows.filter(({ decided }) => kind.some((traits) => matches({ traits }, decided)));
    const trial = trialOf(kind, own, all, isFor);
    return trial && own.some(({ decided }) => isFor(decided) && decided.right === trial.shift > 0) ? { trial, by } : [];
  });
}

function isClearCut({ rows, shift }: Trial): boolean {
  const agreeing = (some: Row[]): Row[] => some.filter(({ decided }) => decided.right === shift > 0);
  const mostAgree = (some: Row[]): boolean => agreeing(some).length >= LEAST_AGREEING * some.length;
  if (shift > 0) return mostAgree(rows);
  const wellScored = rows.filter(({ odds }) => odds >= WELL_SCORED);
  return (
    mostAgree(rows) &&
    mostAgree(wellScored) &&
    unique(agreeing(wellScored).map(({ decided }) => decided.seed)).length >= 2
  );
}

/** Each single trait, where decisions on other entries have gone the other way. */
function unnamedTrials(rows: Row[], all: number[]): Backed[] {
  const uses = groupBy(rows, ({ decided }) => decided.reason);
  const byTrait = new Map<string, Row[]>();
  for (const row of rows.filter(({ decided }) => !decided.isUnknownWord))
    for (const trait of row.decided.traits) append(byTrait, trait, row);
  const approvals = (some: Row[]): number => some.filter(({ decided }) => decided.right).length;
  const approved = approvals(rows);
  return [...byTrait].flatMap(([trait, own]): Backed[] => {
    const trial = own.length >= LEAST_SEEDS.unnamed ? trialOf([[trait]], own, all) : undefined;
    if (!trial || !isClearCut(trial)) return [];
    const othersApproved = approved - approvals(own);
    const contrast = trial.shift < 0 ? othersApproved : rows.length - own.length - othersApproved;
    return contrast >= LEAST_CONTRAST ? [{ trial, by: shareAReason(trial, uses) ? "alike" : "unnamed" }] : [];
  });
}

/** The trials that are worth more than their price, the best first. */
function worthwhile(rows: Row[]): Trial[] {
  const all = summed(rows);
  const worth = ({ trial, by }: Backed): number => trial.gain - PRICES[by];
  return [...namedTrials(rows, all), ...unnamedTrials(rows, all)]
    .filter((backed) => backed.trial.seeds >= LEAST_SEEDS[backed.by] && worth(backed) > 0)
    .sort((a, b) => worth(b) - worth(a))
    .map(({ trial }) => trial);
}

const idOf = ({ kind, shift }: Trial): string => digest([kind, Math.sign(shift)]).slice(0, 8);

function lessonOf(trial: Trial): Drawn {
  const { kind, rows, shift, heldBack } = trial;
  const rules = kind.map((traits) => ({ traits, shift }));
  const latest = rows.map(({ decided }) => decided).reverse();
  return {
    id: idOf(trial),
    text: `The editors ${shift < 0 ? "reject" : "welcome"} ${kindsInWords(rules)}.`,
    rules,
    basis: {
      approved: latest.filter(({ right }) => right).length,
      rejected: latest.filter(({ right }) => !right).length,
      helped: heldBack.filter((gain) => gain > 0).length,
      hurt: heldBack.filter((gain) => gain < 0).length,
      decisions: uniqueBy(latest, ({ entry }) => entry)
        .slice(0, MAX_SHOWN)
        .map(({ entry, pattern, seed, right, reason }) => ({ entry, pattern, seed, right, reason })),
    },
  };
}

/** Takes the best lesson, and then the best for what that leaves unexplained, beside the lessons that are `given`. */
export function induce(decided: Decided[], given: Ruling[]): Drawn[] {
  const drawn: Drawn[] = [];
  let rows = decided.map((one) => rowOf(one, given));
  while (drawn.length < MAX_LESSONS) {
    const held = [...given, ...drawn];
    const isTaken = ({ kind }: Trial): boolean =>
      held.some(({ rules }) => keyOf(rules.map(({ traits }) => traits)) === keyOf(kind));
    const trial = worthwhile(rows).find((one) => !isTaken(one));
    if (!trial) break;
    const lesson = lessonOf(trial);
    drawn.push(lesson);
    rows = rows.map((row) => (shiftBy(lesson, row.decided) ? rowOf(row.decided, [...held, lesson]) : row));
  }
  return drawn;
}

/** How much likelier a lesson from elsewhere makes some decisions, as a logarithm. */
export const gainOn = (decided: Decided[], ruling: Ruling): number =>
  sum(decided.map((one) => likelihood(one.right, one.odds + shiftBy(ruling, one)) - likelihood(one.right, one.odds)));

/** Whether a lesson accounts for a verdict: it foresees it, or the reason that was given names the lesson's trait. */
export function accountsFor(ruling: Ruling, decided: Decided): boolean {
  if (shiftBy(ruling, decided)) return true;
  const named = namedBy(decided.reason).flatMap(({ kind }) => kind.flat());
  return ruling.rules.some(
    ({ traits, shift }) => decided.right === shift > 0 && traits.some((one) => named.includes(one)),
  );
}

// Draws lessons from decisions: the kinds of entry that people decide on otherwise than their scores foretell.
import { digest, sum, uniqueBy } from "../common/collections.js";
import { alikeGuesses, LEAST_SEEDS, namedGuesses, simpleGuesses, widened } from "./guesses.js";
import { SHIFTS } from "./read-rule.js";
import { briefly, byReason, namedBy, seedsOf } from "./reasons.js";
import { isAboutMeaning, kindsInWords, shiftBy, totalShift } from "./rules.js";
import { isOfKind, Sample } from "./sample.js";
import {
  bearsOn,
  type Guess,
  LEAST_SHIFT,
  likelihood,
  type Row,
  rowAt,
  summed,
  type Trial,
  tieOf,
  trialAt,
  trialOf,
} from "./trial.js";
import { type Basis, type Decided, type Kind, MAX_LESSON, type Ruling, type Term } from "./types.js";

export type Drawn = Ruling & { basis: Basis };

const MAX_LESSONS = 12;
const MAX_SHOWN = 20;
/** Without a reason that names it, this many decisions on other kinds must have gone the other way. */
const LEAST_CONTRAST = 3;
/** A style is a matter of kinds and not of slightly worse odds, so at most this share of a kind's decisions may disagree. */
const MOST_CONTRARY = { named: 0.4, unnamed: 0.25, "outright ban": 0.1 };
/** Low scores are rejected under any style. So a ban without a reason needs rejections from these odds up, for two seeds. */
const WELL_SCORED = 1.4;
/** "Narrower, but fine" sets a standard by itself. It holds until the decisions are this much less likely with it. */
const STATED_PRICE = -2;

const decidedOf = (rows: Row[]): Decided[] => rows.map(({ decided }) => decided);
const contraryShare = (decided: Decided[], isWelcome: boolean): number =>
  decided.filter(({ right }) => right !== isWelcome).length / (decided.length || 1);

function isClearCut(guess: Guess, ofKind: Decided[]): boolean {
  const { isWelcome, isNamed, members } = guess;
  const bearing = ofKind.filter(bearsOn(guess));
  if (contraryShare(bearing, isWelcome) > MOST_CONTRARY[isNamed ? "named" : "unnamed"]) return false;
  return isNamed || seedsOf(bearing) >= (members.length > 0 ? 2 : LEAST_SEEDS);
}

function isBanOfWellScored({ rows }: Trial): boolean {
  const wellScored = decidedOf(rows.filter(({ odds }) => odds >= WELL_SCORED));
  const rejected = wellScored.filter(({ right }) => !right);
  return contraryShare(wellScored, false) <= MOST_CONTRARY.unnamed && seedsOf(rejected) > 1;
}

const isStated = ({ kind, isWelcome, isNamed, members }: Guess): boolean =>
  isWelcome &&
  !!isNamed &&
  kind.length === 1 &&
  kind[0]?.traits.length === 1 &&
  isAboutMeaning(kind) &&
  seedsOf(members) > 1;

/** The trials that are worth more than their price, the best first. `rows` lack what the lessons so far account for. */
function worthwhile(rows: Row[]): Trial[] {
  const all = summed(rows);
  const approved = rows.filter(({ decided }) => decided.right).length;
  const withVerdict = (right: boolean): number => (right ? approved : rows.length - approved);
  const byDecision = new Map(rows.map((row) => [row.decided, row]));
  const rowsOf = (decided: Decided[]): Row[] => decided.map((one) => byDecision.get(one) as Row);

  function tried(guess: Guess, sample: Sample): { trial: Trial; worth: number }[] {
    const { isWelcome, members, kind } = guess;
    const ofKind = sample.ofKind(kind);
    if (isStated(guess)) {
      const trial = trialAt(guess, rowsOf(ofKind), LEAST_SHIFT);
      return trial.heldBack.some((gain) => gain > 0) ? [{ trial, worth: trial.gain - STATED_PRICE }] : [];
    }
    const contrast = withVerdict(!isWelcome) - ofKind.filter(({ right }) => right !== isWelcome).length;
    const needsContrast = !guess.isNamed || kind.some(({ without }) => without);
    if (!isClearCut(guess, ofKind) || (needsContrast && contrast < LEAST_CONTRAST)) return [];
    const trial = trialOf(guess, rowsOf(ofKind), all);
    if (!trial || trial.gain <= 0 || (!isWelcome && members.length === 0 && !isBanOfWellScored(trial))) return [];
    return [{ trial, worth: trial.gain + tieOf(guess, ofKind, withVerdict(isWelcome)) - guess.price }];
  }

  const sample = new Sample(decidedOf(rows));
  const fromSeeds = sample.all.filter(({ isUnknownWord }) => !isUnknownWord);
  const ofSeeds = fromSeeds.length < rows.length ? new Sample(fromSeeds) : sample;
  const simple = simpleGuesses(ofSeeds).filter((guess) => isClearCut(guess, ofSeeds.ofKind(guess.kind)));
  return [
    ...namedGuesses(sample).flatMap((guess) => tried(guess, sample)),
    ...[...alikeGuesses(ofSeeds, simple), ...simple].flatMap((guess) => tried(guess, ofSeeds)),
  ]
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .map(({ trial }) => trial);
}

const keyOf = (kind: Kind): string[][] =>
  kind.map(({ traits, without = [] }) => [...traits, ...without.map((trait) => `not ${trait}`)]);

/** Where reasons speak for a ban and hardly a decision is against it, it is as strict as a typed one. */
function shiftOf({ shift, members, rows, isWelcome }: Trial): number {
  if (isWelcome) return shift;
  const isOutright = members.length > 0 && contraryShare(decidedOf(rows), false) <= MOST_CONTRARY["outright ban"];
  return isOutright ? SHIFTS.ban : shift;
}

/** An exception to a kind that a reason names leaves it the same kind. */
function names(reason: string, kind: Kind): boolean {
  const named = namedBy(reason).flatMap((naming) => (naming.by === "named" ? naming.kind : []));
  const isSame = (term: Term, { traits, without = [] }: Term): boolean =>
    String(term.traits) === String(traits) && (term.without ?? []).every((one) => without.includes(one));
  return named.some((term) => kind.some((other) => isSame(term, other)));
}

/** Where no reason names the kind, the lesson quotes their commonest one, since that says what the editors meant. */
function textOf({ isWelcome, members }: Trial, kind: Kind): string {
  const isNamed = members.some(({ reason }) => names(reason, kind));
  const [[sample] = []] = isNamed ? [] : byReason(members.filter((one) => isOfKind(kind, one)));
  const quoted = sample ? ` (“${briefly(sample.reason).replace(/\.$/, "")}”)` : "";
  return `${`The editors ${isWelcome ? "welcome" : "reject"} ${kindsInWords(kind)}${quoted}`.slice(0, MAX_LESSON - 1)}.`;
}

function lessonOf(trial: Trial, decided: Decided[]): Drawn {
  const { rows, heldBack, isWelcome, isNamed, members } = trial;
  const [kind, shift] = [widened(trial, decided), shiftOf(trial)];
  const behind = new Set([...decidedOf(rows), ...members.filter((one) => isNamed || isOfKind(kind, one))]);
  const latest = decided.filter((one) => behind.has(one)).reverse();
  return {
    id: digest([keyOf(kind).sort(), isWelcome ? 1 : -1]).slice(0, 8),
    text: textOf(trial, kind),
    rules: kind.map((term) => ({ ...term, shift })),
    basis: {
      approved: latest.filter(({ right }) => right).length,
      rejected: latest.filter(({ right }) => !right).length,
      helped: heldBack.filter((gain) => gain > 0).length,
      hurt: heldBack.filter((gain) => gain < 0).length,
      decisions: uniqueBy(latest, ({ entry }) => entry)
        .slice(0, MAX_SHOWN)
        .map(({ entry, pattern, seed, right, reason }) => ({ entry, pattern, seed, right, reason: briefly(reason) })),
    },
  };
}

/** Whether a lesson accounts for a verdict: it foresees it, or the reason that was given names the lesson's trait. */
export function accountsFor(ruling: Ruling, decided: Decided): boolean {
  if (shiftBy(ruling, decided)) return true;
  return names(
    decided.reason,
    ruling.rules.filter(({ shift }) => decided.right === shift > 0),
  );
}

/** Takes the best lesson, and then the best for what that leaves unexplained, beside the lessons that are `given`. */
export function induce(decided: Decided[], given: Ruling[]): Drawn[] {
  const drawn: Drawn[] = [];
  const rowOf = (one: Decided): Row => rowAt(one, one.odds + totalShift([...given, ...drawn], one));
  // A verdict that a ban accounts for would speak for every other trait that its entry has.
  const isOpen = (rulings: Ruling[], one: Decided): boolean =>
    !rulings.some((ruling) => ruling.rules.every(({ shift }) => shift < 0) && accountsFor(ruling, one));
  let rows = decided.filter((one) => isOpen(given, one)).map(rowOf);
  while (drawn.length < MAX_LESSONS) {
    const held = new Set([...given, ...drawn].flatMap(({ rules }) => keyOf(rules).map(String)));
    const trial = worthwhile(rows).find(({ kind }) => !keyOf(kind).some((term) => held.has(String(term))));
    if (!trial) break;
    const lesson = lessonOf(trial, decidedOf(rows));
    drawn.push(lesson);
    rows = rows
      .filter((row) => isOpen([lesson], row.decided))
      .map((row) => (shiftBy(lesson, row.decided) ? rowOf(row.decided) : row));
  }
  return drawn;
}

/** How much likelier a lesson from elsewhere makes some decisions, as a logarithm. */
export const gainOn = (decided: Decided[], ruling: Ruling): number =>
  sum(decided.map((one) => likelihood(one.right, one.odds + shiftBy(ruling, one)) - likelihood(one.right, one.odds)));

// Draws lessons from decisions: the kinds of entry that people decide on otherwise than their scores foretell.
import { digest, sum, uniqueBy } from "../common/collections.js";
import type { Steps } from "../common/steps.js";
import { aboutKind, type Guess, guessesFor } from "./guesses.js";
import { briefly, byReason, namedBy } from "./reasons.js";
import { decidedOf, likelihood, type Row, rowAt } from "./rows.js";
import { kindsInWords, shiftBy, totalShift } from "./rules.js";
import { Sample } from "./sample.js";
import { completed, kindStatedIn } from "./stated.js";
import { isLoneReason, type Trial, trialOf, trialOfStated } from "./trial.js";
import { type Basis, type Decided, type Kind, MAX_LESSON, type Ruling, type Term } from "./types.js";

export type Drawn = Ruling & { basis: Basis };

const MAX_LESSONS = 12;
const MAX_ACCOUNTS = 2 * MAX_LESSONS;
const MAX_SHOWN = 20;
const REASONS_IN_A_STEP = 50;

const keyOf = (kind: Kind): string[][] =>
  kind.map(({ traits, without = [] }) => [...traits, ...without.map((trait) => `not ${trait}`)]);

/** An exception to a kind that a reason names leaves it the same kind. */
function names(reason: string, kind: Kind): boolean {
  const named = namedBy(reason).flatMap((naming) => (naming.by === "named" ? naming.kind : []));
  const isSame = (term: Term, { traits, without = [] }: Term): boolean =>
    String(term.traits) === String(traits) && (term.without ?? []).every((one) => without.includes(one));
  return named.some((term) => kind.some((other) => isSame(term, other)));
}

/** Where no reason names the kind, the lesson quotes their commonest one, since that says what the editors meant. */
function textOf({ kind, isWelcome, isNamed, agreeing }: Guess): string {
  const [[sample] = []] = isNamed ? [] : byReason(decidedOf(agreeing));
  const quoted = sample ? ` (“${briefly(sample.reason).replace(/\.$/, "")}”)` : "";
  return `${`The editors ${isWelcome ? "welcome" : "reject"} ${kindsInWords(kind)}${quoted}`.slice(0, MAX_LESSON - 1)}.`;
}

function lessonOf(guess: Guess, { shift, helped, hurt }: Trial, decided: Decided[]): Drawn {
  const { agreeing, contrary, isWelcome, isNamed, naming } = guess;
  // In a fixed order, since any change to a lesson has the queue scored again.
  const kind = [...guess.kind].sort((a, b) => String(a.traits).localeCompare(String(b.traits), "en"));
  const behind = new Set([...decidedOf([...agreeing, ...contrary]), ...(isNamed ? naming : [])]);
  const latest = decided.filter((one) => behind.has(one)).reverse();
  return {
    id: digest([keyOf(kind).sort(), isWelcome ? 1 : -1]).slice(0, 8),
    text: textOf({ ...guess, kind }),
    rules: kind.map((term) => ({ ...term, shift })),
    basis: {
      approved: latest.filter(({ right }) => right).length,
      rejected: latest.filter(({ right }) => !right).length,
      helped,
      hurt,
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

/** Whether some lesson has a term already. */
function heldBy(rulings: Ruling[]): (term: Term) => boolean {
  const held = new Set(rulings.flatMap(({ rules }) => keyOf(rules).map(String)));
  return (term) => held.has(String(keyOf([term])));
}

/** A verdict that a ban accounts for would speak for every other trait that its entry has. */
const isOpen = (rulings: Ruling[], one: Decided): boolean =>
  !rulings.some((ruling) => ruling.rules.every(({ shift }) => shift < 0) && accountsFor(ruling, one));

const rowUnder = (rulings: Ruling[], one: Decided): Row => rowAt(one, one.odds + totalShift(rulings, one));

const openRows = (rulings: Ruling[], decided: Decided[]): Row[] =>
  decided.filter((one) => isOpen(rulings, one)).map((one) => rowUnder(rulings, one));

function withAllNamed(guess: Guess, sample: Sample, isHeld: (term: Term) => boolean): Guess {
  if (guess.isWelcome) return guess;
  const behind = [...decidedOf(guess.agreeing), ...guess.naming];
  const kind = completed(guess.kind, behind, sample).filter((term) => !isHeld(term));
  return kind.length > guess.kind.length ? aboutKind(kind, guess, sample) : guess;
}

/** The best lesson beside `rulings`, or a rejection that its own reason explains and that is no evidence for another kind. */
function bestAccount(rows: Row[], rulings: Ruling[]): { lesson: Drawn } | { explained: Row[] } | undefined {
  const [sample, isHeld] = [new Sample(rows), heldBy(rulings)];
  for (const guess of guessesFor(sample)) {
    if (guess.kind.some(isHeld)) continue;
    const trial = trialOf(guess, sample.tally);
    if (trial) return { lesson: lessonOf(withAllNamed(guess, sample, isHeld), trial, decidedOf(rows)) };
    if (isLoneReason(guess, sample.tally)) return { explained: guess.agreeing };
  }
  return undefined;
}

/** Takes the best lesson, and then the best for what that leaves unexplained. */
function* fittedLessons(decided: Decided[], given: Ruling[]): Steps<Drawn[]> {
  const drawn: Drawn[] = [];
  let rows = openRows(given, decided);
  for (let step = 0; step < MAX_ACCOUNTS && drawn.length < MAX_LESSONS; step++) {
    yield;
    const account = bestAccount(rows, [...given, ...drawn]);
    if (!account) break;
    if ("explained" in account) {
      rows = rows.filter((row) => !account.explained.includes(row));
      continue;
    }
    const { lesson } = account;
    drawn.push(lesson);
    rows = rows
      .filter((row) => isOpen([lesson], row.decided))
      .map((row) => (shiftBy(lesson, row.decided) ? rowUnder([...given, ...drawn], row.decided) : row));
  }
  return drawn;
}

/** A lesson for each rejection whose reason states one, and that no other accounts for. */
function* statedLessons(decided: Decided[], given: Ruling[], most: number): Steps<Drawn[]> {
  const drawn: Drawn[] = [];
  const rows = openRows(given, decided);
  const sample = new Sample(rows);
  for (const [at, one] of decidedOf(rows.filter(({ wording }) => wording)).entries()) {
    if (at % REASONS_IN_A_STEP === 0) yield;
    const kind = drawn.length < most && isOpen(drawn, one) ? kindStatedIn(one, sample) : [];
    if (kind.length === 0 || kind.some(heldBy([...given, ...drawn]))) continue;
    const idea = { isWelcome: false, price: 0, naming: [one], isNamed: names(one.reason, kind) };
    const guess = aboutKind(kind, idea, sample);
    const trial = trialOfStated(guess, sample.tally);
    if (trial?.helped) drawn.push(lessonOf(guess, trial, decided));
  }
  return drawn;
}

/** The lessons that some decisions give, beside those that are `given`. */
export function* induce(decided: Decided[], given: Ruling[]): Steps<Drawn[]> {
  const fitted = yield* fittedLessons(decided, given);
  return [...fitted, ...(yield* statedLessons(decided, [...given, ...fitted], MAX_LESSONS - fitted.length))];
}

/** How much likelier a lesson from elsewhere makes some decisions, as a logarithm. */
export const gainOn = (decided: Decided[], ruling: Ruling): number =>
  sum(decided.map((one) => likelihood(one.right, one.odds + shiftBy(ruling, one)) - likelihood(one.right, one.odds)));

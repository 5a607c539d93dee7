// Draws lessons from decisions: the kinds of entry that people decide on otherwise than their scores foretell.
import { digest, sum, uniqueBy } from "../common/collections.js";
import type { Steps } from "../common/steps.js";
import { type Guess, guessesFor } from "./guesses.js";
import { briefly, byReason, namedBy } from "./reasons.js";
import { decidedOf, likelihood, type Row, rowAt } from "./rows.js";
import { kindsInWords, shiftBy, totalShift } from "./rules.js";
import { Sample } from "./sample.js";
import { isLoneReason, type Trial, trialOf } from "./trial.js";
import { type Basis, type Decided, type Kind, MAX_LESSON, type Ruling, type Term } from "./types.js";

export type Drawn = Ruling & { basis: Basis };

const MAX_LESSONS = 12;
const MAX_ACCOUNTS = 2 * MAX_LESSONS;
const MAX_SHOWN = 20;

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

/** The best lesson, or a rejection that its own reason explains and that is no evidence for another kind. `held` has the terms of the lessons so far. */
function bestAccount(rows: Row[], held: Set<string>): { lesson: Drawn } | { explained: Row[] } | undefined {
  const sample = new Sample(rows);
  for (const guess of guessesFor(sample)) {
    if (keyOf(guess.kind).some((term) => held.has(String(term)))) continue;
    const trial = trialOf(guess, sample.tally);
    if (trial) return { lesson: lessonOf(guess, trial, decidedOf(rows)) };
    if (isLoneReason(guess, sample.tally)) return { explained: guess.agreeing };
  }
  return undefined;
}

/** Takes the best lesson, and then the best for what that leaves unexplained, beside the lessons that are `given`. */
export function* induce(decided: Decided[], given: Ruling[]): Steps<Drawn[]> {
  const drawn: Drawn[] = [];
  const rowOf = (one: Decided): Row => rowAt(one, one.odds + totalShift([...given, ...drawn], one));
  // A verdict that a ban accounts for would speak for every other trait that its entry has.
  const isOpen = (rulings: Ruling[], one: Decided): boolean =>
    !rulings.some((ruling) => ruling.rules.every(({ shift }) => shift < 0) && accountsFor(ruling, one));
  let rows = decided.filter((one) => isOpen(given, one)).map(rowOf);
  for (let step = 0; step < MAX_ACCOUNTS && drawn.length < MAX_LESSONS; step++) {
    yield;
    const held = new Set([...given, ...drawn].flatMap(({ rules }) => keyOf(rules).map(String)));
    const account = bestAccount(rows, held);
    if (!account) break;
    if ("explained" in account) {
      rows = rows.filter((row) => !account.explained.includes(row));
      continue;
    }
    const { lesson } = account;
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

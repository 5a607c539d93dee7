// Whether a guess is sound enough for a lesson, how far it moves scores, and what it does for each decision that is held back.
import { groupBy, sum } from "../common/collections.js";
import { noteOf } from "../review/causes.js";
import type { Guess } from "./guesses.js";
import { SHIFTS as TYPED } from "./read-rule.js";
import { seedsOf } from "./reasons.js";
import { decidedOf, likelihood, type Row, rowAt, SHIFTS, type Tally, tallyOf, UNMOVED } from "./rows.js";
import { isAboutMeaning } from "./rules.js";

const PRIOR_VARIANCE = 12;
/** An entry that was rejected for its kind would have been rejected with these odds too. */
const FOR_ITS_KIND = 2.5;
/** Takes a score of 0.98 below acceptance, and leaves it worth a look. */
const MILD_BAN = -4;
/** So many entries of other kinds must have been approved. */
const LEAST_CONTRAST = 3;
/** Approvals for each rejection. A style is a matter of kinds, and not of slightly worse odds. */
const MOST_CONTRARY = { named: 1, "whatever is lost": 0.4, unnamed: 0.34, "outright ban": 0.1 };
/** A ban that fits poorly may lower this share of all approved entries. */
const MOST_LOST = 0.12;
/** Low scores are rejected under any style. So a ban without a reason needs rejections from these odds up, for two seeds. */
const WELL_SCORED = 1.4;
/** Reasons that are given for all sorts of entries count as none. */
const LEAST_FROM_REASONS = 2;
const LEAST_WORTH_WITHOUT_REASONS = 2.5;
/** What the verdicts alone must show, as a logarithm. Praise for entries that scored well shows nothing. */
const LEAST_FROM_VERDICTS = { standard: -2, welcome: 0.3, "ban on a meaning": 2 };

export interface Trial {
  shift: number;
  /** How many verdicts it made likelier and less likely, when it was not fitted on them. */
  helped: number;
  hurt: number;
}

const trialFrom = (shift: number, gains: number[]): Trial => ({
  shift,
  helped: gains.filter((gain) => gain > 0).length,
  hurt: gains.filter((gain) => gain < 0).length,
});

const gainsAt = (shift: number, rows: Row[]): number[] =>
  rows.map(({ decided: { right }, odds }) => likelihood(right, odds + shift) - likelihood(right, odds));

/** The place in SHIFTS of the likeliest shift. */
function bestOf(totals: number[]): number {
  const posterior = totals.map((total, at) => total - (SHIFTS[at] ?? 0) ** 2 / (2 * PRIOR_VARIANCE));
  return posterior.indexOf(Math.max(...posterior));
}

const forItsKind = (row: Row): Row =>
  row.decided.right || !row.wording ? row : rowAt(row.decided, row.odds + Math.max(0, FOR_ITS_KIND - row.decided.odds));

function fitted({ isNamed, naming, agreeing, contrary }: Guess): Trial {
  const ofKind = new Set(decidedOf([...agreeing, ...contrary]));
  // A reason that names the kind holds for its entry, even where the dictionaries do not show it.
  const missed = isNamed ? naming.filter((one) => !ofKind.has(one)).map((one) => rowAt(one, one.odds)) : [];
  const rows = [...agreeing, ...contrary, ...missed].map(forItsKind);
  const { fit } = tallyOf(rows);
  // One seed's entries are alike, so they are held back together, unless the reasons say what the kind is.
  const units = groupBy(rows, ({ decided }) => (naming.length > 0 ? decided.entry : decided.seed));
  const gains = [...units.values()].flatMap((own) => {
    const heldBack = tallyOf(own).fit;
    const best = bestOf(fit.map((total, at) => total - (heldBack[at] ?? 0)));
    return own.flatMap((row) => (ofKind.has(row.decided) ? (row.fit[best] ?? 0) - (row.fit[UNMOVED] ?? 0) : []));
  });
  return trialFrom(SHIFTS[bestOf(fit)] ?? 0, gains);
}

function trialOfWelcome(guess: Guess): Trial | undefined {
  const { kind, isNamed, naming, rows, seeds, verdicts } = guess;
  if (isNamed && isAboutMeaning(kind) && kind.length === 1 && seedsOf(naming) > 1) {
    const gains = gainsAt(TYPED.welcome, rows);
    return sum(gains) > LEAST_FROM_VERDICTS.standard ? trialFrom(TYPED.welcome, gains) : undefined;
  }
  if (seeds < 2 || verdicts <= LEAST_FROM_VERDICTS.welcome) return undefined;
  const trial = fitted(guess);
  return { ...trial, shift: Math.max(TYPED.welcome, trial.shift) };
}

/** Whether the approvals show that other entries are wanted, and that few wanted ones would go. */
function sparesOthers({ kind, agreeing, contrary, isNamed, naming }: Guess, tally: Tally): boolean {
  const approved = tally.approved.told + tally.approved.silent;
  const isStated = isNamed && naming.length > 1;
  const needsContrast = !isStated || kind.some(({ without }) => without);
  if (needsContrast && approved - contrary.length < LEAST_CONTRAST) return false;
  const allowed = isStated
    ? MOST_CONTRARY.named * Math.max(agreeing.length, naming.length)
    : MOST_CONTRARY.unnamed * agreeing.length;
  const share = isStated ? MOST_CONTRARY["whatever is lost"] : MOST_CONTRARY["outright ban"];
  const affordable = Math.max(1, MOST_LOST * approved, share * agreeing.length);
  return contrary.length <= Math.min(allowed, affordable);
}

function hasGrounds({ kind, naming, agreeing, told, seeds, verdicts, reasons, worth }: Guess): boolean {
  if (isAboutMeaning(kind) && (verdicts < LEAST_FROM_VERDICTS["ban on a meaning"] || seeds < 2)) return false;
  if (naming.length > 0) return true;
  // A set reason alone ("Wrong shape") is given for too many things to tie two entries together.
  if (told > 1 && reasons > LEAST_FROM_REASONS)
    return seeds > 2 || seedsOf(decidedOf(agreeing).filter(({ reason }) => noteOf(reason))) > 1;
  const wellScored = decidedOf(agreeing.filter(({ odds }) => odds >= WELL_SCORED));
  return worth > LEAST_WORTH_WITHOUT_REASONS && seeds > 2 && seedsOf(wellScored) > 1;
}

function trialOfBan(guess: Guess, tally: Tally): Trial | undefined {
  const { agreeing, contrary, told } = guess;
  if (!sparesOthers(guess, tally) || !hasGrounds(guess)) return undefined;
  const trial = fitted(guess);
  if (told === 0) return trial;
  const isOutright = told > 1 && contrary.length <= MOST_CONTRARY["outright ban"] * agreeing.length;
  return { ...trial, shift: isOutright ? TYPED.ban : Math.min(trial.shift, MILD_BAN) };
}

/** One reason explains its own rejection, but a kind that was chosen to fit that leaves no decision to be tried on. */
export const isLoneReason = (guess: Guess, tally: Tally): boolean =>
  !guess.isWelcome && guess.agreeing.length === 1 && guess.naming.length === 1 && sparesOthers(guess, tally);

/** A kind that a reason's words give has a set shift, and was fitted on no rejection. So all of those are held back. */
export const trialOfStated = (guess: Guess, tally: Tally): Trial | undefined =>
  sparesOthers(guess, tally) ? trialFrom(MILD_BAN, gainsAt(MILD_BAN, guess.agreeing)) : undefined;

/** Undefined for a guess that is unsound, or that helps on no decision that is held back. */
export function trialOf(guess: Guess, tally: Tally): Trial | undefined {
  const trial = guess.isWelcome ? trialOfWelcome(guess) : trialOfBan(guess, tally);
  return trial?.helped && trial.shift > 0 === guess.isWelcome ? trial : undefined;
}

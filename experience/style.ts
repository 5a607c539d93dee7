// A workspace's style follows from its decisions and its stored lessons alone. Nothing of it is stored.
import { digest, groupBy, lazy, remembered, uniqueBy } from "../common/collections.js";
import { atOnce, type Steps } from "../common/steps.js";
import { decisionsStamp, type Verdict, verdictsIn } from "../review/decided.js";
import type { Found } from "../review/found.js";
import type { Database } from "../storage/database.js";
import { traitsOf } from "./described.js";
import { accountsFor, type Drawn, gainOn, induce } from "./induce.js";
import { byReason, EDITED, saysWrong } from "./reasons.js";
import { type Adjustment, adjustmentFrom, REFIT_STEP } from "./refit.js";
import {
  type Decided,
  type Lesson,
  type Memory,
  type Ruling,
  type Style,
  type Task,
  type Traits,
  UNMOVED_ODDS,
  VALIDATION,
} from "./types.js";

export const YOUR_DECISIONS = "Your decisions";

const MAX_DECISIONS = 2000;
/** Another workspace's lesson is left out once it makes the decisions here this much less likely, as a logarithm. */
const REFUTED = -2;
const MAX_REASONS = 6;
const SUREST = 0.9995;

export interface Learned {
  style: Style;
  /** How many it was learned from. */
  decisions: number;
  /** The lessons that the decisions give. */
  drawn: Drawn[];
  /** The ids of lessons from elsewhere that the decisions here go against. */
  refuted: string[];
  /** The commonest typed reasons with their decisions, first those that no lesson accounts for. */
  reasons: { decided: Decided[]; isLearned: boolean }[];
}

/** The log-odds of a run's own score. Undefined for an entry that has none. */
export function unmovedOdds({ features, score }: Pick<Found, "features" | "score">): number | undefined {
  const chance = Math.max(1 - SUREST, Math.min(SUREST, score ?? 0));
  return features.odds ?? features[UNMOVED_ODDS] ?? (score === null ? undefined : Math.log(chance / (1 - chance)));
}

/** An edit before approval speaks against the traits that it took away, and for those that it brought. */
export function decidedFrom({ found, approved, reason, editedTo }: Verdict): Decided[] {
  const odds = unmovedOdds(found);
  if (odds === undefined) return [];
  const { id: entry, pattern, category, seed, features, path } = found;
  const traits = traitsOf(found);
  const decided = { entry, pattern, category, seed, odds, features, reason, isUnknownWord: path === "inverted" };
  if (!approved || editedTo === undefined)
    return [{ ...decided, traits, right: approved, isWrong: !approved && saysWrong(reason) }];
  const edited = editedTo === pattern ? traits : traitsOf({ ...found, pattern: editedTo, registers: [] });
  const only = (own: Traits, other: Traits): Traits => ({
    has: (trait) => own.has(trait) && !other.has(trait),
    sought: lazy(() => own.sought().filter((trait) => !other.has(trait))),
  });
  const before = {
    ...decided,
    traits: only(traits, edited),
    isEdit: true,
    right: false,
    reason: reason || EDITED,
  };
  const after = {
    ...decided,
    pattern: editedTo,
    features: {},
    traits: only(edited, traits),
    isEdit: true,
    right: true,
  };
  return after.traits.sought().length > 0 ? [before, after] : [before];
}

export const rulingOf = ({ id, text, transferred, rules = [] }: Lesson): Ruling => ({
  id,
  text: transferred ?? text,
  rules,
});

const ruledIn = ({ tasks }: Pick<Memory, "tasks">): Lesson[] =>
  tasks.flatMap(({ lessons }) => lessons).filter(({ rules }) => rules?.length);

/** Two lessons that say the same move a score once. */
const distinct = (rulings: Ruling[]): Ruling[] =>
  uniqueBy(rulings, ({ rules }) => digest(rules.map(({ traits, without, shift }) => [traits, without, shift > 0])));

type Refit = (decided: Decided[]) => Adjustment;

/** `decided` comes oldest first. */
function* learning(decided: Decided[], stored: Lesson[], refit: Refit): Steps<Learned> {
  const isRefuted = (lesson: Lesson): boolean => !!lesson.basis && gainOn(decided, rulingOf(lesson)) < REFUTED;
  const refuted = stored.filter((lesson) => lesson.enabled && isRefuted(lesson));
  const given = distinct(stored.filter((lesson) => lesson.enabled && !refuted.includes(lesson)).map(rulingOf));
  // The decisions behind a lesson that was switched off would only bring it back under another trait.
  const dismissed = stored.filter(({ enabled, basis }) => basis && !enabled).map(rulingOf);
  const isDismissed = (one: Decided): boolean => dismissed.some((ruling) => accountsFor(ruling, one));
  const heeded = decided.filter((one) => !isDismissed(one));
  const drawn = (yield* induce(heeded, given)).filter(({ id }) => !stored.some((lesson) => lesson.id === id));
  const rulings = [...given, ...drawn.map(({ id, text, rules }) => ({ id, text, rules }))];
  const ranked = groupBy(
    decided.filter(({ features }) => "odds" in features),
    ({ category }) => category,
  );
  yield;
  const adjustments = [...ranked].flatMap(([category, all]) => {
    const counted = all.slice(0, all.length - (all.length % REFIT_STEP));
    const adjustment = refit(counted.filter((one) => ![...rulings, ...dismissed].some((it) => accountsFor(it, one))));
    return Object.keys(adjustment).length ? [[category, adjustment]] : [];
  });
  const isLearned = (group: Decided[]): boolean =>
    2 * group.filter((one) => rulings.some((ruling) => accountsFor(ruling, one))).length > group.length;
  const reasons = byReason(heeded)
    .map((group) => ({ decided: group, isLearned: isLearned(group) }))
    .sort((a, b) => Number(a.isLearned) - Number(b.isLearned));
  return {
    decisions: decided.length,
    reasons: reasons.slice(0, MAX_REASONS),
    style: { rulings, adjustments: Object.fromEntries(adjustments) },
    drawn,
    refuted: refuted.map(({ id }) => id),
  };
}

export const learnStyle = (decided: Decided[], stored: Lesson[]): Learned =>
  atOnce(learning(decided, stored, adjustmentFrom));

/** What was last worked out for a workspace, since a page asks after every decision. */
interface Kept {
  stamp?: string;
  learned?: Learned;
  decided: Map<string, Decided[]>;
  refits: Map<string, Adjustment>;
}
const kept = new WeakMap<Database, Kept>();
const REFITS_KEPT = 12;
const READ_IN_A_STEP = 10;

function keptFor(db: Database): Kept {
  const own = kept.get(db) ?? { decided: new Map(), refits: new Map() };
  kept.set(db, own);
  if (own.decided.size > 2 * MAX_DECISIONS) own.decided.clear();
  if (own.refits.size > REFITS_KEPT) own.refits.clear();
  return own;
}

/** The latest decisions, oldest first. The oldest leave in steps, so that the refit stays as it is in between. */
function latestVerdicts(db: Database): ReturnType<typeof verdictsIn> {
  const all = verdictsIn(db);
  return all.slice(Math.max(0, REFIT_STEP * Math.ceil((all.length - MAX_DECISIONS) / REFIT_STEP)));
}

function* reading(db: Database): Steps<Decided[]> {
  const { decided } = keptFor(db);
  const [stamp, verdicts] = db.reading(() => [decisionsStamp(db), latestVerdicts(db)] as const);
  const all: Decided[] = [];
  for (const { key, read } of verdicts) {
    const isNew = !decided.has(key);
    if (isNew) {
      const own = db.reading(() => decisionsStamp(db) === stamp && decidedFrom(read()));
      if (!own) return yield* reading(db);
      for (const { traits } of own) traits.sought();
      decided.set(key, own);
    }
    all.push(...(decided.get(key) ?? []));
    if (isNew && decided.size % READ_IN_A_STEP === 0) yield;
  }
  return all;
}

export const decidedIn = (db: Database): Decided[] => db.reading(() => atOnce(reading(db)));

/** For a server, which answers between the steps. */
export function* learningIn(db: Database, memory: Pick<Memory, "tasks">): Steps<Learned> {
  const [own, stored] = [keptFor(db), ruledIn(memory)];
  const stamp = digest([decisionsStamp(db), stored]);
  if (own.learned && own.stamp === stamp) return own.learned;
  const refit: Refit = (decided) =>
    remembered(own.refits, digest(decided.map(({ entry, right, odds, reason }) => [entry, right, odds, reason])), () =>
      adjustmentFrom(decided),
    );
  const learned = yield* learning(yield* reading(db), stored, refit);
  return Object.assign(own, { stamp, learned }).learned;
}

export const learnedIn = (db: Database, memory: Pick<Memory, "tasks">): Learned =>
  db.reading(() => atOnce(learningIn(db, memory)));

/** Where no decisions are at hand. */
export const storedStyle = (memory: Pick<Memory, "tasks">): Learned => learnStyle([], ruledIn(memory));

/** The memory's tasks, after one with the lessons that the decisions give. */
export function tasksWith({ tasks }: Pick<Memory, "tasks">, { drawn }: Pick<Learned, "drawn">): Task[] {
  const switchedOff = tasks.find(({ name }) => name === YOUR_DECISIONS)?.lessons ?? [];
  const lessons = [...drawn.map((lesson) => ({ ...lesson, examples: [], enabled: true })), ...switchedOff];
  const others = tasks.filter(({ name }) => name !== YOUR_DECISIONS);
  return lessons.length ? [{ name: YOUR_DECISIONS, ...VALIDATION, lessons }, ...others] : others;
}

// Stores what an entry's standing follows from, and the queues that follow from that.
import { digest } from "../common/collections.js";
import { isSameJson } from "../common/json.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import type { Database } from "../storage/database.js";
import type { Change } from "./change-kinds.js";
import { getEntry } from "./entries.js";
import { stateBefore } from "./history.js";
import { RULES_ACTION, rulesFor } from "./rules.js";
import { type EntryStanding, type Need, type NewVersion, type Review, standingFrom, stateFrom } from "./standing.js";

/** A review that is about to be recorded. */
export interface Mark extends Pick<Review, "verdict">, Partial<Pick<Review, "reason" | "settles" | "canBeBlind">> {
  /** How long the reviewer looked at it. */
  seconds?: number;
}

/** Decisions with these actions only judge entries. */
export const JUDGING = ["approve", "reject", "review"];

/** Whether two decisions on one entry can be undone in either order. */
export const areIndependent = (action: string, other: string): boolean =>
  [action, other].includes(RULES_ACTION) || (JUDGING.includes(action) && JUDGING.includes(other));

/** The same entries are in the sample whoever asks, and a larger sample holds a smaller one. */
export const lotOf = (entry: number): number => Number.parseInt(digest(["sample", entry]).slice(0, 8), 16) % 100;

export function entryStanding(db: Database, entry: number): EntryStanding {
  const steps = db.all<Review | NewVersion>(
    `SELECT kind, decision, who, at, verdict, steps.reason, settles, can_be_blind AS canBeBlind FROM (
       SELECT kind, decision, NULL AS verdict, '' AS reason, 0 AS settles, 0 AS can_be_blind FROM versions WHERE entry = @entry
       UNION ALL SELECT 'review', decision, verdict, reason, settles, can_be_blind FROM reviews WHERE entry = @entry) AS steps
     JOIN decisions ON decisions.id = decision WHERE undone_by IS NULL ORDER BY decision, kind = 'review'`,
    { entry },
  );
  return standingFrom(steps, lotOf(entry), (decision) => rulesFor(db, decision));
}

/** What a verdict is about: all of a sense but its number, its examples, its comments and where it came from. */
const judgedPart = (body: LearnedSense): unknown => [
  Object.entries(body)
    .filter(([field]) => !/^(SENSE|EX|EXAMPLE-.*|COMMENTS|LEARNED|PROVENANCE)$/.test(field))
    .sort(([a], [b]) => a.localeCompare(b)),
  body.PROVENANCE.newConcept,
];

export const changesWhatWasJudged = (before: LearnedSense, after: LearnedSense): boolean =>
  !isSameJson(judgedPart(before), judgedPart(after));

export const insertVersion = (db: Database, entry: number, { decision, kind }: NewVersion): void =>
  void db.run("INSERT INTO versions VALUES (?, ?, ?)", entry, decision, kind);

export function insertReview(db: Database, decision: number, entry: number, who: string, mark: Mark): void {
  const { verdict, reason = "", settles = false, canBeBlind = false, seconds = null } = mark;
  const { version, isSampled, reviews } = entryStanding(db, entry);
  const blind = !!isSampled && reviews[0]?.who !== who;
  const values = [entry, version, decision, verdict, reason, Number(settles), seconds, Number(blind)];
  db.run("INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values, Number(canBeBlind));
}

/** Puts an entry in the queue of second reviews or of disputes, or takes it out. */
export function updateNeed(
  db: Database,
  entry: number,
  { need, reviews }: EntryStanding = entryStanding(db, entry),
): void {
  if (need) db.run("REPLACE INTO open_reviews VALUES (?, ?, ?)", entry, need, reviews[0]?.who);
  else db.run("DELETE FROM open_reviews WHERE entry = ?", entry);
}

/** What an entry still needs, and who reviewed it first. */
export const openReviewOf = (db: Database, entry: number): { need: Need; reviewer: string } | undefined =>
  db.get("SELECT need, reviewer FROM open_reviews WHERE entry = ?", entry);

/** Brings some entries' needs into line with the rules, and returns the changes that their statuses need. */
function followRules(db: Database, entries: number[]): Change[] {
  return entries.flatMap((id): Change[] => {
    const standing = entryStanding(db, id);
    updateNeed(db, id, standing);
    const [status] = db.column("SELECT status FROM entries WHERE id = ?", id);
    if (!standing.status || standing.status === status) return [];
    return [{ kind: "entry", id, ...stateFrom(getEntry(db, id), standing) }];
  });
}

/** New rules can only release the entries that wait for a second review. */
export const afterNewRules = (db: Database): Change[] =>
  followRules(db, db.column("SELECT entry FROM open_reviews WHERE need = 'second-review'"));

export const afterRulesUndone = (db: Database): Change[] =>
  followRules(db, db.column("SELECT DISTINCT entry FROM reviews"));

/** The latest verdict that found this version with no other standing, whether or not it stands itself. */
const openingReviewOf = (db: Database, entry: number, version: number): number =>
  db.count(
    `SELECT max(decision) FROM reviews AS own WHERE entry = @entry AND version = @version AND NOT EXISTS (
       SELECT 1 FROM reviews JOIN decisions ON decisions.id = decision
       WHERE entry = @entry AND version = @version AND decision < own.decision
         AND (undone_by IS NULL OR undone_by > own.decision OR undone_by = decision))`,
    { entry, version },
  );

/**
 * A thing once a decision is marked as undone, given its state before that. An entry is as its other verdicts leave it
 * or, without any, as it was before the first.
 */
export function withoutDecision(db: Database, action: string, before: Change): Change {
  if (before.kind !== "entry") return before;
  const { id } = before;
  const standing = entryStanding(db, id);
  const isVerdict = JUDGING.includes(action);
  if (standing.status) return { ...before, ...stateFrom(isVerdict ? getEntry(db, id) : before, standing) };
  return isVerdict ? { ...before, ...stateBefore(db, openingReviewOf(db, id, standing.version), id) } : before;
}

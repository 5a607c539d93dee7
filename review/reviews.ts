import { digest } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import type { EntryState } from "./entries.js";

/** One person's verdict on one version of an entry. */
export interface Review {
  who: string;
  at: string;
  verdict: "approve" | "reject";
  reason: string;
  /** It overrules the earlier reviews that disagree with it. Settling a disagreement does this. */
  settles: boolean;
}

/** A review that is about to be recorded. */
export interface Mark extends Pick<Review, "verdict">, Partial<Pick<Review, "reason" | "settles">> {
  /** How long the reviewer looked at it. */
  seconds?: number;
}

/** What a workspace asks of its reviewers. */
export interface Policy {
  approvals: number;
  /** The percentage of decided entries that get a blind second review. */
  sample: number;
}

/** What an entry that has been reviewed still needs. */
export const NEEDS = ["second-review", "disputed"] as const;
export type Need = (typeof NEEDS)[number];

/** Decisions with these actions judge an entry. Any other but an undo makes a new version, which nobody has reviewed. */
export const JUDGING = ["approve", "reject", "review"];

export const policyOf = (db: Database): Policy =>
  db.get<Policy>("SELECT approvals, sample FROM review_policy") ?? { approvals: 1, sample: 0 };

export function writePolicy(db: Database, { approvals, sample }: Policy): void {
  if (approvals !== 1 && approvals !== 2) throw new UserError("An entry needs 1 approval or 2.");
  if (!(sample >= 0 && sample <= 100)) throw new UserError("The sample is a percentage from 0 to 100.");
  db.run("UPDATE review_policy SET approvals = ?, sample = ?", approvals, sample);
}

/** A version is named by the decision that made it, and is 0 for an entry as a run left it. */
export const versionUnderReview = (db: Database, entry: number): number =>
  db.count(
    `SELECT max(decision) FROM changes JOIN decisions ON decisions.id = decision
     WHERE kind = 'entry' AND changes.id = ? AND undone_by IS NULL AND action NOT IN (SELECT value FROM json_each(?))`,
    String(entry),
    JSON.stringify([...JUDGING, "undo"]),
  );

export function insertReview(db: Database, decision: number, entry: number, version: number, mark: Mark): void {
  const { verdict, reason = "", settles = false, seconds = null } = mark;
  db.run("INSERT INTO reviews VALUES (@entry, @version, @decision, @verdict, @reason, @settles, @seconds)", {
    entry,
    version,
    decision,
    verdict,
    reason,
    settles: Number(settles),
    seconds,
  });
}

/** The reviews that count, oldest first: each person's latest of this version, unless it was overruled. */
export function reviewsOf(db: Database, entry: number, version = versionUnderReview(db, entry)): Review[] {
  const all = db.all<Omit<Review, "settles"> & { settles: number }>(
    `SELECT who, at, verdict, reviews.reason, settles FROM reviews JOIN decisions ON decisions.id = decision
     WHERE entry = ? AND version = ? AND undone_by IS NULL ORDER BY decision`,
    entry,
    version,
  );
  const isReplaced = (review: (typeof all)[number], at: number): boolean =>
    all
      .slice(at + 1)
      .some(({ who, verdict, settles }) => who === review.who || (settles && verdict !== review.verdict));
  return all
    .filter((review, at) => !isReplaced(review, at))
    .map((review) => ({ ...review, settles: !!review.settles }));
}

/** The decision that first reviewed this version, whether or not it still stands. */
export const firstReviewOf = (db: Database, entry: number): number =>
  db.count("SELECT min(decision) FROM reviews WHERE entry = ? AND version = ?", entry, versionUnderReview(db, entry));

export const isDisputed = (reviews: Review[]): boolean => new Set(reviews.map(({ verdict }) => verdict)).size > 1;

function statusFrom(reviews: Review[], { approvals }: Policy): EntryState["status"] {
  const [first] = reviews;
  if (!first || isDisputed(reviews)) return "pending";
  if (first.verdict === "reject") return "rejected";
  return reviews.length >= approvals ? "approved" : "pending";
}

/** An entry as its reviews leave it. Approval removes the learned mark, and names all who gave it. */
export function stateFrom({ body }: EntryState, reviews: Review[], policy: Policy): EntryState {
  const { LEARNED: _, ...sense } = body;
  const { approvedBy: _by, approvedAt: _at, ...provenance } = body.PROVENANCE;
  const status = statusFrom(reviews, policy);
  const reason = status === "pending" ? "" : (reviews.findLast((review) => review.reason)?.reason ?? "");
  if (status !== "approved") return { status, reason, body: { ...sense, LEARNED: true, PROVENANCE: provenance } };
  const approval = { approvedBy: reviews.map(({ who }) => who).join(", "), approvedAt: reviews.at(-1)?.at };
  return { status, reason, body: { ...sense, PROVENANCE: { ...provenance, ...approval } } };
}

/** The same entries are in the sample whoever asks, and a larger sample holds a smaller one. */
const isSampled = (entry: number, { sample }: Policy): boolean =>
  Number.parseInt(digest(["sample", entry]).slice(0, 8), 16) % 100 < sample;

function needFrom(entry: number, status: EntryState["status"], reviews: Review[], policy: Policy): Need | undefined {
  const [first, second] = reviews;
  if (isDisputed(reviews)) return "disputed";
  if (!first || second) return undefined;
  return status === "pending" || (!first.settles && isSampled(entry, policy)) ? "second-review" : undefined;
}

/** Puts an entry in the queue of second reviews or of disagreements, or takes it out. */
export function updateNeed(db: Database, entry: number, status: EntryState["status"]): void {
  const reviews = reviewsOf(db, entry);
  const need = needFrom(entry, status, reviews, policyOf(db));
  if (need) db.run("REPLACE INTO open_reviews VALUES (?, ?, ?)", entry, need, reviews[0]?.who);
  else db.run("DELETE FROM open_reviews WHERE entry = ?", entry);
}

/** What an entry still needs, and who reviewed it first. */
export const openReviewOf = (db: Database, entry: number): { need: Need; reviewer: string } | undefined =>
  db.get("SELECT need, reviewer FROM open_reviews WHERE entry = ?", entry);

export const awaitingSecondReview = (db: Database): number[] =>
  db.column("SELECT entry FROM open_reviews WHERE need = 'second-review'");

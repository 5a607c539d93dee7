import { groupBy, mean } from "../common/collections.js";
import type { Database } from "../storage/database.js";

export interface ReviewerFigures {
  who: string;
  approved: number;
  rejected: number;
  /** The median. Undefined for someone who has decided only in bulk or on the command line. */
  seconds?: number;
}

export interface PairFigures {
  first: string;
  second: string;
  /** The entries that both reviewed. */
  entries: number;
  agreed: number;
  /** Undefined where both gave one and the same verdict throughout, since chance would have done as well. */
  kappa?: number;
}

/** Cohen's kappa: how far two people agree beyond what their own rates of approval would give by chance. */
export function kappaOf(pairs: [boolean, boolean][]): number | undefined {
  const share = (holds: (pair: [boolean, boolean]) => boolean): number => pairs.filter(holds).length / pairs.length;
  const [first, second] = [share(([approves]) => approves), share(([, approves]) => approves)];
  const byChance = first * second + (1 - first) * (1 - second);
  return byChance < 1 ? (share(([a, b]) => a === b) - byChance) / (1 - byChance) : undefined;
}

function median(numbers: number[]): number | undefined {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1);
  return middle.length ? mean(middle) : undefined;
}

const STANDING = "reviews JOIN decisions ON decisions.id = decision WHERE undone_by IS NULL";

function reviewers(db: Database): ReviewerFigures[] {
  const rows = db.all<{ who: string; verdict: string; seconds: number | null }>(
    `SELECT who, verdict, seconds FROM ${STANDING} ORDER BY who`,
  );
  return [...groupBy(rows, ({ who }) => who)].map(([who, own]) => {
    const approved = own.filter(({ verdict }) => verdict === "approve").length;
    return {
      who,
      approved,
      rejected: own.length - approved,
      seconds: median(own.flatMap(({ seconds }) => seconds ?? [])),
    };
  });
}

/** Each person's first verdict on a version counts. One that settled a disagreement was not independent, and does not. */
function pairs(db: Database): PairFigures[] {
  const rows = db.all<{ first: string; second: string; a: number; b: number }>(
    `WITH firsts AS (
       SELECT entry, version, who, verdict = 'approve' AS approves, min(decision) FROM ${STANDING} AND NOT settles
       GROUP BY entry, version, who)
     SELECT one.who AS first, other.who AS second, one.approves AS a, other.approves AS b
     FROM firsts AS one JOIN firsts AS other USING (entry, version) WHERE one.who < other.who ORDER BY 1, 2`,
  );
  return [...groupBy(rows, ({ first, second }) => JSON.stringify([first, second])).values()].map((both) => ({
    first: both[0]?.first ?? "",
    second: both[0]?.second ?? "",
    entries: both.length,
    agreed: both.filter(({ a, b }) => a === b).length,
    kappa: kappaOf(both.map(({ a, b }) => [!!a, !!b])),
  }));
}

export const agreementOf = (db: Database): { reviewers: ReviewerFigures[]; pairs: PairFigures[] } => ({
  reviewers: reviewers(db),
  pairs: pairs(db),
});

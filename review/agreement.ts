import { groupBy, mean } from "../common/collections.js";
import type { Database } from "../storage/database.js";
import { HIDDEN } from "./blind.js";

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
  /** The entries that the second of them reviewed as part of the blind sample. */
  blind: number;
  /** Over those alone. Undefined where both gave one and the same verdict throughout, as chance would have. */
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

/** Each person's latest verdict on an entry counts, unless it is hidden from whoever asks. */
function reviewers(db: Database, reviewer: string | undefined): ReviewerFigures[] {
  const rows = db.all<{ who: string; verdict: string; seconds: number | null }>(
    `SELECT who, verdict, seconds, max(decision) FROM ${STANDING} AND (@reviewer IS NULL OR entry NOT IN (${HIDDEN}))
     GROUP BY who, entry ORDER BY who`,
    { reviewer },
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

/** Two people are compared once on an entry: by their first verdicts on one version, unless one settled a dispute. */
function pairs(db: Database): PairFigures[] {
  const rows = db.all<{ first: string; second: string; a: number; b: number; blind: number }>(
    `WITH firsts AS (
       SELECT entry, version, who, verdict = 'approve' AS approves, blind, min(decision) AS decision
       FROM ${STANDING} AND NOT settles GROUP BY entry, version, who)
     SELECT one.who AS first, other.who AS second, one.approves AS a, other.approves AS b, min(version),
       iif(one.decision > other.decision, one.blind, other.blind) AS blind
     FROM firsts AS one JOIN firsts AS other USING (entry, version) WHERE one.who < other.who
     GROUP BY 1, 2, entry ORDER BY 1, 2`,
  );
  return [...groupBy(rows, ({ first, second }) => JSON.stringify([first, second])).values()].map((both) => {
    const blind = both.filter((row) => row.blind);
    return {
      first: both[0]?.first ?? "",
      second: both[0]?.second ?? "",
      entries: both.length,
      agreed: both.filter(({ a, b }) => a === b).length,
      blind: blind.length,
      kappa: kappaOf(blind.map(({ a, b }) => [!!a, !!b])),
    };
  });
}

export const agreementOf = (
  db: Database,
  shownTo?: string,
): { reviewers: ReviewerFigures[]; pairs: PairFigures[] } => ({
  reviewers: reviewers(db, shownTo),
  pairs: pairs(db),
});

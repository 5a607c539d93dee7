import type { Database } from "../storage/database.js";
import { type Entry, STATUSES, type Status, selectEntries } from "./entries.js";

export interface ReviewFilter {
  status: Status;
  /** Highest score first, or nearest to one half first. */
  sort: "score" | "doubt";
  /** Part of the pattern, the concept or the seed. */
  text?: string;
  region?: string;
  run?: number;
}

/** A place in the order. Paging from a place, not by count, means that deciding on one page skips nothing on the next. */
export interface Place {
  rank: number;
  id: number;
}

const MATCHING = `status = @status AND (@region IS NULL OR region = @region) AND (@run IS NULL OR run = @run)
  AND (@text IS NULL OR instr(pattern, lower(@text)) OR instr(concept, upper(@text)) OR instr(seed, upper(@text)))`;

const bound = ({ status, text, region, run }: ReviewFilter): object => ({
  status,
  text: text?.trim() || null,
  region: region || null,
  run: run ?? null,
});
const rankColumn = ({ sort }: ReviewFilter): string => (sort === "doubt" ? "by_doubt" : "by_score");

export const placeOf = (filter: ReviewFilter, { id, score }: Entry): Place => ({
  id,
  rank: filter.sort === "doubt" ? Math.abs((score ?? 0.5) - 0.5) : 1 - (score ?? -1),
});

/** The entries after a place or, with `backwards`, those before it. Either way they come in order. */
export function reviewPage(
  db: Database,
  filter: ReviewFilter,
  limit: number,
  from?: Place,
  backwards = false,
): Entry[] {
  const rank = rankColumn(filter);
  const [beyond, direction] = backwards ? ["<", "DESC"] : [">", "ASC"];
  const clause = `WHERE id IN (SELECT id FROM entries INDEXED BY entries_${rank} WHERE ${MATCHING} AND (${rank}, id) ${beyond} (@rank, @id)
    ORDER BY ${rank} ${direction}, id ${direction} LIMIT @limit) ORDER BY ${rank}, id`;
  return selectEntries(db, clause, { ...bound(filter), ...(from ?? { rank: -1, id: 0 }), limit });
}

export const countEntries = (db: Database, filter: ReviewFilter): number =>
  filter.text || filter.region || filter.run
    ? db.count(`SELECT count(*) FROM entries INDEXED BY entries_by_score WHERE ${MATCHING}`, bound(filter))
    : db.count("SELECT count(*) FROM entries WHERE status = ?", filter.status);

export const countByStatus = (db: Database): Record<Status, number> =>
  Object.fromEntries(STATUSES.map((status) => [status, countEntries(db, { status, sort: "score" })])) as Record<
    Status,
    number
  >;

const GROUPS = {
  model: "model",
  path: "path",
  score:
    "iif(score IS NULL, 'no score', printf('%.1f to %.1f', min(9, CAST(score * 10 AS INT)) / 10.0, (min(9, CAST(score * 10 AS INT)) + 1) / 10.0))",
};

/** Of the entries that were decided, how many were approved. */
export const approvalRates = (
  db: Database,
  by: keyof typeof GROUPS,
): { label: string; decided: number; approved: number }[] =>
  db.all(
    `SELECT ${GROUPS[by]} AS label, count(*) AS decided, sum(status = 'approved') AS approved
     FROM entries INDEXED BY entries_rates WHERE status IN ('approved', 'rejected') GROUP BY 1 ORDER BY 1`,
  );

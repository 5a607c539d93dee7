import { normalizePattern, wordsOf } from "../english/pattern.js";
import type { Database } from "../storage/database.js";
import { HIDDEN } from "./blind.js";
import { type Entry, STATUSES, selectEntries } from "./entries.js";
import { openReviewOf } from "./reviews.js";

/** The pending entries that add a property to their seed's meaning wait apart from the others, as "narrower". */
const STATUS_QUEUES = ["pending", "narrower", ...STATUSES.filter((status) => status !== "pending")] as const;

/** The entries that need something more, as each reviewer sees them. */
const TEAM_CONDITIONS = {
  "second-review": `id IN (${HIDDEN})`,
  disputed: "id IN (SELECT entry FROM open_reviews WHERE need = 'disputed')",
  "awaiting-others": "id IN (SELECT entry FROM open_reviews WHERE need = 'second-review' AND reviewer = @reviewer)",
};
type TeamQueue = keyof typeof TEAM_CONDITIONS;

/** For each reviewer, an entry is in one of these and no other. */
export const QUEUES = [...STATUS_QUEUES, ...(Object.keys(TEAM_CONDITIONS) as TeamQueue[])] as const;
export type Queue = (typeof QUEUES)[number];

/** The queues that ask for a reviewer's verdict, in the order in which to take them. */
export const TO_REVIEW = ["pending", "second-review", "narrower", "disputed"] as const;

/** Highest score first, nearest to one half first, or most used in the corpus first. */
export const SORTS = ["score", "doubt", "uses"] as const;

export interface ReviewFilter {
  status: Queue;
  sort: (typeof SORTS)[number];
  /** Part of the pattern, the concept or the seed; or the entry's own sense number. */
  text?: string;
  region?: string;
  /** Only the entries that this run judged. */
  run?: number;
  /** Whose queues these are. Without anyone, an entry is listed under its status whatever else it needs. */
  reviewer?: string;
}

/** A place in the order. Paging from a place, not by count, means that deciding on one page skips nothing on the next. */
export interface Place {
  rank: number;
  id: number;
}

const MAX_OF_SEED = 200;
const NARROWER = "SELECT id FROM entries INDEXED BY entries_narrower WHERE proposes = 'addition'";

const rankColumn = ({ sort }: ReviewFilter): string => `by_${sort}`;
export const isTeamQueue = (status: Queue): status is TeamQueue => status in TEAM_CONDITIONS;

function queueCondition({ status, reviewer }: ReviewFilter): string {
  if (isTeamQueue(status)) return TEAM_CONDITIONS[status];
  if (status === "pending" || status === "narrower") {
    const waiting = `status = 'pending' AND id ${status === "narrower" ? "IN" : "NOT IN"} (${NARROWER})`;
    return reviewer ? `${waiting} AND id NOT IN (SELECT entry FROM open_reviews)` : waiting;
  }
  return "status = @status";
}

/** The queue in which a reviewer finds an entry. A withdrawn one is in none, and leads back to the first. */
export function queueOf(db: Database, reviewer: string, { id, status, proposes }: Entry): Queue {
  const open = openReviewOf(db, id);
  if (open) return open.need === "second-review" && open.reviewer === reviewer ? "awaiting-others" : open.need;
  if (status === "withdrawn") return "pending";
  if (status !== "pending") return status;
  return proposes === "addition" ? "narrower" : "pending";
}

const TEXT_CONDITION = `(instr(lower(pattern), lower(@text)) OR instr(concept, upper(@text)) OR instr(seed, upper(@text))
  OR id IN (SELECT id FROM entries WHERE sense = upper(@text) OR words IN (@words, @plainWords)))`;

/** The SQL for the entries that match. The index of the order holds every column that is asked about. */
function matching(filter: ReviewFilter): string {
  const conditions = [
    queueCondition(filter),
    filter.region && "region = @region",
    filter.run && "(run = @run OR id IN (SELECT entry FROM judged WHERE run = @run))",
    filter.text?.trim() && TEXT_CONDITION,
  ];
  const index =
    isTeamQueue(filter.status) || filter.status === "narrower" ? "" : `INDEXED BY entries_${rankColumn(filter)}`;
  return `entries ${index} WHERE ${conditions.filter(Boolean).join(" AND ")}`;
}

const bound = ({ status, text = "", region, run, reviewer }: ReviewFilter): object => ({
  ...{ status, region, run, reviewer },
  text: text.trim(),
  words: text && wordsOf(normalizePattern(text.slice(0, 200))),
  plainWords: wordsOf(text, "N"),
});

export function placeOf({ sort }: ReviewFilter, { id, score, uses }: Entry): Place {
  const ranks = { score: 1 - (score ?? -1), doubt: Math.abs((score ?? 0.5) - 0.5), uses: -(uses ?? -1) };
  return { id, rank: ranks[sort] };
}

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
  const clause = `WHERE id IN (SELECT id FROM ${matching(filter)} AND (${rank}, id) ${beyond} (@rank, @id)
    ORDER BY ${rank} ${direction}, id ${direction} LIMIT @limit) ORDER BY ${rank}, id`;
  return selectEntries(db, clause, { ...bound(filter), ...(from ?? { rank: Number.MIN_SAFE_INTEGER, id: 0 }), limit });
}

/** The matching entries of the first seed, in the order of ids from `from` on, of which none is being reviewed by others. */
export function entriesOfNextSeed(db: Database, filter: ReviewFilter, from: string, held: number[]): Entry[] {
  const [seed] = db.column<string>(
    `SELECT min(seed) FROM ${matching(filter)} AND seed >= @from
       AND seed NOT IN (SELECT seed FROM entries WHERE id IN (SELECT value FROM json_each(@held)))`,
    { ...bound(filter), from, held: JSON.stringify(held) },
  );
  const clause = `WHERE id IN (SELECT id FROM ${matching(filter)} AND seed = @seed) ORDER BY ${rankColumn(filter)}, id LIMIT ${MAX_OF_SEED}`;
  return selectEntries(db, clause, { ...bound(filter), seed });
}

export const countEntries = (db: Database, filter: ReviewFilter): number =>
  db.count(`SELECT count(*) FROM ${matching(filter)}`, bound(filter));

/** How many entries each queue has, for one reviewer or by status alone. */
export const countByStatus = (db: Database, reviewer?: string): Record<Queue, number> =>
  Object.fromEntries(QUEUES.map((status) => [status, countEntries(db, { status, reviewer, sort: "score" })])) as Record<
    Queue,
    number
  >;

/** Where to start: the first queue that asks for a verdict or, if none does, the candidates that are worth a look. */
export const firstQueue = (db: Database, filter: Omit<ReviewFilter, "status">): Queue =>
  [...TO_REVIEW, "worth-a-look" as const].find((status) => reviewPage(db, { ...filter, status }, 1).length) ??
  "pending";

export const regionsOfEntries = (db: Database): string[] =>
  db.column("SELECT DISTINCT region FROM entries INDEXED BY entries_by_score ORDER BY region");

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

// The senses that a filter finds, in any order and a page at a time.
import { unique } from "../../common/collections.js";
import type { Origin } from "../../lexicon/store/catalogue.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { Database } from "../../storage/database.js";
import { type Condition, conditionOf, DECISIONS_SOUGHT } from "./conditions.js";
import { isDescending, type Order, type SenseFilter } from "./filter.js";

export interface SenseRow {
  id: string;
  category: string;
  concept: string;
  shape: string;
  origin: Origin;
  /** Null until they are counted. */
  uses: number | null;
  /** The codes of the faults that are not dismissed. */
  faults: string[];
  /** The latest decision on it that stands. */
  changed: { decision: number; who: string; at: string } | null;
}

/** A part of the list, with its own order. */
interface Stretch {
  from?: string;
  test?: string;
  order: string;
}

/** Few senses have a fault or a change. They are sorted by it, and the others follow as in a dictionary. */
const rankedFirst = (ranks: string, direction: string): Stretch[] => [
  { from: `(${ranks}) CROSS JOIN catalogue USING (id)`, order: `rank ${direction}, place, id` },
  { test: `id NOT IN (SELECT id FROM (${ranks}))`, order: "place, id" },
];

const RANKS = {
  faults: "SELECT id, count(*) AS rank FROM open_faults WHERE kind = 'sense' GROUP BY id",
  changed: `SELECT sense AS id, max(decision) AS rank FROM sense_changes WHERE decision IN (${DECISIONS_SOUGHT}) GROUP BY sense`,
};

function stretchesOf(filter: SenseFilter, order: Order): Stretch[] {
  const { sort } = order;
  // To follow an index and look up each row for a filter is slower than to sort. A `+` rules that out.
  const column = Object.keys(filter).length > 0 && sort !== "concept" ? `+${sort}` : sort;
  const direction = isDescending(order) ? "DESC" : "ASC";
  if (sort === "faults" || sort === "changed") return rankedFirst(RANKS[sort], direction);
  if (sort === "origin")
    return [
      { test: "origin != 'imported'", order: `origin ${direction}, place, id` },
      { test: "origin = 'imported'", order: "place, id" },
    ];
  // The senses without a concept come last either way.
  if (sort === "concept")
    return [
      { test: "concept > ''", order: `concept ${direction}, place, id` },
      { test: "concept = ''", order: "place, id" },
    ];
  if (sort !== "word") return [{ order: `${column} ${direction}, place, id` }];
  // A word's own senses come first, then the others that answer to it, and then those that only start so.
  const closest = filter.q
    ? "place NOT BETWEEN @start AND @start || ' ', id NOT IN (SELECT value FROM json_each(@found)), "
    : "";
  return [{ order: `${closest}place ${direction}, id ${direction}` }];
}

function idsIn(db: Database, { where, values }: Condition, stretches: Stretch[], limit: number, skipped: number) {
  const ids: string[] = [];
  let offset = skipped;
  for (const { from = "catalogue", test = "true", order } of stretches) {
    if (ids.length === limit) break;
    const source = `FROM ${from} WHERE ${where} AND ${test}`;
    const page = { ...values, limit: limit - ids.length, offset };
    const found = db.column<string>(`SELECT id ${source} ORDER BY ${order} LIMIT @limit OFFSET @offset`, page);
    offset = found.length > 0 || offset === 0 ? 0 : offset - db.count(`SELECT count(*) ${source}`, values);
    for (const id of found) ids.push(id);
  }
  return ids;
}

const BY_WORD: Order = { sort: "word" };

/** All that match. */
export const findSenseIds = (lexicon: Lexicon, filter: SenseFilter, order = BY_WORD): string[] =>
  idsIn(lexicon.db, conditionOf(lexicon, filter), stretchesOf(filter, order), Number.MAX_SAFE_INTEGER, 0);

const countOf = (db: Database, { where, values }: Condition): number =>
  db.count(`SELECT count(*) FROM catalogue WHERE ${where}`, values);

export const countSenses = (lexicon: Lexicon, filter: SenseFilter): number =>
  countOf(lexicon.db, conditionOf(lexicon, filter));

export function tableRows(db: Database, ids: string[]): SenseRow[] {
  const rows = db.all<Omit<SenseRow, "faults" | "changed"> & { faults: string; changed: string | null }>(
    `SELECT catalogue.id, category, concept, shape, origin, uses,
       (SELECT json_group_array(code) FROM open_faults WHERE kind = 'sense' AND id = catalogue.id) AS faults,
       (SELECT json_object('decision', decision, 'who', who, 'at', at) FROM sense_changes JOIN decisions ON id = decision
        WHERE sense = catalogue.id AND undone_by IS NULL AND action != 'undo' AND decision >= (SELECT era FROM knowledge)
        ORDER BY decision DESC) AS changed
     FROM json_each(?) AS sought CROSS JOIN catalogue ON catalogue.id = value ORDER BY sought.key`,
    JSON.stringify(ids),
  );
  return rows.map((row) => ({
    ...row,
    faults: unique<string>(JSON.parse(row.faults)),
    changed: JSON.parse(row.changed ?? "null"),
  }));
}

/** One page of the table, and how many senses match in all. */
export function findSenses(
  lexicon: Lexicon,
  filter: SenseFilter,
  { limit, offset = 0, order = BY_WORD }: { limit: number; offset?: number; order?: Order },
): { total: number; rows: SenseRow[] } {
  const { db } = lexicon;
  return db.reading(() => {
    const condition = conditionOf(lexicon, filter);
    const total = countOf(db, condition);
    const wanted = Math.max(0, Math.min(limit, total - offset));
    const ids = idsIn(db, condition, stretchesOf(filter, order), wanted, offset);
    return { total, rows: tableRows(db, ids) };
  });
}

/** Everyone who has made a decision. */
export const deciders = (db: Database): string[] => db.column("SELECT DISTINCT who FROM decisions ORDER BY who");

import type { Database } from "../../storage/database.js";
import { VERB_KINDS } from "../readiness.js";

export interface SeedFilter {
  word?: string;
  concept?: string;
  definition?: string;
  region?: string;
  /** Absent for every kind of verb, and "all" for nouns and adjectives as well. */
  kind?: string;
  ready?: "yes" | "no";
  /** Whether any entry from the seed is pending or approved. */
  learned?: "yes" | "no";
}

export interface SeedRow {
  id: string;
  kind: string;
  concept: string;
  region: string;
  definition: string;
  ready: number;
  reason: string;
  pending: number;
  approved: number;
}

const LEARNED =
  "EXISTS (SELECT 1 FROM entries INDEXED BY entries_seed WHERE seed = seeds.id AND status IN ('pending', 'approved'))";
const quoted = (kinds: readonly string[]): string => kinds.map((kind) => `'${kind}'`).join(", ");
export const IS_VERB = `kind IN (${quoted(VERB_KINDS)})`;

const startsWith = (start: string): string => `id BETWEEN ${start} AND ${start} || char(1114111)`;

/** The lab writes X_RAY and now and then X RAY, and WordNet X-RAY. */
const WORD_SPELLINGS = ["replace(upper(@word), ' ', '_')", "replace(upper(@word), '-', '_')", "upper(@word)"];

const CONDITIONS = {
  region: "region = @region",
  word: `(${WORD_SPELLINGS.map(startsWith).join(" OR ")})`,
  concept: "instr(concept, replace(upper(@concept), ' ', '-'))",
  definition: "instr(lower(definition), lower(@definition))",
  ready: "ready = (@ready = 'yes')",
  learned: `${LEARNED} = (@learned = 'yes')`,
};

function matching(filter: SeedFilter): string {
  const values = bound(filter);
  const given = Object.entries(CONDITIONS).flatMap(([field, sql]) => (values[field] ? [sql] : []));
  // The index of kinds is no help with a word, nor where most rows have to be read anyway.
  const avoidsIndex = values.word || (filter.kind === "noun" && (values.concept || values.definition));
  const ofKind = `${avoidsIndex ? "+" : ""}${filter.kind ? "kind = @kind" : IS_VERB}`;
  return `FROM seeds WHERE ${[filter.kind === "all" ? "TRUE" : ofKind, ...given].join(" AND ")}`;
}

const FIELDS = ["word", "concept", "definition", "region", "kind", "ready", "learned"] as const;
const bound = (filter: SeedFilter): Record<string, string | null> =>
  Object.fromEntries(FIELDS.map((field) => [field, filter[field]?.trim() || null]));

export const seedIds = (db: Database, filter: SeedFilter): string[] =>
  db.column(`SELECT id ${matching(filter)} ORDER BY id`, bound(filter));

export const countSeeds = (db: Database, filter: SeedFilter): number =>
  db.count(`SELECT count(*) ${matching(filter)}`, bound(filter));

export function listSeeds(db: Database, filter: SeedFilter, limit: number, offset: number): SeedRow[] {
  const entries = (status: string): string =>
    `(SELECT count(*) FROM entries INDEXED BY entries_seed WHERE seed = seeds.id AND status = '${status}') AS ${status}`;
  return db.all(
    `SELECT id, kind, concept, region, definition, ready, reason, ${entries("pending")}, ${entries("approved")}
     FROM seeds WHERE id IN (SELECT id ${matching(filter)} ORDER BY id LIMIT @limit OFFSET @offset) ORDER BY id`,
    { ...bound(filter), limit, offset },
  );
}

/** For each region of the ontology, its ready verb seeds and how many of them have an approved or only a pending entry. */
export function coverage(db: Database): { region: string; seeds: number; approved: number; pending: number }[] {
  const has = (status: string): string =>
    `EXISTS (SELECT 1 FROM entries INDEXED BY entries_seed WHERE seed = seeds.id AND status = '${status}')`;
  return db.all(
    `SELECT region, count(*) AS seeds, sum(${has("approved")}) AS approved, sum(${has("pending")} AND NOT ${has("approved")}) AS pending
     FROM seeds WHERE ready AND ${IS_VERB} GROUP BY region ORDER BY 2 DESC`,
  );
}

export const regions = (db: Database, kind?: string): string[] =>
  db.column(`SELECT DISTINCT region ${matching({ kind })} ORDER BY region`, bound({ kind }));

/** The seeds that have borne an entry or been changed. */
export const workedOnSeeds = (db: Database): string[] =>
  db.column("SELECT seed FROM entries UNION SELECT id FROM revisions WHERE kind = 'seed'");

import type { Database } from "../../storage/database.js";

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
export const IS_VERB = "kind NOT IN ('noun', 'adjective')";
const MATCHING = `FROM seeds WHERE iif(@kind IS NULL, ${IS_VERB}, @kind IN (kind, 'all')) AND (@region IS NULL OR region = @region)
  AND (@word IS NULL OR instr(id, replace(upper(@word), ' ', '_')) = 1)
  AND (@concept IS NULL OR instr(concept, replace(upper(@concept), ' ', '-')))
  AND (@definition IS NULL OR instr(lower(definition), lower(@definition)))
  AND (@ready IS NULL OR ready = (@ready = 'yes')) AND (@learned IS NULL OR ${LEARNED} = (@learned = 'yes'))`;

const FIELDS = ["word", "concept", "definition", "region", "kind", "ready", "learned"] as const;
const bound = (filter: SeedFilter): object =>
  Object.fromEntries(FIELDS.map((field) => [field, filter[field]?.trim() || null]));

export const seedIds = (db: Database, filter: SeedFilter): string[] =>
  db.column(`SELECT id ${MATCHING} ORDER BY id`, bound(filter));

export const countSeeds = (db: Database, filter: SeedFilter): number =>
  db.count(`SELECT count(*) ${MATCHING}`, bound(filter));

export function listSeeds(db: Database, filter: SeedFilter, limit: number, offset: number): SeedRow[] {
  const entries = (status: string): string =>
    `(SELECT count(*) FROM entries INDEXED BY entries_seed WHERE seed = seeds.id AND status = '${status}') AS ${status}`;
  return db.all(
    `SELECT id, kind, concept, region, definition, ready, reason, ${entries("pending")}, ${entries("approved")}
     ${MATCHING} ORDER BY id LIMIT @limit OFFSET @offset`,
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

export const regions = (db: Database): string[] => db.column("SELECT DISTINCT region FROM seeds ORDER BY region");

/** The seeds that have borne an entry or been changed. */
export const workedOnSeeds = (db: Database): string[] =>
  db.column("SELECT seed FROM entries UNION SELECT id FROM revisions WHERE kind = 'seed'");

import type { Database } from "../../storage/database.js";
import { keyOf, type Thing, thingOf, type Version } from "../merge/fields.js";

/** An import's version of a thing, and the fields that were changed both there and here. */
export interface Clash {
  theirs: Version;
  fields: string[];
}

export const clashOf = (db: Database, thing: Thing): Clash | null =>
  JSON.parse(db.column<string>("SELECT body FROM clashes WHERE id = ?", keyOf(thing))[0] ?? "null");

export const countClashes = (db: Database): number => db.count("SELECT count(*) FROM clashes");

export const listClashes = (db: Database, limit = -1, offset = 0): (Thing & Clash)[] =>
  db
    .all<{ id: string; body: string }>("SELECT * FROM clashes ORDER BY id LIMIT ? OFFSET ?", limit, offset)
    .map(({ id, body }) => ({ ...thingOf(id), ...JSON.parse(body) }));

export function storeClash(db: Database, thing: Thing, clash: Clash | null): void {
  if (clash) db.run("REPLACE INTO clashes VALUES (?, ?)", keyOf(thing), JSON.stringify(clash));
  else db.run("DELETE FROM clashes WHERE id = ?", keyOf(thing));
}

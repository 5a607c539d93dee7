// One person has one name, in whatever letter case and spacing it is typed.
import type { Database } from "../storage/database.js";

/** Upper case comes first, so that "ß" and "SS" are the same. */
export const nameKey = (name: string): string =>
  name.normalize("NFKC").toUpperCase().toLowerCase().replace(/\s+/g, " ").trim();

/** A name as it was spelled in that person's first decision. */
export const knownAs = (db: Database, name: string): string =>
  db.column<string>("SELECT name FROM reviewers WHERE key = ?", nameKey(name))[0] ?? name;

/** The name to record a decision under. */
export function enrol(db: Database, name: string): string {
  db.run("INSERT OR IGNORE INTO reviewers VALUES (?, ?)", nameKey(name), name);
  return knownAs(db, name);
}

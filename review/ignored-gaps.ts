// What people have taken off the list of gaps. It changes nothing in the lexicon, so it is no decision.
import type { Database } from "../storage/database.js";

/** A word with its category, or a concept with an empty one. */
export interface GapName {
  name: string;
  category: string;
}

export type Ignored = GapName & { who: string; at: string };

export const gapKey = ({ name, category }: GapName): string => `${category}:${name}`;

export function gapNamed(key: string): GapName {
  const [category = "", ...name] = key.split(":");
  return { name: name.join(":"), category };
}

/** The latest first. */
export const ignoredGaps = (db: Database): Ignored[] => db.all("SELECT * FROM ignored_gaps ORDER BY at DESC, name");

export const ignoredKeys = (db: Database): Set<string> => new Set(ignoredGaps(db).map(gapKey));

export function ignoreGaps(db: Database, who: string, gaps: GapName[]): void {
  const at = new Date().toISOString();
  db.transaction(() => {
    for (const { name, category } of gaps)
      db.run("INSERT OR IGNORE INTO ignored_gaps VALUES (?, ?, ?, ?)", name, category, who, at);
  });
}

export function restoreGaps(db: Database, gaps: GapName[]): void {
  db.transaction(() => {
    for (const { name, category } of gaps)
      db.run("DELETE FROM ignored_gaps WHERE name = ? AND category = ?", name, category);
  });
}

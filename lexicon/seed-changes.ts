import type { Database } from "../storage/database.js";

/** What the engineer has put in place of a seed's generated fillers, sentences or definition. */
export interface SeedChanges {
  subject?: string[];
  object?: string[];
  sentences?: string[];
  definition?: string;
}

export function seedChanges(db: Database, seed: string): SeedChanges {
  return JSON.parse(db.column<string>("SELECT body FROM seed_changes WHERE seed = ?", seed)[0] ?? "{}");
}

export function saveSeedChanges(db: Database, seed: string, changes: SeedChanges): void {
  const given = Object.entries(changes).filter(([, value]) => value?.length);
  if (given.length) db.run("REPLACE INTO seed_changes VALUES (?, ?)", seed, JSON.stringify(Object.fromEntries(given)));
  else db.run("DELETE FROM seed_changes WHERE seed = ?", seed);
}

/** Examples for imported senses are kept beside them, so that they outlive the next import. */
export function addExample(db: Database, sense: string, sentence: string, generated: boolean): void {
  db.run("INSERT OR IGNORE INTO examples VALUES (?, ?, ?)", sense, sentence, Number(generated));
}

export const addedExamples = (db: Database, sense: string): { sentence: string; generated: number }[] =>
  db.all("SELECT sentence, generated FROM examples WHERE sense = ? ORDER BY rowid", sense);

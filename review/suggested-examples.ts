import { examplesOf } from "../lexicon/examples.js";
import type { Sense } from "../lexicon/sense.js";
import type { Database } from "../storage/database.js";

/** Notes sentences that a run generated for a seed. They become its examples only if a person keeps them. */
export function suggestExamples(db: Database, seed: string, sentences: string[]): void {
  for (const sentence of sentences) db.run("INSERT OR IGNORE INTO examples VALUES (?, ?, 1)", seed, sentence);
}

export function suggestedExamples(db: Database, { id, json }: Sense): string[] {
  const kept = examplesOf(json);
  return db
    .column<string>("SELECT sentence FROM examples WHERE sense = ? ORDER BY rowid", id)
    .filter((sentence) => !kept.includes(sentence));
}

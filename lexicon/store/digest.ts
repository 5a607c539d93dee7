import { digest, remembered } from "../../common/collections.js";
import type { Database } from "../../storage/database.js";
import { seedChanges } from "./seed-changes.js";

/**
 * Gives each seed a digest of its sense, its settings, and the verbs of its concept, whose examples it may borrow. All else
 * that its sentences come from is in the lexicon's stamp.
 */
export function seedDigests(db: Database): (id: string) => string {
  const byConcept = new Map<string, string>();
  const verbsOf = (concept: string): string[] =>
    db.column("SELECT body FROM senses WHERE concept = ? AND category = 'V' AND body ->> 'LEARNED' IS NULL", concept);
  return (id) => {
    const { concept = "", body } =
      db.get<{ concept: string; body: string }>("SELECT concept, body FROM senses WHERE id = ?", id) ?? {};
    return digest([body, seedChanges(db, id), remembered(byConcept, concept, () => digest(verbsOf(concept)))]);
  };
}

import type { Holdings } from "../corpus/coverage.js";
import { heldSpellings } from "../lexicon/store/held-spellings.js";
import type { Database } from "../storage/database.js";

/** The senses that approvals and the editor have added to the import, each with the decision that did. */
const ADDED = `
  SELECT sense, max(decision) AS decision FROM entries CROSS JOIN changes ON kind = 'entry' AND changes.id = CAST(entries.id AS TEXT)
  WHERE status = 'approved' AND before ->> 'status' != 'approved' GROUP BY entries.id
  UNION ALL
  SELECT id, min(decision) FROM changes CROSS JOIN revisions USING (kind, id)
  WHERE kind = 'sense' AND base IS NULL AND body IS NOT NULL GROUP BY id`;

/** The words and expressions that the lexicon has, without those that wait for review. */
export function holdingsOf(db: Database): Holdings {
  const added = db.all<{ sense: string; at: string }>(
    `SELECT sense, at FROM (${ADDED}) JOIN decisions ON id = decision ORDER BY decision, sense`,
  );
  const steps = new Map(added.map(({ sense }, index) => [sense, index + 1]));
  return {
    senses: heldSpellings(db).map(({ words, sense, category }) => ({
      words,
      sense,
      category,
      step: steps.get(sense) ?? 0,
    })),
    additions: added.map(({ at }) => at),
  };
}

/** Whether learning from a sentence has already proposed something for these words. */
export const wasInverted = (db: Database, words: string, category = "V"): boolean =>
  db.count(
    "SELECT count(*) FROM entries WHERE words = ? AND category = ? AND path = 'inverted' AND status != 'withdrawn'",
    words,
    category,
  ) > 0;

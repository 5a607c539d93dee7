// An entry as a run found it, which is all that experience needs to describe and to score it.
import type { Category } from "../english/pattern.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { parseSense, patternCategory } from "../lexicon/sense.js";
import type { Database } from "../storage/database.js";
import type { Entry } from "./entries.js";

export interface Found {
  id: number;
  pattern: string;
  category: Category;
  seed: string;
  path: string;
  sources: string[];
  registers?: string[];
  gloss?: string;
  features: Record<string, number>;
  score: number | null;
}

type Weighed = Partial<Pick<Found, "gloss" | "features">>;

function weighedBy(db: Database, clause: string, ...values: unknown[]): Weighed {
  const [body] = db.column<string>(`SELECT body FROM evidence WHERE ${clause} LIMIT 1`, ...values);
  return body ? JSON.parse(body) : {};
}

function foundFrom(id: number, pattern: string, body: LearnedSense, { gloss, features = {} }: Weighed): Found {
  const { seed, path = "", sources = [], registers, score = null } = body.PROVENANCE;
  return { id, pattern, category: patternCategory(body), seed, path, sources, registers, gloss, features, score };
}

/** With the evidence that gave the entry its score. */
export const foundAsScored = (db: Database, { id, pattern, body, seed, run }: Entry): Found =>
  foundFrom(id, pattern, body, weighedBy(db, "entry = ? AND seed = ? AND run <= ? ORDER BY run DESC", id, seed, run));

/** With the latest evidence of the seeds' ranker, which alone has "odds" among its features, or else with any. */
export const foundAsRanked = (db: Database, { id, pattern, body }: Entry): Found =>
  foundFrom(id, pattern, body, weighedBy(db, "entry = ? ORDER BY body ->> '$.features.odds' IS NULL, run DESC", id));

/** As it was before anyone edited it. Later runs may have scored the new pattern, so it has only its first evidence. */
export function foundAtFirst(db: Database, entry: Entry): Found {
  const [before] = db.column<string>(
    "SELECT before -> 'body' FROM changes WHERE kind = 'entry' AND id = ? ORDER BY decision LIMIT 1",
    String(entry.id),
  );
  const body: LearnedSense = before ? JSON.parse(before) : entry.body;
  return foundFrom(entry.id, parseSense(body).pattern, body, weighedBy(db, "entry = ? ORDER BY rowid", entry.id));
}

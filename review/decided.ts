import type { Database } from "../storage/database.js";
import { type Entry, getEntry, selectEntries } from "./entries.js";
import { type Found, foundAsRanked, foundAtFirst } from "./found.js";

/** A verdict on an addition, a new concept or an opposite does not say whether two expressions mean the same. */
const DECIDED = "status IN ('approved', 'rejected') AND proposes = '' AND category = @category";

/** The entries of a category on whose sameness to their seed a person has decided. */
export const decidedEntries = (db: Database, category = "V"): Entry[] =>
  selectEntries(db, `WHERE ${DECIDED} ORDER BY id`, { category });

/** What people decided of an entry. */
export interface Verdict {
  found: Found;
  approved: boolean;
  reason: string;
  /** Its pattern now, if its words or its meaning were edited. */
  editedTo?: string;
}

function verdictOn(db: Database, id: number, reason: string): Verdict {
  const entry = getEntry(db, id);
  const approved = entry.status === "approved";
  const isEdited = db.count("SELECT proposal != meaning || ' ' || words FROM entries WHERE id = ?", id);
  if (isEdited) return { found: foundAtFirst(db, entry), approved, reason, editedTo: entry.pattern };
  return { found: foundAsRanked(db, entry), approved, reason };
}

/**
 * The entries on whose sameness to their seed a person has decided, in the order of the decisions. Each is read on
 * demand, and its key changes when it does. An approval by an import says nothing of this workspace's taste.
 */
export const verdictsIn = (db: Database): { key: string; read(): Verdict }[] =>
  db
    .all<{ id: number; version: number; reason: string }>(
      `SELECT entries.id, entries.version, reviews.reason, max(decision) AS latest
       FROM reviews JOIN decisions ON decisions.id = decision JOIN entries ON entries.id = entry
       WHERE undone_by IS NULL AND status IN ('approved', 'rejected') AND proposes = ''
       GROUP BY entry ORDER BY latest, entry`,
    )
    .map(({ id, version, reason }) => ({ key: `${id} ${version}`, read: () => verdictOn(db, id, reason) }));

/** Changes whenever a verdict may have. */
export const decisionsStamp = (db: Database): unknown => db.count("SELECT max(id) FROM decisions");

/** The decided entries of one expression, in any meaning, the latest first. */
export const decidedWithWords = (db: Database, words: string, category: string): Entry[] =>
  selectEntries(db, `WHERE words = @words AND ${DECIDED} ORDER BY id DESC`, { words, category });

/** The latest decided entries of a concept, then of its region, then of the others. */
export const decidedNear = (db: Database, concept: string, region: string, limit: number, category = "V"): Entry[] =>
  selectEntries(
    db,
    `WHERE id IN (SELECT id FROM entries WHERE ${DECIDED} ORDER BY concept = @concept DESC, region = @region DESC, id DESC LIMIT @limit) ORDER BY id DESC`,
    { concept, region, limit, category },
  );

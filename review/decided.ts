import type { Database } from "../storage/database.js";
import { type Entry, selectEntries } from "./entries.js";

/** A verdict on an addition, a new concept or an opposite does not say whether two expressions mean the same. */
const DECIDED = "status IN ('approved', 'rejected') AND proposes = '' AND category = @category";

/** The entries of a category on whose sameness to their seed a person has decided. */
export const decidedEntries = (db: Database, category = "V"): Entry[] =>
  selectEntries(db, `WHERE ${DECIDED} ORDER BY id`, { category });

/** The ranker's features of the latest entries that were approved or rejected, oldest first. An edited pattern was wrong. */
export function decidedFeatures(
  db: Database,
  limit: number,
  category = "V",
): { features: Record<string, number>; right: boolean }[] {
  return db
    .all<{ features: string | null; isRight: number }>(
      `SELECT status = 'approved' AND proposal = meaning || ' ' || words AS isRight,
         (SELECT body -> 'features' FROM evidence WHERE entry = id ORDER BY run DESC) AS features
       FROM entries WHERE id IN (SELECT id FROM entries WHERE ${DECIDED} ORDER BY id DESC LIMIT @limit) ORDER BY id`,
      { limit, category },
    )
    .flatMap(({ features, isRight }) => (features ? [{ features: JSON.parse(features), right: !!isRight }] : []));
}

/** The latest decided entries of a concept, then of its region, then of the others. */
export const decidedNear = (db: Database, concept: string, region: string, limit: number, category = "V"): Entry[] =>
  selectEntries(
    db,
    `WHERE id IN (SELECT id FROM entries WHERE ${DECIDED} ORDER BY concept = @concept DESC, region = @region DESC, id DESC LIMIT @limit) ORDER BY id DESC`,
    { concept, region, limit, category },
  );

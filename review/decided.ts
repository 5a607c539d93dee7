import type { Database } from "../storage/database.js";
import { type Entry, selectEntries } from "./entries.js";

/** A verdict on an addition, a new concept or an opposite does not say whether two expressions mean the same. */
const DECIDED = "status IN ('approved', 'rejected') AND proposes = '' AND category = @category";

/** The entries of a category on whose sameness to their seed a person has decided. */
export const decidedEntries = (db: Database, category = "V"): Entry[] =>
  selectEntries(db, `WHERE ${DECIDED} ORDER BY id`, { category });

/** An import can approve an entry too, and that says nothing of this workspace's taste. */
const REVIEWED = `EXISTS (SELECT 1 FROM reviews JOIN decisions ON decisions.id = reviews.decision
  WHERE reviews.entry = entries.id AND undone_by IS NULL)`;

const UNEDITED = "proposal = meaning || ' ' || words";

/**
 * The features with which the seeds' ranker last scored an entry, or null if it never did. Only that ranker stores its
 * result among them, as "odds". Runs after an edit may have scored the new pattern, so an edited entry has only its first.
 */
const RANKED_FEATURES = `(SELECT evidence.body -> 'features' FROM evidence
  WHERE entry = entries.id AND evidence.body ->> '$.features.odds' IS NOT NULL
    AND (${UNEDITED} OR evidence.rowid = (SELECT min(rowid) FROM evidence WHERE entry = entries.id))
  ORDER BY evidence.run DESC LIMIT 1)`;

/** The latest candidates of the seeds' ranker that were approved or rejected, oldest first. An edited pattern was wrong. */
export function decidedFeatures(
  db: Database,
  limit: number,
  category = "V",
): { features: Record<string, number>; right: boolean }[] {
  return db
    .all<{ features: string; isRight: number }>(
      `SELECT status = 'approved' AND ${UNEDITED} AS isRight, ${RANKED_FEATURES} AS features FROM entries
       WHERE ${DECIDED} AND ${REVIEWED} AND features IS NOT NULL
       ORDER BY id DESC LIMIT @limit`,
      { limit, category },
    )
    .map(({ features, isRight }) => ({ features: JSON.parse(features), right: !!isRight }))
    .reverse();
}

/** The latest decided entries of a concept, then of its region, then of the others. */
export const decidedNear = (db: Database, concept: string, region: string, limit: number, category = "V"): Entry[] =>
  selectEntries(
    db,
    `WHERE id IN (SELECT id FROM entries WHERE ${DECIDED} ORDER BY concept = @concept DESC, region = @region DESC, id DESC LIMIT @limit) ORDER BY id DESC`,
    { concept, region, limit, category },
  );

import { unique } from "../common/collections.js";
import { changedFields, fieldsOf } from "../lexicon/editing/fields.js";
import { parseSense } from "../lexicon/sense.js";
import type { Database } from "../storage/database.js";
import type { Entry } from "./entries.js";
import { changesSince } from "./history.js";

type Form = Record<string, unknown>;

export interface Merge {
  /** The stale form's own changes, to lay over the entry as it is now. */
  form: Form;
  /** Who decided on the entry in the meantime. */
  others: string[];
  /** The fields that only they changed. */
  kept: string[];
  /** The fields that both changed, differently. The form has the typed value, and this has theirs. */
  clashes: { field: string; theirs: string }[];
}

/** These two show the whole sense as JSON, and so change with almost any other field. */
const ZONES = ["syntax", "meaning"];

/** Merges a form that was opened at an earlier version of an entry, field by field. */
export function mergeEdit(db: Database, entry: Entry, version: number, typed: Form): Merge {
  const since = changesSince(db, entry, version);
  const opened = fieldsOf(parseSense(since[0]?.before.body ?? entry.body));
  const now = fieldsOf(parseSense(entry.body));
  const theirs: Form = changedFields(opened, now);
  const mine: Form = changedFields(now, changedFields(opened, typed));
  return {
    form: mine,
    others: unique(since.map(({ decision }) => decision.who)),
    kept: Object.keys(theirs).filter((field) => !(field in mine) && !ZONES.includes(field)),
    clashes: Object.entries(theirs).flatMap(([field, value]) =>
      field in mine ? [{ field, theirs: String(value) }] : [],
    ),
  };
}

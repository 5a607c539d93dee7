import { isDeepStrictEqual } from "node:util";
import { unique } from "../common/collections.js";
import { fieldsOf } from "../lexicon/editing/fields.js";
import { parseSense } from "../lexicon/sense.js";
import type { Database } from "../storage/database.js";
import type { Entry } from "./entries.js";
import { changesSince } from "./history.js";

type Form = Record<string, unknown>;

export interface Merge {
  /** The entry's fields as they are now, with the stale form's own changes on top. */
  form: Form;
  /** Who decided on the entry in the meantime. */
  others: string[];
  /** The fields that only they changed. */
  kept: string[];
  /** The fields that both changed, differently. The form has the typed value, and this has theirs. */
  clashes: { field: string; theirs: string }[];
  /** Whether the form would change anything. */
  isNew: boolean;
}

/** A browser sends Windows line ends, and a list of one as that one. */
const plain = (value: unknown): string[] =>
  [value ?? []]
    .flat()
    .map((item) => String(item).replaceAll("\r\n", "\n").trim())
    .filter(Boolean);
const differ = (a: unknown, b: unknown): boolean => !isDeepStrictEqual(plain(a), plain(b));

/** These two show the whole sense as JSON, and so change with almost any other field. */
const ZONES = ["syntax", "meaning"];

/** Merges a form that was opened at an earlier version of an entry, field by field. */
export function mergeEdit(db: Database, entry: Entry, version: number, typed: Form): Merge {
  const since = changesSince(db, entry, version);
  const opened: Form = fieldsOf(parseSense(since[0]?.before.body ?? entry.body));
  const now: Form = fieldsOf(parseSense(entry.body));
  const names = unique([...Object.keys(opened), ...Object.keys(now)]);
  const mine = names.filter(
    (name) => name in typed && differ(typed[name], opened[name]) && differ(typed[name], now[name]),
  );
  const theirs = names.filter((name) => differ(now[name], opened[name]));
  return {
    form: { ...typed, ...now, ...Object.fromEntries(mine.map((name) => [name, typed[name]])) },
    others: unique(since.map(({ decision }) => decision.who)),
    kept: theirs.filter((name) => !mine.includes(name) && !ZONES.includes(name)),
    clashes: theirs
      .filter((name) => mine.includes(name))
      .map((field) => ({ field, theirs: plain(now[field]).join(", ") })),
    isNew: mine.length > 0,
  };
}

// Versions of a sense or a concept, compared and merged field by field.
import { unique } from "../../common/collections.js";
import { isSameJson } from "../../common/json.js";
import type { Json } from "../lab-sense.js";
import { joinField } from "./join.js";

/** A sense or a concept, by its id. */
export interface Thing {
  kind: "sense" | "concept";
  id: string;
}

/** A concept's key has the lab's `@`, so it is never a sense's. */
export const keyOf = ({ kind, id }: Thing): string => (kind === "concept" ? `@${id}` : id);
export const thingOf = (key: string): Thing =>
  key.startsWith("@") ? { kind: "concept", id: key.slice(1) } : { kind: "sense", id: key };

/** A thing in the lab's own form, or null where it does not exist. */
export type Version = object | null;

/** Stands among the fields for the thing as a whole. Its value is whether the thing exists. */
export const WHOLE = "(all)";

export const valueIn = (version: Version, field: string): unknown =>
  field === WHOLE ? version !== null : (version as Json | null)?.[field];

export const agree = (a: Version, b: Version, field: string): boolean =>
  isSameJson(valueIn(a, field), valueIn(b, field));

export const fieldsIn = (...versions: Version[]): string[] => unique(versions.flatMap((one) => Object.keys(one ?? {})));

export const differingFields = (a: Version, b: Version): string[] =>
  fieldsIn(a, b).filter((field) => !agree(a, b, field));

/** The order of the fields does not count. */
export const isSameVersion = (a: Version, b: Version): boolean =>
  agree(a, b, WHOLE) && fieldsIn(a, b).every((field) => agree(a, b, field));

/** One version with some fields of another. */
export function withFieldsOf(version: Version, other: Version, fields: string[]): Version {
  if (fields.length === 0) return version;
  if (!version || !other || fields.includes(WHOLE)) return other;
  const pairs = fieldsIn(version, other).map((field) => [
    field,
    valueIn(fields.includes(field) ? other : version, field),
  ]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** Lays what `theirs` changed in `base` over `mine`. Where both changed the same part of a field, mine stands and the field is named. */
export function mergeVersions(base: Version, mine: Version, theirs: Version): { body: Version; clashing: string[] } {
  if (isSameVersion(base, theirs) || isSameVersion(mine, theirs)) return { body: mine, clashing: [] };
  if (isSameVersion(base, mine)) return { body: theirs, clashing: [] };
  if (!base || !mine || !theirs) return { body: mine, clashing: [WHOLE] };
  const news = differingFields(base, theirs).filter((field) => !agree(mine, theirs, field));
  const taken = news.filter((field) => agree(base, mine, field));
  const joined = news
    .filter((field) => !taken.includes(field))
    .map((field) => ({ field, ...joinField(field, base as Json, mine as Json, theirs as Json) }));
  const values = { ...theirs, ...Object.fromEntries(joined.map(({ field, value }) => [field, value])) };
  return {
    body: withFieldsOf(mine, values, news),
    clashing: joined.filter(({ clashes }) => clashes).map(({ field }) => field),
  };
}

export type Effect = "added" | "changed" | "removed";

export function effectOf(before: Version, after: Version): Effect {
  if (!before) return "added";
  return after ? "changed" : "removed";
}

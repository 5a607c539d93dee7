// What every editing form carries so that it can be merged, and what it says when it comes back merged.
import type { ZodType } from "zod";
import { checked, readJson } from "../common/json.js";
import { someOf } from "../common/wording.js";
import type { LabSense } from "../lexicon/lab-sense.js";
import { senseSchema } from "../lexicon/sense-schema.js";
import { versionOf } from "../review/edit.js";
import type { Merge } from "../review/merge.js";
import { text } from "./params.js";

type Typed = Record<string, unknown>;

/** For views/partials/opened.hbs. A form that comes back unmerged keeps the version that it was opened on. */
export const openedOn = (body: unknown, typed: Typed = {}, version: string | number = versionOf(body)): object =>
  typed.version
    ? { version: text(typed.version), opened: text(typed.opened) }
    : { version, opened: JSON.stringify(body) };

export const isStale = (body: unknown, typed: Typed): boolean => !!typed.version && typed.version !== versionOf(body);

/** The sent value itself, since a schema's output would have its keys in another order. */
export function openedIn<Body>(typed: Typed, schema: ZodType): Body | undefined {
  if (!typed.opened) return undefined;
  const body = readJson(text(typed.opened), "The form");
  checked(body, schema, "The form");
  return body as Body;
}

export const openedSense = (typed: Typed): LabSense | undefined =>
  openedIn(typed, senseSchema.required({ SENSE: true, WORD: true }));

const LABELS: Record<string, string> = {
  syntax: "SYN-STRUC",
  meaning: "SEM-STRUC",
  kind: "kinds of words",
  blocked: "blocks",
  subject: "subjects",
  object: "objects",
};

/** "objectConstraint" is "object's constraint". */
const labelOf = (field: string): string =>
  LABELS[field] ?? field.replace(/[A-Z]/, (letter) => `'s ${letter.toLowerCase()}`);

/** `happened` is like "Ada changed HIRE after you opened it". */
export function mergeNotice(happened: string, { kept, clashes }: Merge): object {
  const contested = someOf(clashes.map(({ field }) => labelOf(field)));
  const sentences = [
    `${happened}. Nothing of yours is saved yet.`,
    kept.length > 0
      ? `The form now has your changes and the new ${someOf(kept.map(labelOf))}.`
      : "The form keeps your changes.",
    contested && `You both changed the ${contested}: saving puts yours in its place.`,
    "Check it, and save again.",
  ];
  return {
    problem: sentences.filter(Boolean).join(" "),
    clashes: clashes.map(({ field, theirs }) => ({ label: labelOf(field), theirs })),
    dirty: true,
  };
}

/** Names whoever changed a thing last. */
export const changedBy = ([last]: { who: string }[], name: string): string =>
  `${last?.who ?? "Somebody"} changed ${name} after you opened it`;

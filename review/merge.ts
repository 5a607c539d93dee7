// A form that was opened before somebody else saved is merged as an import is: its own changes are laid over theirs.
import { UserError } from "../common/errors.js";
import { isSameJson } from "../common/json.js";
import { applyFields } from "../lexicon/editing/apply.js";
import { fieldsOf } from "../lexicon/editing/fields.js";
import type { LabSense } from "../lexicon/lab-sense.js";
import { mergeVersions, withFieldsOf } from "../lexicon/merge/fields.js";
import { haveSameZones } from "../lexicon/merge/identity.js";
import { parseSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { versionWithCurrentNames } from "../lexicon/store/renamings.js";

type Fields = Record<string, unknown>;

/** Three versions of a thing. `typed` is what the form makes of the version that it was opened on. */
export interface Stale<Body> {
  opened: Body;
  typed: Body;
  now: Body;
}

export interface Merge {
  /** What the form is to show, over the thing as it is now. */
  fields: Fields;
  /** Whether the thing has all the form's changes already, as after a double click. */
  isSaved: boolean;
  /** The fields that the others changed, whose changes the form now has. */
  kept: string[];
  /** The fields in which both changed the same part. The form has the typed value, and this has theirs. */
  clashes: { field: string; theirs: string }[];
}

/** These two show the whole sense as JSON, and so change with almost any other field. */
const ZONES = ["syntax", "meaning"];

const differing = (a: Fields, b: Fields): string[] =>
  Object.keys({ ...a, ...b }).filter((field) => !isSameJson(a[field] ?? "", b[field] ?? ""));

function plainest(fields: string[]): string[] {
  const plain = fields.filter((field) => !ZONES.includes(field));
  return plain.length > 0 ? plain : fields;
}

/** `show` gives the form's fields for a version. */
export function mergeForm<Body extends object>(
  lexicon: Lexicon,
  kind: "sense" | "concept" | "seed",
  stale: Stale<Body>,
  show: (body: Body) => Fields,
): Merge & { body: Body } {
  // A renamed concept is no change of anyone's to this thing.
  const opened = versionWithCurrentNames(lexicon, kind, stale.opened);
  const merged = mergeVersions(opened, versionWithCurrentNames(lexicon, kind, stale.typed), stale.now);
  const body = merged.body as Body;
  const [fields, now] = [show(body), show(stale.now)];
  const theirs = differing(show(stale.opened), now);
  const overruled = differing(fields, show(withFieldsOf(body, stale.now, merged.clashing) as Body));
  const clashing = theirs.filter((field) => overruled.includes(field));
  return {
    body,
    fields,
    isSaved: differing(fields, now).length === 0,
    kept: plainest(theirs.filter((field) => !clashing.includes(field))),
    clashes: plainest(clashing).map((field) => ({ field, theirs: [now[field] ?? ""].flat().join("\n") })),
  };
}

function makesZonesOf({ ontology }: Lexicon, wanted: LabSense, start: LabSense, fields: Fields): boolean {
  try {
    return haveSameZones(applyFields(ontology, parseSense(start), fields).json, wanted);
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** For a sense or an entry. The zones' JSON stays as it is saved, where the other fields can say the whole change. */
export function mergeSenseForm(lexicon: Lexicon, opened: LabSense, now: LabSense, given: Fields): Merge {
  const typed = applyFields(lexicon.ontology, parseSense(opened), given).json;
  const merge = mergeForm(lexicon, "sense", { opened, typed, now }, (body) => fieldsOf(parseSense(body)));
  const plain = Object.fromEntries(Object.entries(merge.fields).filter(([field]) => !ZONES.includes(field)));
  return makesZonesOf(lexicon, merge.body, now, plain) ? { ...merge, fields: plain } : merge;
}

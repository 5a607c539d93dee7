// The changes that can be made to many senses at once, each as what it does to one.
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import { checked } from "../../common/json.js";
import { tidied } from "../../common/text.js";
import { isKnown } from "../../lexicon/checks.js";
import { renamedInSense } from "../../lexicon/concept-names.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { fieldsSchema } from "../../lexicon/editing/fields.js";
import { type LabSense, spelled } from "../../lexicon/lab-sense.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { CASE_ROLES } from "../../ontology/concept.js";
import { hyphenated } from "../../ontology/names.js";
import { noConcept } from "../changes.js";
import { renaming } from "../renamed-entries.js";
import { nameInUse } from "../table/conditions.js";
import { withRoleReplaced } from "./replace-role.js";

/** The editor's fields that can have one value in many senses, and the lab's COMMENTS. */
export const BULK_FIELDS = [
  "definition",
  "comments",
  "synonyms",
  "concept",
  "separable",
  "subject-role",
  "subject-constraint",
  "object-role",
  "object-constraint",
  "second-role",
  "second-constraint",
  "third-role",
  "third-constraint",
] as const;

const name = (what: string) => z.string(`name ${what}`).trim().min(1, `name ${what}`).max(200);

const editSchema = z.discriminatedUnion(
  "action",
  [
    z.object({
      action: z.literal("set"),
      field: z.enum(BULK_FIELDS, `choose among ${BULK_FIELDS.join(", ")}`),
      value: z.string().max(2000, "it has more than 2,000 characters").transform(tidied).default(""),
    }),
    z.object({ action: z.literal("replace-concept"), from: name("the old concept"), to: name("the new concept") }),
    z.object({
      action: z.literal("replace-role"),
      from: name("the old role"),
      to: name("the new role"),
      of: z.string().trim().max(200).optional(),
    }),
    z.object({ action: z.literal("retire") }),
  ],
  "choose among set, replace-concept, replace-role and retire",
);

/** The fix for two duplicates also has an edit of its own, which takes some synonyms off each. */
export type BulkEdit = z.infer<typeof editSchema> | { action: "remove-synonyms"; synonyms: Map<string, string[]> };

export const readEdit = (given: unknown): BulkEdit => checked(given, editSchema, "The change");

export interface Editing {
  /** How the history names it: "replace role", and "THEME with PATH". */
  action: string;
  subject: string;
  /** Null retires the sense. It throws where this sense cannot take the change. */
  edit(sense: Sense): LabSense | null;
}

function setting({ ontology }: Lexicon, field: (typeof BULK_FIELDS)[number], value: string): Editing {
  const named = {
    action: "set field",
    subject: value ? `${field} to “${value.slice(0, 200)}”` : `${field} to nothing`,
  };
  if (field === "comments")
    return { ...named, edit: ({ json }) => ((json.COMMENTS ?? "") === value ? json : { ...json, COMMENTS: value }) };
  const fields = { [field.replace(/-(\w)/, (_, letter) => letter.toUpperCase())]: value };
  checked(fields, fieldsSchema, "The change");
  return { ...named, edit: (sense) => applyFields(ontology, sense, fields).json };
}

function replacingConcept(lexicon: Lexicon, typedFrom: string, typedTo: string): Editing {
  const [from, to] = [nameInUse(lexicon, typedFrom), nameInUse(lexicon, typedTo)];
  if (!isKnown(lexicon.ontology, to)) throw new UserError(noConcept(lexicon, to));
  return {
    action: "replace concept",
    subject: `${from} with ${to}`,
    edit: ({ json }) => renamedInSense(lexicon.ontology, json, renaming(from, to)),
  };
}

function replacingRole(lexicon: Lexicon, typed: { from: string; to: string; of?: string }): Editing {
  const [from, to, of] = [hyphenated(typed.from), hyphenated(typed.to), typed.of && nameInUse(lexicon, typed.of)];
  if (!CASE_ROLES.includes(to) && !lexicon.ontology.properties().has(to))
    throw new UserError(`The ontology has no role or property ${to}. Use one such as AGENT or THEME.`);
  return {
    action: "replace role",
    subject: `${from} with ${to}${of ? ` in ${of}` : ""}`,
    edit: ({ json }) => (from === to ? json : withRoleReplaced(json, { from, to, of })),
  };
}

const removingSynonyms = (synonyms: Map<string, string[]>): Editing => ({
  action: "remove synonyms",
  subject: [...synonyms].map(([id, words]) => `“${words.map(spelled).join(", ")}” from ${id}`).join(", and "),
  edit: ({ id, json }) => ({ ...json, SYNONYMS: json.SYNONYMS?.filter((word) => !synonyms.get(id)?.includes(word)) }),
});

/** Refuses at once a change that no sense could take. */
export function editingOf(lexicon: Lexicon, edit: BulkEdit): Editing {
  if (edit.action === "set") return setting(lexicon, edit.field, edit.value);
  if (edit.action === "replace-concept") return replacingConcept(lexicon, edit.from, edit.to);
  if (edit.action === "replace-role") return replacingRole(lexicon, edit);
  if (edit.action === "remove-synonyms") return removingSynonyms(edit.synonyms);
  return { action: "retire", subject: "", edit: () => null };
}

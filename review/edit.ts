import { z } from "zod";
import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { checked } from "../common/json.js";
import { checkSense } from "../lexicon/checks.js";
import { cloneSense, requireFrame } from "../lexicon/clone.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { framesOf, headKey, roleOf } from "../lexicon/meaning.js";
import { addExample } from "../lexicon/seed-changes.js";
import { baseKey, type Json, joinExamples, learnedExamples, type Sense } from "../lexicon/sense.js";
import { movableParticle, SHAPES } from "../lexicon/shape.js";
import { CASE_ROLES } from "../ontology/concept.js";
import type { Ontology } from "../ontology/ontology.js";
import { decide, recordDecision, type Seen } from "./decisions.js";
import type { LearnedSense } from "./entries.js";

export const SEPARABILITIES = ["unknown", "optional", "required", "never"] as const;

const short = z.string().trim().max(300).default("");
const fieldsSchema = z.object({
  pattern: short,
  shape: z.enum(SHAPES),
  separable: z.enum(SEPARABILITIES),
  concept: short,
  subjectRole: short,
  subjectConstraint: short,
  objectRole: short,
  objectConstraint: short,
  definition: z.string().trim().max(2000),
  /** One a line. */
  examples: z.string().max(20_000),
});
export type Fields = z.infer<typeof fieldsSchema>;

const PLACES = ["subject", "object"] as const;

/** "HUMAN, ORGANIZATION" or "NOT HUMAN" */
const constraintText = (sem: unknown): string =>
  [sem ?? []]
    .flat(3)
    .join(", ")
    .replace(/^NOT, /, "NOT ");

export function fieldsOf(sense: LearnedSense): Fields {
  const frame = requireFrame(sense);
  const [subject, object] = PLACES.map((place) => roleOf(sense, frame[place]?.variable));
  return {
    pattern: sense.PROVENANCE.pattern,
    shape: SHAPES.find((shape) => shape === sense.PROVENANCE.shape) ?? "automatic",
    separable: sense.SEPARABLE ?? "unknown",
    concept: headKey(sense) ?? "",
    subjectRole: subject?.key ?? "",
    subjectConstraint: constraintText(subject?.facets.SEM),
    objectRole: object?.key ?? "",
    objectConstraint: constraintText(object?.facets.SEM),
    definition: sense.DEF ?? "",
    examples: learnedExamples(sense).join("\n"),
  };
}

/** The head frame with the roles and constraints of the fields. Its other slots, and their order, stay. */
function editedSlots(ontology: Ontology, sense: Sense, old: Fields, fields: Fields): Json {
  const frame = requireFrame(sense);
  const slots: [string, unknown][] = Object.entries(framesOf(sense)[old.concept] ?? {});
  const known = [...CASE_ROLES, ...ontology.rows(fields.concept).map(({ slot }) => slot.toUpperCase())];
  const places = PLACES.map((place) => ({ place, at: slots.findIndex(([key]) => key === old[`${place}Role`]) }));
  for (const { place, at } of places) {
    const [role, constraint] = [fields[`${place}Role`].toUpperCase(), fields[`${place}Constraint`].toUpperCase()];
    if (!frame[place] || (role === old[`${place}Role`] && constraint === old[`${place}Constraint`])) continue;
    if (!role && at < 0) throw new UserError(`Give the ${place} a role, so that its constraint has a place.`);
    if (role && role !== old[`${place}Role`] && !known.includes(baseKey(role)))
      throw new UserError(`${fields.concept} has no role ${role}. Use one such as AGENT or THEME.`);
    const names = constraint.split(/[\s,]+/).filter(Boolean);
    const facets = {
      ...roleOf(sense, frame[place].variable)?.facets,
      VALUE: `^$VAR${frame[place].variable}`,
      SEM: names.length > 1 ? names : names[0],
    };
    slots[at < 0 ? slots.length : at] = [role, facets];
  }
  const named = slots.filter(([role]) => role);
  if (unique(named.map(([role]) => role)).length < named.length)
    throw new UserError("Two arguments have the same role. Give each its own.");
  return Object.fromEntries(named);
}

/** A sense with the fields applied. A fault that the sense already had, from its seed, does not block an edit. */
export function applyFields(ontology: Ontology, sense: LearnedSense, given: unknown): LearnedSense {
  const typed = checked(given, fieldsSchema, "The entry");
  const fields = { ...typed, concept: typed.concept.toUpperCase().replace(/^@/, "") };
  const old = fieldsOf(sense);
  if (old.concept && !fields.concept) throw new UserError("Name the concept that the expression means.");
  if (!old.concept && fields.concept)
    throw new UserError("This meaning has no head concept to replace. Leave the concept empty.");
  const frames = Object.entries(framesOf(sense));
  if (fields.concept !== old.concept && frames.some(([key]) => key === fields.concept))
    throw new UserError(`The meaning already has a frame ${fields.concept}.`);
  const meaning = frames.map(([key, frame]) =>
    key === old.concept ? [fields.concept, editedSlots(ontology, sense, old, fields)] : [key, frame],
  );
  const changed: LearnedSense = { ...sense, "SEM-STRUC": Object.fromEntries(meaning) };
  const shaped =
    fields.pattern === old.pattern && fields.shape === old.shape
      ? changed
      : (cloneSense(changed, fields.pattern, fields.shape) as LearnedSense);
  const { pattern, shape } = shaped.PROVENANCE;
  if (["optional", "required"].includes(fields.separable) && !movableParticle(pattern))
    throw new UserError(
      `"${pattern}" has no particle that could stand after the object. Set separable to "never" or "unknown".`,
    );
  const result: LearnedSense = {
    ...sense,
    WORD: shaped.WORD,
    DEF: fields.definition,
    EX: joinExamples(
      unique(
        fields.examples
          .split(/[\r\n]+/)
          .map((line) => line.trim())
          .filter(Boolean),
      ),
    ),
    "SYN-STRUC": shaped["SYN-STRUC"],
    "SEM-STRUC": shaped["SEM-STRUC"],
    SEPARABLE: fields.separable === "unknown" && !movableParticle(pattern) ? undefined : fields.separable,
    PROVENANCE: { ...sense.PROVENANCE, pattern, shape },
  };
  const inherited = checkSense(ontology, sense).map(({ message }) => message);
  const problems = checkSense(ontology, result).filter(({ message }) => !inherited.includes(message));
  if (problems.length) throw new UserError(problems.map(({ message }) => message).join(" "));
  return result;
}

export function editEntry(
  lexicon: Lexicon,
  who: string,
  seen: Seen,
  fields: unknown,
  { approve = false } = {},
): number {
  return lexicon.db.transaction(() => {
    const edit = recordDecision(lexicon, { who, action: "edit" }, [seen], (entry) => ({
      ...entry,
      body: applyFields(lexicon.ontology, entry.body, fields),
    }));
    return approve ? decide(lexicon, who, "approve", [{ id: seen.id }]) : edit;
  });
}

/** Adds an example to any sense. For a learned one that is a decision, whose id is returned. */
export function attachExample(lexicon: Lexicon, who: string, senseId: string, sentence: string): number | undefined {
  const example = sentence.replace(/\s+/g, " ").trim();
  if (!example || example.length > 2000) throw new UserError("An example has between 1 and 2,000 characters.");
  if (example.includes("@ @"))
    throw new UserError("Words of this sentence were blanked out by the corpus's publisher. Choose another.");
  const { SENSE } = lexicon.get(senseId);
  const [id] = lexicon.db.column<number>("SELECT id FROM entries WHERE sense = ?", SENSE);
  if (id === undefined) return void addExample(lexicon.db, SENSE, example, false);
  return recordDecision(lexicon, { who, action: "add example", reason: example.slice(0, 200) }, [{ id }], (entry) => ({
    ...entry,
    body: { ...entry.body, EX: joinExamples(unique([...learnedExamples(entry.body), example])) },
  }));
}

// Clones that do not mean just what their seed means.
import { UserError } from "../common/errors.js";
import { categoryOf } from "../english/pattern.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import type { Ontology } from "../ontology/ontology.js";
import { propertyName } from "../ontology/property.js";
import {
  type Addition,
  baseKey,
  isObject,
  type Json,
  type LabSense,
  type LearnedSense,
  type NewConcept,
  variablesIn,
} from "./lab-sense.js";
import { withoutVariables } from "./meaning.js";
import { type Argument, parseSense, type Sense } from "./sense.js";
import { fillerSchema } from "./sense-schema.js";
import { withSlot } from "./slots.js";
import { writeKeyed } from "./syntax/keyed.js";
import { writeListed } from "./syntax/listed.js";
import { inWordOrder, type Part } from "./syntax/part.js";

function slotOf({ meaning }: Sense, property: string): unknown {
  const frame = meaning.frames[meaning.head ?? ""];
  return Object.entries(isObject(frame) ? frame : {}).find(([key]) => baseKey(key) === propertyName(property))?.[1];
}

/** The optional phrase that fills a property, as "(with Y)" fills INSTRUMENT. */
const phraseFilling = (sense: Sense, property: string): Argument | undefined =>
  sense.arguments.find(
    ({ adjunct, holder, variable }) =>
      adjunct && holder.optional && variablesIn(slotOf(sense, property)).includes(variable),
  );

/** Whether a run could find something to add to a verb. WordNet's concepts state no roles or scales. */
export const canBeNarrowed = (ontology: Ontology, { category, meaning }: Sense): boolean =>
  category === "V" && !!meaning.head && ontology.slotsOf(meaning.concept).size > 0;

/** Why a sense cannot be narrowed by a property, if it cannot. */
export function additionObstacle(sense: Sense, property: string): string | undefined {
  if (!sense.meaning.head) return "Its meaning is not headed by a concept, so nothing can be added to it.";
  if (slotOf(sense, property) === undefined || phraseFilling(sense, property)) return undefined;
  return `Its meaning already fills ${propertyName(property)}. Choose another property.`;
}

/** A sense without some optional parts of its syntax, and without what they meant. */
export function withoutPhrases<Own extends LabSense>(json: Own, { parts, meaning }: Sense, gone: Part[]): Own {
  const like = json["SYN-STRUC"];
  const others = parts.filter((part) => !gone.includes(part));
  const variables = inWordOrder(gone).flatMap(({ variable }) => variable ?? []);
  return {
    ...json,
    "SYN-STRUC": Array.isArray(like) ? writeListed(others) : writeKeyed(others, like),
    "SEM-STRUC": withoutVariables(meaning.frames, variables),
  };
}

/** A clone with one more slot in its head frame. An optional phrase that filled the slot goes: "vacuum X" has no "(with Y)". */
export function narrowed(clone: LearnedSense, { property: written, filler }: Addition): LearnedSense {
  const property = propertyName(written);
  const sense = parseSense(clone);
  const obstacle = additionObstacle(sense, property);
  if (obstacle) throw new UserError(`"${sense.pattern}" cannot be narrowed. ${obstacle}`);
  const phrase = phraseFilling(sense, property);
  const open = phrase ? withoutPhrases(clone, sense, [phrase.holder]) : clone;
  const { frames, head = "" } = parseSense(open).meaning;
  const slots = frames[head];
  return {
    ...open,
    "SEM-STRUC": { ...frames, [head]: { ...(isObject(slots) ? slots : {}), [property]: filler } },
    PROVENANCE: { ...clone.PROVENANCE, addition: { property, filler } },
  };
}

/** A narrower sense with just its seed's meaning again. */
export function withoutAddition(sense: LearnedSense): LearnedSense {
  const { addition, ...provenance } = sense.PROVENANCE;
  const { frames, head = "" } = parseSense(sense).meaning;
  const slots = frames[head];
  if (!addition || !isObject(slots)) return { ...sense, PROVENANCE: provenance };
  const others: Json = Object.fromEntries(Object.entries(slots).filter(([key]) => key !== addition.property));
  return { ...sense, "SEM-STRUC": { ...frames, [head]: others }, PROVENANCE: provenance };
}

/** "PINK-SLIP" for "pink slip" or "@pink_slip". */
export const asConceptName = (typed: string): string => conceptName(typed.trim()).replace(/[\s_]+/g, "-");

/** A plain noun with the clone's words, whose whole meaning is a concept. */
export function asNounOf(clone: LearnedSense, concept: string, definition: string): LearnedSense {
  const ofSeedsMeaning = ["MEANING-PROCEDURES", "OUTPUT-SYNTAX"].filter((field) => field in clone);
  return {
    ...clone,
    ...Object.fromEntries(ofSeedsMeaning.map((field) => [field, []])),
    ...(variablesIn(clone["TMR-HEAD"]).length > 0 && { "TMR-HEAD": "NIL" }),
    DEF: definition,
    "SYN-STRUC": Array.isArray(clone["SYN-STRUC"]) ? [{ type: "root" }] : { ROOT: "$VAR0", CAT: "N" },
    "SEM-STRUC": concept,
  };
}

/** A sense whose concept has another name, and all its roles. */
function withHeadNamed(sense: LearnedSense, name: string): LearnedSense {
  const { head = "" } = parseSense(sense).meaning;
  return { ...sense, "SEM-STRUC": withSlot(sense["SEM-STRUC"], { path: [head], part: "key", value: name }) };
}

/** A clone whose concept is proposed with it. A verb keeps its roles, and so does a sense that renames its proposal. */
export function withNewConcept(clone: LearnedSense, { name, parent, definition }: NewConcept): LearnedSense {
  const newConcept = { name: asConceptName(name), parent: conceptName(parent), definition };
  const { addition: _, ...provenance } = clone.PROVENANCE;
  const keepsRoles = categoryOf(clone.CAT) === "V" || provenance.newConcept;
  const named = keepsRoles ? withHeadNamed(clone, newConcept.name) : asNounOf(clone, newConcept.name, definition);
  return { ...named, DEF: definition, PROVENANCE: { ...provenance, newConcept } };
}

export const conceptFrom = ({ name, parent, definition }: NewConcept): Concept => ({
  name: `@${name}`,
  isa: [`@${parent}`],
  def: definition,
  local: [],
  block: [],
  private: {},
});

/** After an edit of SEM-STRUC or DEF, the addition and the new concept are what the sense now says they are. */
export function withCurrentProposals(edited: LearnedSense): LearnedSense {
  const { addition, newConcept, ...others } = edited.PROVENANCE;
  if (!addition && !newConcept) return edited;
  const sense = parseSense(edited);
  const { head, concept } = sense.meaning;
  const { data: filler } = fillerSchema.safeParse(addition && slotOf(sense, addition.property));
  const isFixed = filler !== undefined && variablesIn(filler).length === 0;
  const provenance = {
    ...others,
    ...(addition && isFixed && { addition: { ...addition, filler } }),
    ...(newConcept && head && { newConcept: { ...newConcept, name: concept, definition: sense.definition } }),
  };
  return { ...edited, PROVENANCE: provenance };
}

import type { Ontology } from "../ontology/ontology.js";
import { allows, withConcept } from "./change-concept.js";
import { asConceptName } from "./derive.js";
import { applyFields } from "./editing/apply.js";
import { changedFields, fieldsOf } from "./editing/fields.js";
import { eventPath } from "./editing/roles.js";
import { isObject } from "./lab-sense.js";
import { parseSense, type Sense } from "./sense.js";

/** Whether the frame that heads a meaning has a slot which a concept lacks. */
function hasStraySlot(ontology: Ontology, { meaning }: Sense, concept: string): boolean {
  const frame = meaning.frames[meaning.head ?? ""];
  return isObject(frame) && Object.keys(frame).some((slot) => !allows(ontology, concept, slot));
}

/**
 * A learned sense with a form's fields. Where its new concept lacks some of the old one's roles, they go with their
 * phrases. Whatever else was typed is applied after that, so a role that the person chose is kept and checked.
 */
export function applyEntryForm(ontology: Ontology, sense: Sense, given: unknown): Sense {
  const { concept: typed, ...others } = changedFields(fieldsOf(sense), given);
  const concept = asConceptName(typed ?? "");
  const isRewritten = [others.meaning, others.syntax, others.pattern].some((field) => field !== undefined);
  const isHead = eventPath(sense.meaning).join() === sense.meaning.head;
  if (!typed || !isHead || !ontology.find(concept) || !hasStraySlot(ontology, sense, concept))
    return applyFields(sense, given);
  if (!isRewritten) return applyFields(parseSense(withConcept(ontology, sense, concept)), others);
  // New words or zones may bring places of their own, so they come first. A SEM-STRUC that was written out stays whole.
  if (others.meaning !== undefined) return applyFields(sense, given);
  return parseSense(withConcept(ontology, applyFields(sense, others), concept));
}

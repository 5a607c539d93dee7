// A sense with another concept, and with only those roles that the concept has.
import { UserError } from "../common/errors.js";
import type { Ontology } from "../ontology/ontology.js";
import { asConceptName, withoutPhrases } from "./derive.js";
import { withRoles } from "./editing/roles.js";
import { baseKey, isLearned, isObject, type Json, type LabSense, variablesIn } from "./lab-sense.js";
import { bindingOf, variablesUsed } from "./meaning.js";
import { parseSense, type Sense } from "./sense.js";
import { slotsOf, withSlot } from "./slots.js";
import { inWordOrder } from "./syntax/part.js";

/** A place that has lost its role takes the first of these that the concept has and no other place fills. */
const ROLES_OF = { subject: ["AGENT", "EXPERIENCER", "THEME"], object: ["THEME", "BENEFICIARY", "DESTINATION"] };

/** An ontology that states no slots for a concept rules none out. */
function allows(ontology: Ontology, concept: string, slot: string): boolean {
  const slots = ontology.slotsOf(concept);
  return slots.size === 0 || slots.has(baseKey(slot));
}

/** Whether the frame that heads a meaning has a slot which a concept lacks. */
export function hasStraySlot(ontology: Ontology, { meaning }: Sense, concept: string): boolean {
  const frame = meaning.frames[meaning.head ?? ""];
  return isObject(frame) && Object.keys(frame).some((slot) => !allows(ontology, concept, slot));
}

/** The head frame with another concept. A constraint was the old concept's, so a role keeps only its variable. */
function withOwnSlots(ontology: Ontology, { meaning }: Sense, concept: string): Json {
  const old = meaning.frames[meaning.head ?? ""];
  const kept = Object.entries(isObject(old) ? old : {})
    .filter(([slot]) => allows(ontology, concept, slot))
    .map(([slot, held]) => [slot, isObject(held) && variablesIn(held.VALUE).length ? { VALUE: held.VALUE } : held]);
  const frames = Object.entries(meaning.frames);
  return Object.fromEntries([[concept, Object.fromEntries(kept)], ...frames.filter(([key]) => key !== meaning.head)]);
}

/** The roles for a verb's subject and object, where the meaning no longer has them. */
function missingRoles(ontology: Ontology, { json, meaning, subject, arguments: open }: Sense): Map<number, string> {
  const object = open.find(({ adjunct }) => !adjunct);
  const taken = [subject, ...open].map((place) => place && bindingOf(meaning, place.variable)?.role);
  const roles = new Map<number, string>();
  for (const [name, place] of [["subject", subject] as const, ["object", object] as const]) {
    if (!place || variablesUsed(json).includes(place.variable)) continue;
    const role = ROLES_OF[name].find((one) => !taken.includes(one) && allows(ontology, meaning.concept, one));
    if (!role) throw new UserError(`${meaning.concept} has no role for the verb's ${name}. Choose another concept.`);
    roles.set(place.variable, role);
    taken.push(role);
  }
  return roles;
}

function withHeadConcept(ontology: Ontology, sense: Sense, concept: string): LabSense {
  if (concept === sense.meaning.head) return sense.json;
  let changed = parseSense({ ...sense.json, "SEM-STRUC": withOwnSlots(ontology, sense, concept) });
  if (sense.category === "V")
    changed = parseSense({ ...changed.json, "SEM-STRUC": withRoles(changed.meaning, missingRoles(ontology, changed)) });
  const lost = variablesUsed(sense.json).filter((variable) => !variablesUsed(changed.json).includes(variable));
  const idle = changed.parts.filter(
    (part) => part.optional && inWordOrder([part]).some(({ variable = -1 }) => lost.includes(variable)),
  );
  const json = idle.length ? withoutPhrases(changed.json, changed, idle) : changed.json;
  const isBare = JSON.stringify(json["SEM-STRUC"]) === JSON.stringify({ [concept]: {} });
  return isBare && sense.category === "N" ? { ...json, "SEM-STRUC": concept } : json;
}

/**
 * "Like this sense, but with this concept." The concept heads the meaning or, where none does, takes the place of the one
 * that fills a slot: "dental" is RELATION TOOTH. Roles that it lacks go, and so do the optional phrases that filled them.
 */
export function withConcept(ontology: Ontology, sense: Sense, typed: string): LabSense {
  const concept = asConceptName(typed);
  if (!ontology.find(concept)) throw new UserError(`The ontology has no concept ${concept}.`);
  const { head, frames } = sense.meaning;
  const filled = slotsOf(frames).find(({ part, value }) => part === "filler" && ontology.find(String(value)));
  if (!head && !filled) throw new UserError(`The meaning of "${sense.pattern}" has no concept to replace.`);
  const json =
    !head && filled
      ? { ...sense.json, "SEM-STRUC": withSlot(frames, { ...filled, value: concept }) }
      : withHeadConcept(ontology, sense, concept);
  if (!isLearned(json)) return json;
  const { newConcept: _, addition, ...provenance } = json.PROVENANCE;
  const keepsAddition = addition && allows(ontology, concept, addition.property);
  return { ...json, PROVENANCE: { ...provenance, ...(keepsAddition && { addition }) } };
}

import { isDeepStrictEqual } from "node:util";
import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { baseKey } from "../lexicon/lab-sense.js";
import { BUILT_IN_FRAMES, FACETS, isConceptKey } from "../lexicon/meaning.js";
import { isSameVersion } from "../lexicon/merge/fields.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { conceptsMentioning, sensesMentioning, sensesMentioningUnder } from "../lexicon/store/mentions.js";
import { CASE_ROLES, type Concept, conceptName } from "../ontology/concept.js";
import { hyphenated, solid } from "../ontology/names.js";
import { noConcept } from "./changes.js";
import { recordDecision } from "./decisions.js";

/** The concept that a typed name stands for. */
export function conceptCalled(lexicon: Lexicon, typed: string): Concept {
  const { ontology } = lexicon;
  const name = hyphenated(typed);
  const concept = ontology.find(conceptName(typed.trim())) ?? ontology.find(name);
  if (concept) return concept;
  throw new UserError(noConcept(lexicon, name), 404);
}

/** Words that meanings are written with. */
const RESERVED = [...FACETS, "VALUE", "NULL-SEM", "OR", "AND", "NIL"];
const MAX_NAME = 200;

/** Refuses a new concept's name if anything has it, or has it but for spaces, hyphens or underscores. */
export function requireFreeName(lexicon: Lexicon, name: string): void {
  const { ontology } = lexicon;
  const refuse = (why: string): never => {
    throw new UserError(`${why} Choose another name.`);
  };
  if (ontology.find(name)) refuse(`The ontology has ${name} already.`);
  const [alike] = ontology.spelledLike(name);
  if (alike) refuse(`${name} differs from the concept ${alike} only by spaces, hyphens or underscores.`);
  const isAlike = (other: string): boolean => solid(other) === solid(name);
  const property = [...CASE_ROLES, ...ontology.properties()].find(isAlike);
  if (property) refuse(`${property} is a property, and a concept cannot have its name.`);
  if ([...RESERVED, ...BUILT_IN_FRAMES.keys()].some(isAlike) || !isConceptKey(name))
    refuse(`${name} has a meaning of its own in a SEM-STRUC.`);
  if (ontology.find(baseKey(name)) && sensesMentioning(lexicon, name).length > 0)
    refuse(`Senses write ${name} for a second frame of ${baseKey(name)}.`);
  if (name.length > MAX_NAME) refuse(`A name has at most ${MAX_NAME} characters.`);
}

/**
 * Creates a concept or replaces the one with its name. A cycle is refused, and so is a fault in any sense.
 * Returns the decision's id, unless nothing has changed.
 */
export function setConcept(lexicon: Lexicon, who: string, concept: Concept): number | undefined {
  return lexicon.transaction(() => {
    const id = conceptName(concept.name);
    const before = lexicon.ontology.find(id);
    if (before && isSameVersion(before, concept)) return undefined;
    const wasRoot = before?.isa.length === 0;
    if (!before) requireFreeName(lexicon, id);
    if (concept.isa.length === 0 && !wasRoot) throw new UserError(`Give ${id} a parent, such as EVENT or OBJECT.`);
    const [orphan] = concept.isa.map(conceptName).filter((parent) => parent !== id && !lexicon.ontology.find(parent));
    if (orphan) throw new UserError(`${noConcept(lexicon, orphan)} Nothing was saved.`);
    // What named the concept before it existed was faulty already, whatever roles it is given.
    const waiting = before ? [] : [...sensesMentioning(lexicon, id), ...conceptsMentioning(lexicon, id)];
    return recordDecision(
      lexicon,
      { who, action: before ? "edit" : "create" },
      [{ kind: "concept", id, body: concept }],
      (fault) => waiting.includes(fault.id ?? ""),
    );
  });
}

/** The senses that a new version of a concept bears on, its own first. All but its definition is inherited. */
export function affectedSenses(lexicon: Lexicon, concept: Concept): string[] {
  const name = conceptName(concept.name);
  const before = lexicon.ontology.find(name);
  const own = lexicon.idsOfConcepts([name]);
  if (!before || !isDeepStrictEqual({ ...before, def: "" }, { ...concept, def: "" }))
    return unique([...own, ...lexicon.idsUnder(name), ...sensesMentioningUnder(lexicon, name)]);
  return before.def === concept.def ? [] : own;
}

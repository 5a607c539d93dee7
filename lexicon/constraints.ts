// What a sense and the ontology ask of the word that fills a variable.
import { unique } from "../common/collections.js";
import type { Ontology } from "../ontology/ontology.js";
import { baseKey, isObject, type Json } from "./lab-sense.js";
import { bindingOf, frameKey, isConceptKey } from "./meaning.js";
import type { Sense } from "./sense.js";

export interface Constraint {
  concept: string;
  facet: string;
  /** The sense or concept that states it. */
  origin: string;
  blockedBy?: string;
}

export interface Constraints {
  role?: string;
  own: Constraint[];
  /** From the concept whose role the variable fills. Blocked ones are among them. */
  inherited: Constraint[];
  /** The sense's, which may say what fills the role. */
  definition?: string;
}

/** From the most typical filler to the least. */
export const FACET_ORDER = ["value", "default", "sem", "relaxable-to"];

function statedBy(sense: Sense, facets: Json): Constraint[] {
  return Object.entries(facets).flatMap(([key, value]) => {
    const names = [value].flat(3).filter((name) => typeof name === "string");
    const facet = names[0] === "NOT" ? "not" : baseKey(key).toLowerCase();
    const isFacet = [...FACET_ORDER, "not"].includes(baseKey(key).toLowerCase());
    if (facet === "value" || !isFacet) return [];
    return names
      .filter((name) => !["NOT", "OR"].includes(name))
      .map((concept) => ({ concept, facet, origin: sense.id }));
  });
}

/** The slots that a variable fills, and its own frame. */
function mentionsOf(frames: Json, variable: number): Json[] {
  return Object.entries(frames).flatMap(([key, value]) => {
    if (!isObject(value)) return [];
    const isMention = baseKey(key) === frameKey(variable) || value.VALUE === frameKey(variable);
    return [...(isMention ? [value] : []), ...mentionsOf(value, variable)];
  });
}

export function constraintsOn(ontology: Ontology, sense: Sense, variable: number): Constraints {
  const own = mentionsOf(sense.meaning.frames, variable)
    .flatMap((facets) => statedBy(sense, facets))
    .filter(({ concept }) => ontology.find(concept));
  const bound = bindingOf(sense.meaning, variable);
  if (!bound) return { own, inherited: [] };
  const role = baseKey(bound.role);
  const frame = bound.path.at(-1) ?? "";
  const rows = isConceptKey(frame) ? ontology.rows(baseKey(frame).toUpperCase(), role.toLowerCase()) : [];
  const inherited = rows.flatMap((row) =>
    ontology
      .fillerConcepts(row)
      .map((concept) => ({ concept, facet: row.facet, origin: row.origin, blockedBy: row.blockedBy })),
  );
  return { role, own, inherited, definition: sense.definition };
}

export const conceptsOfFacet = (constraints: Constraint[], ...facets: string[]): string[] =>
  unique(
    constraints.filter(({ facet, blockedBy }) => !blockedBy && facets.includes(facet)).map(({ concept }) => concept),
  );

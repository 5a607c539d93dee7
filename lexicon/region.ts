import { isModifying } from "../english/pattern.js";
import type { Ontology } from "../ontology/ontology.js";

/** The part of the ontology that a sense is listed under. Adjectives and adverbs give properties, which lie outside it. */
export function regionOf(ontology: Ontology, category: string, concept: string): string {
  if (isModifying(category)) return "PROPERTY";
  return ontology.region(concept, category === "N" ? ["EVENT", "OBJECT"] : ["EVENT"]);
}

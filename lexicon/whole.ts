import { conceptName } from "../ontology/concept.js";
import type { Knowledge } from "./knowledge.js";

/**
 * Whether knowledge stands alone, with words and the top of an ontology. If not, it is a part to lay over other
 * knowledge, as the few words and concepts of `export leia --changed` are.
 */
export function isWhole({ concepts, senses }: Pick<Knowledge, "concepts" | "senses">): boolean {
  const roots = new Set(concepts.filter(({ isa }) => isa.length === 0).map(({ name }) => conceptName(name)));
  return senses.length > 0 && concepts.some(({ isa }) => isa.some((parent) => roots.has(conceptName(parent))));
}

import { UserError } from "../common/errors.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { recordDecision } from "./decisions.js";

/** Creates a concept or replaces the one with its name. A cycle is refused, and so is a fault in any sense below it. */
export function setConcept(lexicon: Lexicon, who: string, concept: Concept): number {
  return lexicon.transaction(() => {
    const id = conceptName(concept.name);
    const before = lexicon.ontology.find(id);
    const wasRoot = before?.isa.length === 0;
    if (concept.isa.length === 0 && !wasRoot) throw new UserError(`Give ${id} a parent, such as EVENT or OBJECT.`);
    return recordDecision(lexicon, { who, action: before ? "edit" : "create" }, [
      { kind: "concept", id, body: concept },
    ]);
  });
}

import { isDeepStrictEqual } from "node:util";
import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { missingConcept } from "../lexicon/store/faults.js";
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
    // Senses that named the concept before it existed were faulty already, whatever roles it is given.
    const waiting = before ? [] : missingConcept(lexicon.db, id).map((faulty) => faulty.id);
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
  if (!before)
    return unique([...own, ...missingConcept(lexicon.db, name).flatMap((it) => (it.kind === "sense" ? it.id : []))]);
  if (!isDeepStrictEqual({ ...before, def: "" }, { ...concept, def: "" }))
    return unique([...own, ...lexicon.idsUnder(name)]);
  return before.def === concept.def ? [] : own;
}

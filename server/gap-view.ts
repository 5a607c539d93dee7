// What the screen of a gap shows of a meaning.
import { isBlank } from "../lexicon/examples.js";
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import { inWords } from "../ontology/concept.js";
import type { Ontology } from "../ontology/ontology.js";
import type { Meaning } from "../runs/domain/meanings.js";
import { openSlots } from "../runs/domain/open-slots.js";

const KEYS = 9;
const ANCESTORS_SHOWN = 3;

/** The first few senses that a word has, each by its definition, and how many more there are. */
export function heldView(ontology: Ontology, senses: Sense[], limit: number): object | undefined {
  const shown = senses.slice(0, limit).map((sense) => ({
    id: sense.id,
    meaning: isBlank(sense.definition) ? meaningInWords(ontology, sense) : sense.definition.trim(),
    isPending: sense.json.LEARNED,
  }));
  return senses.length > 0 ? { shown, more: senses.length - shown.length } : undefined;
}

export function meaningView(ontology: Ontology, { sense: json, score, like, hasSlots }: Meaning, at: number): object {
  const sense = parseSense(json);
  const { newConcept } = json.PROVENANCE;
  const named = newConcept?.parent ?? sense.meaning.concept;
  const concept = ontology.find(named) && named;
  const said = newConcept ? `a new kind of ${inWords(newConcept.parent)}` : meaningInWords(ontology, sense);
  const definition = sense.definition.trim();
  return {
    key: at < KEYS && at + 1,
    said,
    pattern: sense.category === "V" && sense.pattern,
    definition: definition !== said.replace("a new ", "a ") && definition,
    concept,
    above: concept
      ? ontology
          .lineage(concept)
          .slice(1, 1 + ANCESTORS_SHOWN)
          .map(inWords)
      : [],
    score,
    like,
    slots: hasSlots && openSlots(json),
    // What a person has put together has no dictionary's definition.
    asksDefinition: score === undefined,
    opened: JSON.stringify(json),
  };
}

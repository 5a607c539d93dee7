// What the screen of a gap shows of a meaning.
import { PLACES } from "../english/pattern.js";
import { isBlank } from "../lexicon/examples.js";
import { propertyRepresented } from "../lexicon/meaning.js";
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { ownPhraseOf, writePhrases } from "../lexicon/own-phrases.js";
import { nameInWords } from "../lexicon/paraphrase/wording.js";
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

/** What was typed beside a meaning. */
export interface QuickFields {
  slots: string[];
  named: string;
  defined: string;
}

/** The concept that a meaning rests on, if it has one. */
function conceptOf(ontology: Ontology, { json, meaning }: Sense): string | undefined {
  const named = json.PROVENANCE?.newConcept?.parent ?? meaning.concept;
  return ontology.find(named) && !propertyRepresented(meaning) ? named : undefined;
}

/** A verb's pattern with the optional phrases that it has from its seed, and any other word that has phrases. */
function wordsShown(sense: Sense): string | undefined {
  const { category, pattern } = sense;
  if (category !== "V") return writePhrases(sense) ? `${pattern} ${writePhrases(sense)}` : undefined;
  const unwritten = sense.arguments.flatMap(({ holder }, at) => {
    const place = PLACES[at];
    return place && !pattern.includes(place) ? (ownPhraseOf(holder, place)?.text ?? []) : [];
  });
  return [pattern, ...unwritten].join(" ");
}

/** What a definition adds to the meaning's own words: only the brackets of "high in size (how large it is)". */
function beyond(definition: string, said: string): string | undefined {
  if (definition === said) return undefined;
  const [, opening, explained] = /^([^(]+) \((.+)\)$/s.exec(definition) ?? [];
  return opening && said.endsWith(opening) ? explained : definition;
}

const kindInWords = (ontology: Ontology, parent: string): string =>
  `a new kind of ${nameInWords(ontology, parent).replace(/^an? /, "")}`;

export function meaningView(ontology: Ontology, meaning: Meaning, at: number, typed?: QuickFields): object {
  const { sense: json, score, like, hasSlots } = meaning;
  const sense = parseSense(json);
  const { newConcept } = json.PROVENANCE;
  const concept = conceptOf(ontology, sense);
  const said = newConcept
    ? kindInWords(ontology, newConcept.parent)
    : meaningInWords(ontology, sense, { withPhrases: true });
  const plainDefinition = newConcept ? `a kind of ${inWords(newConcept.parent)}` : meaningInWords(ontology, sense);
  return {
    key: at < KEYS && at + 1,
    said,
    pattern: wordsShown(sense),
    definition: beyond(sense.definition.trim(), plainDefinition),
    concept,
    above: concept
      ? ontology
          .lineage(concept)
          .slice(1, 1 + ANCESTORS_SHOWN)
          .map(inWords)
      : [],
    score,
    like,
    slots: hasSlots && openSlots(json).map((slot, place) => ({ ...slot, text: typed?.slots[place] ?? slot.text })),
    named: newConcept && (typed?.named || newConcept.name),
    // What a person has put together has no dictionary's definition.
    asksDefinition: score === undefined,
    defined: typed?.defined,
    opened: JSON.stringify(json),
  };
}

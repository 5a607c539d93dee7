import { asConceptName } from "../../lexicon/derive.js";
import { parseSense, type Sense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { inWords } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Seed } from "../types.js";
import { outlineSeed } from "./prepare.js";

const DESCENDANTS_TRIED = 30;

const plainNouns = (lexicon: Lexicon, concept: string): Sense[] =>
  lexicon.nounsOf(concept).filter(({ meaning, json }) => meaning.plain && !json.LEARNED);

function nearestNoun(lexicon: Lexicon, concept: string): Sense | undefined {
  const { ontology } = lexicon;
  const below = (above: string): string[] => [...ontology.descendants(above, DESCENDANTS_TRIED).keys()];
  const firstNoun = (concepts: string[]): Sense | undefined => {
    for (const near of concepts) {
      const [noun] = plainNouns(lexicon, near);
      if (noun) return noun;
    }
    return undefined;
  };
  const lineage = ontology.lineage(concept);
  return firstNoun([...below(concept), ...lineage]) ?? firstNoun(lineage.flatMap(below));
}

/**
 * A concept as a noun seed, with the concept's own name and definition. Many concepts have no noun, so the sense is
 * that of the nearest one, which serves to clone the syntax from.
 */
export function nounFor(lexicon: Lexicon, concept: string): Seed | undefined {
  const found = lexicon.ontology.find(concept);
  const noun = found && nearestNoun(lexicon, concept);
  if (!found || !noun) return undefined;
  const named = { ...noun.json, WORD: inWords(concept), DEF: found.def ?? "", EX: "", "SEM-STRUC": concept };
  return { ...outlineSeed(lexicon, parseSense(named)), sense: noun.json };
}

/** PINK-SLIP or, where that is taken, PINK-SLIP-DOCUMENT. */
export function freeName(ontology: Ontology, word: string, parent: string): string {
  const asName = (words: string): string => asConceptName(words.replace(/[^\p{L}\d]+/gu, " "));
  const qualified = asName(`${word} ${inWords(parent)}`);
  let name = ontology.find(asName(word)) ? qualified : asName(word);
  for (let number = 2; ontology.find(name); number++) name = `${qualified}-${number}`;
  return name;
}

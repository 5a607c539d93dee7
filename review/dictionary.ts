import type { DictionarySense } from "../english/dictionary-sense.js";
import { phrasebookSenses, wordnetSenses } from "../english/listed-senses.js";
import { listingsWith } from "../english/thesaurus.js";
import { hasObject, parseSense, patternCategory } from "../lexicon/sense.js";
import type { Entry } from "./entries.js";

export const DICTIONARY_NAMES = {
  phrasebook: "The phrasebook",
  thesaurus: "The thesaurus",
  model: "The model",
  glossary: "The glossary",
  wordnet: "WordNet",
};

/** Every sense that the dictionaries have for an entry's expression. Only WordNet has nouns and adjectives. */
export function dictionarySenses({ pattern, body }: Entry): DictionarySense[] {
  const category = patternCategory(body);
  if (category !== "V") return wordnetSenses(pattern, false, category);
  return [
    ...phrasebookSenses(pattern),
    ...listingsWith(pattern).map(({ sense }) => sense),
    ...wordnetSenses(pattern, hasObject(parseSense(body)), category),
  ];
}

import { phrasebookSenses, wordnetSenses } from "../english/listed-senses.js";
import type { ListedSense } from "../english/phrasebook.js";
import { sensesOfVerb } from "../english/thesaurus.js";
import { hasObject, parseSense, patternCategory } from "../lexicon/sense.js";
import type { Entry } from "./entries.js";

/** A dictionary's sense of an entry's expression. */
export interface DictionarySense {
  dictionary: "The phrasebook" | "The thesaurus" | "WordNet";
  gloss: string;
  synonyms: string[];
  example?: string;
}

const listedIn = (dictionary: DictionarySense["dictionary"], senses: readonly ListedSense[]): DictionarySense[] =>
  senses.map(({ gloss, verbs, example }) => ({ dictionary, gloss, synonyms: verbs, example }));

/** Every sense that the dictionaries have for an entry's expression. Only WordNet has nouns and adjectives. */
export function dictionarySenses({ words, pattern, body }: Entry): DictionarySense[] {
  const category = patternCategory(body);
  if (category !== "V") return listedIn("WordNet", wordnetSenses(pattern, false, category));
  return [
    ...listedIn("The phrasebook", phrasebookSenses(pattern)),
    ...sensesOfVerb(words).map(({ gloss, synonyms }) => ({ dictionary: "The thesaurus" as const, gloss, synonyms })),
    ...listedIn("WordNet", wordnetSenses(pattern, hasObject(parseSense(body)))),
  ];
}

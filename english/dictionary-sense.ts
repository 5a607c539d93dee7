import type { Synset } from "./synsets.js";

/** How an expression is marked in a dictionary, where it is not plain standard English. */
export const REGISTERS = ["vulgar", "slang", "archaic", "informal", "british"] as const;
export type Register = (typeof REGISTERS)[number];

/** One sense of a word or an expression, as any of the dictionaries has it. */
export interface DictionarySense {
  source: "phrasebook" | "thesaurus" | "glossary" | "wordnet";
  /** The word or expression that it is listed under. */
  pattern: string;
  /** Words with this sense, closest first. */
  words: string[];
  gloss: string;
  registers: Register[];
  example?: string;
  /** The phrasebook tells whether the particle can stand on either side of the object. */
  separable?: boolean;
  synset?: Synset;
}

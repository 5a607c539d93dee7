import type { Synset } from "./synsets.js";

/** How an expression is marked in a dictionary, where it is not plain standard English. */
export const REGISTERS = [
  "vulgar",
  "slang",
  "archaic",
  "informal",
  "formal",
  "literary",
  "dated",
  "rare",
  "technical",
  "british",
  "american",
  "humorous",
  "euphemistic",
  "disapproving",
  "offensive",
] as const;
export type Register = (typeof REGISTERS)[number];

/**
 * How an expression's meaning comes from its words: as their sum ("climb up"), from the noun beside a support verb ("take a
 * sip"), not at all from a verb and its particles ("give up"), by an image ("sweeten the pill"), or as any other idiom.
 */
export const CONSTRUCTIONS = ["literal", "support", "opaque", "figurative", "idiom"] as const;
export type Construction = (typeof CONSTRUCTIONS)[number];

/** One sense of a word or an expression, as any of the dictionaries has it. */
export interface DictionarySense {
  source: "phrasebook" | "thesaurus" | "glossary" | "wordnet" | "model";
  /** The word or expression that it is listed under. */
  pattern: string;
  /** Words with this sense, closest first. */
  words: string[];
  gloss: string;
  registers: Register[];
  example?: string;
  /** The phrasebook tells whether the particle can stand on either side of the object. */
  separable?: boolean;
  construction?: Construction;
  /** What the phrasebook files it under, and the field that its image is from: "effort" and "sport" for "throw in the towel". */
  subjects?: string[];
  image?: string;
  synset?: Synset;
}

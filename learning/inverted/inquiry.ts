import type { Attestation } from "../../corpus/types.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import type { GlossaryEntry } from "../../english/glossary.js";
import type { Category } from "../../english/pattern.js";
import type { Ties } from "./ties.js";

/** A word or expression that the lexicon lacks, in a sentence. */
export interface Inquiry {
  word: string;
  /** Any word but a verb may come without one, and then this is the word again. */
  sentence: string;
  category: Category;
  /** Learn what the word mostly means in the corpus. The sentence is then only one of its uses. */
  fromCorpus?: boolean;
  /** Further sentences that have the sought meaning. */
  alsoIn?: string[];
  /** The senses that the word has are known not to fit, and are passed over. */
  isNewSense?: boolean;
}

/** One of a dictionary's senses of the unknown word, with its odds before the sentence is read. */
export type TiedSense = DictionarySense & { ties: Ties; prior: number; entry?: GlossaryEntry };

/** The same, with the chance among that dictionary's senses that the sentence has it. */
export type WordSense = TiedSense & { chance: number };

/** What is known of the unknown word before the lexicon is searched. */
export interface Known extends Inquiry {
  hasObject: boolean;
  /** The sentences that it is learned from, the clearest first. */
  uses: Attestation[];
  /** The likeliest first. */
  senses: WordSense[];
  /** The model's, best first. */
  paraphrases: string[];
}

export const hasSentence = ({ word, sentence }: Pick<Inquiry, "word" | "sentence">): boolean =>
  sentence.split(" ").length > word.split(" ").length;

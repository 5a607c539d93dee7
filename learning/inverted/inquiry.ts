import type { Attestation } from "../../corpus/types.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import { allowsObject, wordnetSenses } from "../../english/listed-senses.js";
import { type Category, mweOf, placesOf, wordsOf } from "../../english/pattern.js";
import { sensesOfExpression, sensesReplacedBy } from "../../english/phrasebook.js";
import { sensesHeadedBy } from "../../english/thesaurus.js";
import { type Ties, tiesOf } from "./ties.js";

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
export type TiedSense = DictionarySense & { ties: Ties; prior: number };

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

const MAX_SENSES = 10;
/** The odds of a sense that the dictionary shows with an object where the sentence has none, or the other way round. */
const OTHER_SYNTAX = 0.2;

export const hasSentence = ({ word, sentence }: Pick<Inquiry, "word" | "sentence">): boolean =>
  sentence.split(" ").length > word.split(" ").length;

/** A list of senses for each dictionary. In the phrasebook, a single verb has those of the expressions that it can replace. */
export function listedSenses(word: string, category: Category, hasObject: boolean): TiedSense[][] {
  const tied = (sense: DictionarySense, fits: boolean, rank: number): TiedSense => ({
    ...sense,
    ties: tiesOf(sense, category),
    prior: (fits ? 1 : OTHER_SYNTAX) / (1 + rank),
  });
  const agrees = (pattern?: string): boolean => !pattern || placesOf(pattern).length > 0 === hasObject;
  const netted = wordnetSenses(word, undefined, category)
    .slice(0, MAX_SENSES)
    .map((sense, rank) => tied(sense, allowsObject(sense.synset, mweOf(word, category), hasObject), rank));
  if (category !== "V") return [netted];
  const words = wordsOf(word);
  const booked = words.includes(" ") ? sensesOfExpression(words) : sensesReplacedBy(words);
  return [
    netted,
    booked.slice(0, MAX_SENSES).map((sense) => tied(sense, agrees(sense.pattern), 0)),
    sensesHeadedBy(words)
      .slice(0, MAX_SENSES)
      .map((sense, rank) => tied(sense, agrees(sense.expressions[0]), rank)),
  ];
}

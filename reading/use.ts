// How one sense fares in a sentence that is meant to show it.
import type { Span } from "../corpus/types.js";
import type { Sense } from "../lexicon/sense.js";
import { type Attempt, attemptsOf, MAX_SENTENCE_LENGTH, type Reader, type ReadWord, wordAt } from "./reader.js";
import type { Sentence } from "./sentence.js";

export interface Use {
  sentence: Sentence;
  word: ReadWord;
  own: Attempt;
}

const standing = ({ word, own }: Use): number => Number(word.winner === own) + own.score + Number(!own.misfit);

/** The word at `verb` or else, of those that could have the sense, the one that it fits best. */
export function useOf(reader: Reader, sense: Sense, text: string, verb?: Span): Use | undefined {
  if (text.length > MAX_SENTENCE_LENGTH) return undefined;
  const read = reader.read(text, undefined, verb?.[0]);
  const uses = (verb ? [wordAt(read, verb[0])] : read.words).flatMap((word) => {
    const own = word && attemptsOf(word).find((attempt) => attempt.sense.id === sense.id);
    return own ? { sentence: read.sentence, word, own } : [];
  });
  return uses.sort((a, b) => standing(b) - standing(a))[0];
}

export const wins = (use: Use | undefined): boolean => !!use && use.word.winner === use.own;

// Words are stored in lower case. This gives back the capitals and accents of those that have them: "DVD", "soufflé".
import { tokenize, withoutAccents } from "./tokens.js";
import { synsetsOf } from "./word-senses.js";

/** Capitals after the first letter, which no sentence start or title explains. */
const hasInnerCapital = (word: string): boolean => /.\p{Lu}/u.test(word.replace(/-./g, ""));

/** How some sentences write a word, or its plural. One that is all in capitals tells nothing. */
function writtenIn(word: string, sentences: string[]): string[] {
  return sentences
    .filter((sentence) => sentence !== sentence.toUpperCase())
    .flatMap((sentence) =>
      tokenize(sentence)
        .filter((token) => token.word === word || token.word === `${word}s`)
        .map(({ start, end }) => sentence.slice(start, end).normalize().slice(0, word.length)),
    );
}

/** How the dictionary writes a noun, in each of its senses. */
const listedAs = (word: string): string[] =>
  synsetsOf(word, "N").flatMap(({ words }) => words.filter((written) => written.toLowerCase() === word));

function writtenWord(stored: string, examples: string[], isNoun: boolean): string {
  const word = withoutAccents(stored);
  const seen = writtenIn(word, examples);
  const [first, ...others] = seen.length || !isNoun ? seen : listedAs(word);
  if (!first) return stored;
  if ([first, ...others].every(hasInnerCapital)) return first;
  return stored === word ? first.toLowerCase() : stored;
}

/** Some words as their examples write them or, for a noun that they lack, as the dictionary does. */
export const writtenForm = (words: string, examples: string[], isNoun: boolean): string =>
  words.replace(/\S+/g, (word) => writtenWord(word, examples, isNoun && word === words));

import { lemmaOf } from "../../english/inflect.js";
import { nounLemma } from "../../english/nouns.js";
import { stems } from "../../english/words.js";

const isContentWord = (word: string): boolean => stems(word).size > 0;

/** A text's content words, as they stand and in their dictionary forms. Unlike stems, they keep "made" apart from "mad". */
export function searchTerms(text: string): Set<string> {
  const words = (text.toLowerCase().match(/\p{L}{2,}/gu) ?? []).filter(isContentWord);
  return new Set(words.flatMap((word) => [word, lemmaOf(word) ?? word, nounLemma(word)]));
}

/** Whether two texts have a content word in common, in any form. */
export function shareTerm(first: string, second: string): boolean {
  const terms = searchTerms(first);
  return [...searchTerms(second)].some((term) => terms.has(term));
}

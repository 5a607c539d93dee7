import { UserError } from "../common/errors.js";
import { namesOf } from "../corpus/coverage.js";
import { parseSentence } from "../corpus/match.js";
import { queryOf } from "../corpus/query.js";
import { usesIn } from "../corpus/uses.js";
import { allForms } from "../english/inflect.js";
import { guessBase } from "../english/new-verbs.js";
import { readPattern, verbOf } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Inquiry } from "./invert.js";

const MAX_SENTENCE = 1000;

function firstUnknown(lexicon: Lexicon, sentence: string): string | undefined {
  return usesIn(parseSentence(sentence))
    .filter(({ kind }) => kind === "verb" || kind === "expression")
    .find((use) => namesOf(use).every((words) => lexicon.ofExpression(words).length === 0))?.lemma;
}

/** A new verb that is typed as it stands in the sentence, "facetimed", is put in its base form. */
const inBaseForm = (pattern: string): string =>
  pattern.replace(/^\S+(ed|ing)(?= |$)/, (form) => (verbIndex().has(form) ? form : guessBase(form)));

/** What to learn from a sentence: the given word, or else its first verb or expression that the lexicon lacks. */
export function inquiryOf(lexicon: Lexicon, written: string, given?: string): Inquiry {
  const sentence = written.replace(/\s+/g, " ").trim();
  if (!sentence || sentence.length > MAX_SENTENCE)
    throw new UserError(`Give one sentence of at most ${MAX_SENTENCE} characters.`);
  const word = given?.trim() ? inBaseForm(readPattern(given)) : firstUnknown(lexicon, sentence);
  if (!word)
    throw new UserError(
      "The lexicon has every verb that was found in this sentence. Name the word to learn a new sense of it.",
    );
  const words = sentence.toLowerCase().split(/[^\p{L}-]+/u);
  if (!queryOf(word).decide(sentence) && !allForms(verbOf(word)).some((form) => words.includes(form)))
    throw new UserError(`The sentence has no form of "${word}". Check the spelling of both.`);
  return { word, sentence };
}

/** Whether the base form is our guess, which no dictionary and no user has vouched for. */
export const isGuessed = ({ word }: Inquiry, given = ""): boolean =>
  !verbIndex().has(verbOf(word)) && !(given.trim() && verbOf(readPattern(given)) === verbOf(word));

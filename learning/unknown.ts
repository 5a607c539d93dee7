import { UserError } from "../common/errors.js";
import { expressionOf, match } from "../corpus/match.js";
import { queryOf } from "../corpus/query.js";
import { allForms, lemmaOf } from "../english/inflect.js";
import { readPattern, verbOf, wordsOf } from "../english/pattern.js";
import { expressionsByVerb } from "../english/synsets.js";
import { tag } from "../english/tagger.js";
import { ADVERB_PARTICLES } from "../english/words.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Inquiry } from "./invert.js";

const MAX_SENTENCE = 1000;

/** The base of a verb that no dictionary has: "yeet" for "yeeted". */
function guessLemma(form: string): string {
  const stem = form.replace(/(?<=...)(ed|ing|s)$/, "");
  return [stem.replace(/([^lsfz])\1$/, "$1"), stem, `${stem}e`].find((verb) => allForms(verb).includes(form)) ?? form;
}

function firstUnknown(lexicon: Lexicon, sentence: string): string | undefined {
  const tokens = tag(sentence);
  return tokens
    .filter(({ tag, word }, at) => tag === "VERB" || (/(ed|ing)$/.test(word) && tokens[at - 1]?.tag === "PRON"))
    .map(({ word }) => {
      const verb = lemmaOf(word) ?? guessLemma(word);
      const phrasal = (expressionsByVerb().get(verb) ?? []).filter((it) =>
        ADVERB_PARTICLES.has(it.split(" ")[1] ?? ""),
      );
      return phrasal.sort((a, b) => b.length - a.length).find((it) => match(sentence, expressionOf(it))) ?? verb;
    })
    .find((word) => lexicon.ofExpression(wordsOf(word)).length === 0);
}

/** What to learn from a sentence: the given word, or else its first verb or phrasal verb that the lexicon lacks. */
export function inquiryOf(lexicon: Lexicon, written: string, given?: string): Inquiry {
  const sentence = written.replace(/\s+/g, " ").trim();
  if (!sentence || sentence.length > MAX_SENTENCE)
    throw new UserError(`Give one sentence of at most ${MAX_SENTENCE} characters.`);
  const word = given?.trim() ? readPattern(given) : firstUnknown(lexicon, sentence);
  if (!word)
    throw new UserError(
      "The lexicon has every verb that was found in this sentence. Name the word to learn a new sense of it.",
    );
  const words = sentence.toLowerCase().split(/[^\p{L}-]+/u);
  if (!queryOf(word).decide(sentence) && !allForms(verbOf(word)).some((form) => words.includes(form)))
    throw new UserError(`The sentence has no form of "${word}". Check the spelling of both.`);
  return { word, sentence };
}

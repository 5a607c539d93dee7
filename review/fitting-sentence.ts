// Whether a sentence can be the example of a sense, or the evidence for an expression.
import { UserError } from "../common/errors.js";
import { compoundOf } from "../corpus/compounds.js";
import { expressionOf } from "../corpus/expression.js";
import { queryOf } from "../corpus/query.js";
import { CATEGORY_NAMES, type Category, categoryOf, mweOf } from "../english/pattern.js";
import { tokenize } from "../english/tokens.js";
import { patternCategory, type Sense } from "../lexicon/sense.js";
import { headsOf, spellingsOf } from "../lexicon/spellings.js";

/** In "wrap X around Y" the parser may well give the preposition to X, so the words' order is enough. */
function hasWordsAroundObject(sentence: string, pattern: string): boolean {
  const { verb, parts } = expressionOf(pattern);
  const [, end] = (parts[0]?.afterPlace && queryOf(verb).decide(sentence)?.verb) || [];
  const later = end === undefined ? [] : tokenize(sentence.slice(end)).slice(1);
  return parts.length > 0 && parts.every(({ forms }) => later.some(({ word }) => forms.includes(word)));
}

const hasWords = (sentence: string, words: string): boolean =>
  compoundOf(words.split(/[ -]/), "ADJ").finder.test(sentence);

/** A verb may lack an object that its pattern has ("She ate."), but it may have none for which there is no place. */
function shows(sentence: string, pattern: string, category: Category): boolean {
  const isFound = (way: string): boolean => {
    const query = queryOf(way, category);
    return (query.category ?? category) === category && !!query.decide(sentence);
  };
  if (category === "V") return isFound(pattern) || isFound(mweOf(pattern)) || hasWordsAroundObject(sentence, pattern);
  // "he is obliged" has an adjective or a passive, and the parser cannot tell which.
  return isFound(pattern) || (category === "ADJ" && /(ed|en|ing)$/.test(pattern) && hasWords(sentence, pattern));
}

const named = (category: Category): string => `${category.startsWith("A") ? "an" : "a"} ${CATEGORY_NAMES[category]}`;

/** Refuses a search of one part of speech for a sense of another. */
export function requireCategory(sense: Sense, searched: Category | undefined): void {
  const own = categoryOf(sense.category);
  if (searched && own && own !== searched)
    throw new UserError(
      `${sense.id} is ${named(own)}, and the search is for ${named(searched)}. Name a sense that is ${named(searched)}.`,
    );
}

export function requireExpression(sentence: string, pattern: string, category: Category): void {
  if (!shows(sentence, pattern, category))
    throw new UserError(
      `The sentence does not use "${pattern}" as ${named(category)}. Choose another sentence or sense.`,
    );
}

/** The sense's own pattern, with each synonym, and in each of its alternatives. Of an adverb, say, only the words count. */
export function showsSense(sentence: string, sense: Sense): boolean {
  const heads = headsOf(sense.json);
  const category = categoryOf(sense.category);
  if (!category) return heads.some((head) => hasWords(sentence, head));
  const patterns = category === "V" ? heads.map((head) => head + sense.pattern.slice(sense.word.length)) : [];
  return [...patterns, ...spellingsOf(sense)].some((pattern) => shows(sentence, pattern, category));
}

export function requireSense(sentence: string, sense: Sense): void {
  if (showsSense(sentence, sense)) return;
  const used = categoryOf(sense.category) ? ` as ${named(patternCategory(sense.json))}` : "";
  throw new UserError(
    `The sentence does not use "${sense.pattern}"${used}, so it is no example of ${sense.id}. If it does, add it in the sense's editor.`,
  );
}

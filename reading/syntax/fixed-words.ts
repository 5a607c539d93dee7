// Finds the words that a sense's syntax fixes.
import { byText } from "../../common/collections.js";
import type { Range } from "../../corpus/noun-phrases.js";
import { isGenitive, onlyAdverbs } from "../../corpus/phrases.js";
import { POSSESSIVE } from "../../english/noun-phrase.js";
import { tokenize } from "../../english/tokens.js";
import { REFLEXIVES } from "../../english/words.js";
import { unstarred } from "../../lexicon/example-bindings.js";
import { isReflexive, type Part } from "../../lexicon/syntax/part.js";
import type { Sentence } from "../sentence.js";
import { hasFormOfPart } from "./forms.js";
import type { Matching } from "./matching.js";
import type { Phrase } from "./phrases.js";

/** The log-odds, by the parser, below which a particle or a preposition belongs to another word. */
const LEAST_ODDS = -1.5;

/** "harm's way" is three tokens. */
export const lemmasIn = byText((fixed) => tokenize(unstarred(fixed)).map(({ word }) => (word === "an" ? "a" : word)));

function lengthAt(sentence: Sentence, at: number, part: Part): number {
  if (isReflexive(part)) return Number(REFLEXIVES.has(sentence.word(at)));
  for (const alternative of part.words ?? []) {
    const words = lemmasIn(alternative);
    if (words.length > 0 && words.every((word, next) => sentence.isFormOf(at + next, word)))
      return hasFormOfPart(sentence.word(at + words.length - 1), part) ? words.length : 0;
  }
  return 0;
}

/** Each place between two tokens that has a part's words, as far as no other part has taken it. */
export function placesOf({ sentence, words }: Matching, part: Part, [from, to]: Range): Range[] {
  const places: Range[] = [];
  for (let at = Math.max(0, from); at <= to; at++) {
    const length = words.includes(at) ? 0 : lengthAt(sentence, at, part);
    if (length > 0) places.push([at, at + length - 1]);
  }
  return places;
}

/** Whether a part's words end at a token, as a noun's do at its head. */
export const placeEndingAt = (matching: Matching, part: Part, head: number): Range | undefined =>
  placesOf(matching, part, [head - 2, head]).find(([, last]) => last === head);

/** The stretch after the word in which its fixed words may stand. */
export function reachOf({ around: { last }, phrases }: Matching): Range {
  return [last + 1, (phrases.at(-1)?.head ?? last) + 1];
}

/** Whether a particle or a preposition follows the word, or one of its fixed words, with only adverbs between. */
export function isAdjacent({ sentence, around, words }: Matching, at: number): boolean {
  const previous = Math.max(around.last, ...words.filter((word) => word < at));
  return onlyAdverbs(sentence.tokens.slice(previous + 1, at));
}

/** Whether a particle or a preposition goes with the word, and not with another. */
export function belongs(matching: Matching, at: number): boolean {
  const { sentence, around } = matching;
  if (isAdjacent(matching, at)) return true;
  return around.isVerb ? sentence.parse.linkOdds(around.first, at) > LEAST_ODDS : sentence.headOf(at) === around.last;
}

/** The head of the possessor in a noun phrase: "his", or "clerk" in "the clerk's". */
export function possessorIn({ tokens }: Sentence, { first, head }: Phrase): number | undefined {
  const inside = tokens.slice(first, head);
  const genitive = inside.findLastIndex(isGenitive);
  const at = genitive > 0 ? genitive - 1 : inside.findIndex(({ word }) => POSSESSIVE.test(word));
  return at < 0 ? undefined : first + at;
}

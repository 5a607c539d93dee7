import { isListed } from "../../english/listed-senses.js";
import { verbOf, wordsOf } from "../../english/pattern.js";
import { verbIndex } from "../../english/synsets.js";
import { frequency } from "../../english/usage.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS, PRONOUNS } from "../../english/words.js";
import type { Features } from "../../models/scorer.js";
import type { Seed } from "../types.js";

/** Signs that some words are no expression, each with the reason that a candidate gets when it is turned down. */
export const DOUBTS = {
  "form: unknown verb": "Its first word is not a verb that WordNet knows.",
  "form: piece of a sentence": "It is a piece of a sentence or a paraphrase, not an expression.",
  "form: free modifier": 'It is a verb or expression with a free modifier, as in "put off indefinitely".',
  "form: repeats the verb": "It only repeats the seed's verb, with an ordinary preposition or other words.",
  "form: not listed": "No dictionary lists it with these arguments.",
  "form: unlisted word": "WordNet does not list it.",
};

const SAME_START = 4;

function doubtsAbout(seed: Seed, words: string): Partial<Record<keyof typeof DOUBTS, boolean>> {
  const [verb = "", first = "", ...others] = words.split(" ");
  const last = others.at(-1) ?? first;
  const isPadded = others.length > 0 && !PREPOSITIONS.has(last) && isListed(`${verb} ${first}`);
  const hasPronoun = [first, ...others].some((word) => PRONOUNS.has(word) && word !== "oneself" && word !== "it");
  return {
    "form: unknown verb": !verbIndex().has(verb),
    "form: piece of a sentence": hasPronoun || words.startsWith("cause to "),
    "form: free modifier": isPadded || (last.endsWith("ly") && !frequency(last, "noun")),
    "form: repeats the verb": verb === verbOf(seed.word) && !PARTICLES.has(first),
    "form: not listed": true,
  };
}

/** A candidate that has the seed's word in it is often a kind of it, and one that is a part of it is wider. */
function wordFeatures({ word: seedWord, category }: Seed, words: string, listed: boolean): Features {
  const [own, other] = [wordsOf(seedWord, category).split(" "), words.split(" ")];
  const holds = (whole: string[], part: string[]): number =>
    Number(whole.length > part.length && part.every((word) => whole.includes(word)));
  return {
    "form: an adjective": Number(category === "ADJ"),
    "form: a compound": Number(other.length > 1),
    "form: the seed is a compound": Number(own.length > 1),
    "form: has the seed's words": holds(other, own),
    "form: is part of the seed": holds(own, other),
    "form: starts as the seed does": Number(words.slice(0, SAME_START) === seedWord.slice(0, SAME_START)),
    "form: unlisted word": Number(!listed),
  };
}

/** What the words alone say of a candidate. An expression that a dictionary lists is above doubt. */
export function formFeatures(seed: Seed, words: string, listed: boolean): Features {
  if (seed.category !== "V") return wordFeatures(seed, words, listed);
  const [, first = "", ...others] = words.split(" ");
  const doubts = listed ? [] : Object.entries(doubtsAbout(seed, words)).filter(([, holds]) => holds);
  return {
    "form: verb and particle": Number(others.length === 0 && ADVERB_PARTICLES.has(first)),
    "form: has a noun or adjective": Number([first, ...others].some((word) => word && !PREPOSITIONS.has(word))),
    ...Object.fromEntries(doubts.map(([name]) => [name, 1])),
  };
}

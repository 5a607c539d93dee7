import { isListed } from "../../english/listed-senses.js";
import { verbIndex } from "../../english/synsets.js";
import { frequency } from "../../english/usage.js";
import { ADVERB_PARTICLES, PARTICLES, PREPOSITIONS, PRONOUNS } from "../../english/words.js";
import type { Features, Seed } from "../types.js";

/** Signs that some words are no expression, each with the reason that a candidate gets when it is turned down. */
export const DOUBTS = {
  "form: unknown verb": "Its first word is not a verb that WordNet knows.",
  "form: piece of a sentence": "It is a piece of a sentence or a paraphrase, not an expression.",
  "form: free modifier": 'It is a verb or expression with a free modifier, as in "put off indefinitely".',
  "form: repeats the verb": "It only repeats the seed's verb, with an ordinary preposition or other words.",
  "form: not listed": "Neither the phrasebook nor WordNet lists it with these arguments.",
};

function doubtsAbout(seed: Seed, words: string): Record<keyof typeof DOUBTS, boolean> {
  const [verb = "", first = "", ...others] = words.split(" ");
  const last = others.at(-1) ?? first;
  const isPadded = others.length > 0 && !PREPOSITIONS.has(last) && isListed(`${verb} ${first}`);
  const hasPronoun = [first, ...others].some((word) => PRONOUNS.has(word) && word !== "oneself" && word !== "it");
  return {
    "form: unknown verb": !verbIndex().has(verb),
    "form: piece of a sentence": hasPronoun || words.startsWith("cause to "),
    "form: free modifier": isPadded || (last.endsWith("ly") && !frequency(last, "noun")),
    "form: repeats the verb": verb === seed.verb && !PARTICLES.has(first),
    "form: not listed": true,
  };
}

/** What the words alone say of a candidate. An expression that a dictionary lists is above doubt. */
export function formFeatures(seed: Seed, words: string, listed: boolean): Features {
  const [, first = "", ...others] = words.split(" ");
  const doubts = listed ? [] : Object.entries(doubtsAbout(seed, words)).filter(([, holds]) => holds);
  return {
    "form: verb and particle": Number(others.length === 0 && ADVERB_PARTICLES.has(first)),
    "form: has a noun or adjective": Number([first, ...others].some((word) => word && !PREPOSITIONS.has(word))),
    ...Object.fromEntries(doubts.map(([name]) => [name, 1])),
  };
}

import { dictionaryForm } from "./lemmas.js";
import { isFirstName } from "./phrases.js";
import type { Token } from "./tagger.js";
import { frequency } from "./usage.js";

/** A noun phrase of an example. */
export interface Phrase {
  /** "person" is a name or a pronoun such as "him", and "vague" is "it" or "something". */
  kind: "noun" | "person" | "vague";
  /** Its head in the singular. */
  noun: string;
  plural: boolean;
  tokens: Token[];
}

const PERSONS = /^(i|me|you|he|him|she|her|we|us|they|someone|somebody|everyone|everybody)$/;
const DETERMINER = /^(an?|the|this|that|these|those|some|my|your|his|her|its|our|their)$/;
export const POSSESSIVE = /^(my|your|his|her|its|our|their)$/;

const isNoun = (token: Token | undefined): boolean => token?.tag === "NOUN" || token?.tag === "PROPN";

function mayBeInside(token: Token, before: Token | undefined): boolean {
  if (DETERMINER.test(token.word) || token.tag === "DET") return !before || before.word === "all";
  if (token.word === "'s") return isNoun(before);
  if (isNoun(before)) return isNoun(token) && token.relation !== "adverb";
  return isNoun(token) || ["ADJ", "NUM"].includes(token.tag) || token.relation === "modifier";
}

/** The words from the first token to the last noun that belongs with it. */
function upToHead(tokens: Token[]): Token[] {
  const end = tokens.findIndex((token, at) => !mayBeInside(token, tokens[at - 1]));
  const run = end < 0 ? tokens : tokens.slice(0, end);
  return run.slice(0, run.findLastIndex(isNoun) + 1);
}

function kindOf(words: Token[], noun: string): Phrase["kind"] {
  const isBare = words.every(isNoun);
  const isMisprint = /^an?$/.test(words[0]?.word ?? "") && words.length === 2 && words[1]?.word !== noun;
  if (isMisprint) return "vague";
  if (isBare && words.some(({ word }) => isFirstName(word))) return "person";
  if (isBare && words.at(-1)?.capitalised && words.at(-1)?.tag === "PROPN") return "vague";
  return frequency(noun, "noun") && noun.length > 2 && !/^(thing|one|lot|way)$/.test(noun) ? "noun" : "vague";
}

/** The noun phrase that some tokens start with, with any "of" phrase: "the extent of the problem". */
export function phraseAt(tokens: Token[]): Phrase | undefined {
  const [first] = tokens;
  const words = upToHead(tokens);
  const head = words.at(-1);
  if (!head) {
    if (first?.tag !== "PRON") return undefined;
    return { kind: PERSONS.test(first.word) ? "person" : "vague", noun: first.word, plural: false, tokens: [first] };
  }
  const rest = tokens.slice(words.length);
  const whose = rest[0]?.word === "of" ? phraseAt(rest.slice(1)) : undefined;
  const noun = dictionaryForm(head.word, "noun");
  return {
    kind: whose?.kind === "vague" ? "vague" : kindOf(words, noun),
    noun,
    plural: noun !== head.word,
    tokens: tokens.slice(0, words.length + (whose ? whose.tokens.length + 1 : 0)),
  };
}

// Follows a pattern through the words that come after its verb in a sentence.
import { dictionaryForm } from "../../english/lemmas.js";
import { POSSESSIVE, phraseAt } from "../../english/noun-phrase.js";
import type { Element, PlaceForm } from "../../english/pattern.js";
import type { Token } from "../../english/tagger.js";
import { DETERMINERS, REFLEXIVES } from "../../english/words.js";

export interface Filled {
  form: PlaceForm;
  /** Without "to", "that" or "'s". */
  tokens: Token[];
}

export interface Followed {
  /** By their letters, in the sentence's order. */
  places: Map<string, Filled>;
  /** What comes after the pattern. */
  tail: Token[];
}

/** Where one of a verb's forms stands, unless it is a noun after an article. */
export const verbAmong = (tokens: Token[], forms: string[], from = 0): number =>
  tokens.findIndex(
    ({ word }, at) => at >= from && forms.includes(word) && !DETERMINERS.has(tokens[at - 1]?.word ?? ""),
  );

/** How many tokens a pattern's word takes up. The lab's patterns leave out articles, and have nouns in the singular. */
function lengthOfWord(word: string, tokens: Token[]): number {
  const first = tokens[0]?.word ?? "";
  const is = (token?: Token): boolean => !!token && [token.word, dictionaryForm(token.word, "noun")].includes(word);
  if (word === "oneself") return Number(REFLEXIVES.has(first));
  if (word === "one's") return Number(POSSESSIVE.test(first));
  if (DETERMINERS.has(word)) return Number(DETERMINERS.has(first));
  if (is(tokens[0])) return 1;
  if (DETERMINERS.has(first) && is(tokens[1])) return 2;
  return (phraseAt(tokens)?.tokens.findIndex(is) ?? -1) + 1;
}

/** The tokens that fill a place, and how many it takes with its marks. An action or a statement runs to the end. */
function filling(form: PlaceForm, rest: Token[]): { tokens: Token[]; length: number } | undefined {
  const [first] = rest;
  if (form === "noun") {
    const tokens = phraseAt(rest)?.tokens;
    return tokens && { tokens, length: tokens.length };
  }
  if (form === "possessor") {
    const mark = rest.findIndex(({ word }) => word === "'s");
    if (mark > 0) return { tokens: rest.slice(0, mark), length: mark + 1 };
    return first && POSSESSIVE.test(first.word) ? { tokens: [first], length: 1 } : undefined;
  }
  const tokens = first?.word === { infinitive: "to", clause: "that", gerund: "" }[form] ? rest.slice(1) : rest;
  const opensRightly = form === "clause" ? tokens.length > 1 : tokens[0]?.tag === "VERB" || tokens[0]?.word === "be";
  return opensRightly ? { tokens, length: rest.length } : undefined;
}

/** Undefined unless the tokens open with all of the elements. */
export function follow(elements: Element[], tokens: Token[]): Followed | undefined {
  const places = new Map<string, Filled>();
  let tail = tokens;
  for (const element of elements) {
    const filled = element.kind === "place" ? filling(element.form, tail) : undefined;
    const length = element.kind === "word" ? lengthOfWord(element.word, tail) : filled?.length;
    if (!length) return undefined;
    if (element.kind === "place" && filled) places.set(element.place, { form: element.form, tokens: filled.tokens });
    tail = tail.slice(length);
  }
  return { places, tail };
}

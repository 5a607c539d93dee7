// Plurals that are not a singular with an ending: those on the first word, and those that have no singular.
import { dictionaryForm } from "./lemmas.js";
import { spellings } from "./spelling.js";
import { frequency, usages } from "./usage.js";
import { PREPOSITIONS } from "./words.js";

/** Adjectives that follow their noun in a compound. */
const FOLLOWING = /^(general|martial|public|laureate|apparent|presumptive|elect|designate|royal|errant|politic|major)$/;
/** Plurals whose singular is another word, each with the noun under which WordNet has its meaning. */
const ONLY_PLURAL = new Map(
  `dungarees:jeans denims:jeans chinos:trousers overalls:overall coveralls:coverall pajamas:pajama pyjamas:pyjama
  leggings:legging khakis corduroys jeans shorts undies arrears belongings surroundings remains odds amends`
    .split(/\s+/)
    .map((pair) => [pair.replace(/:.*/, ""), pair.replace(/.*:/, "")]),
);
/** WordNet's field of artifacts. */
const ARTIFACT = 6;

/** Where the word stands that takes a compound's plural, if that is not the last: "ATTORNEY general", "MOTHER-in-law". */
export function earlyHead(words: string[]): number | undefined {
  const at = words.findIndex(
    (word, at) => at > 0 && (PREPOSITIONS.has(word) || (FOLLOWING.test(word) && at === words.length - 1)),
  );
  return at > 0 ? at - 1 : undefined;
}

/** "attorney general" for "attorneys general", where the dictionary has that, with a space or a hyphen. */
export function earlySingular(noun: string): string | undefined {
  const words = noun.split(/[ -]/);
  const head = earlyHead(words);
  if (head === undefined) return undefined;
  const singular = words.with(head, dictionaryForm(words[head] ?? "", "noun"));
  return [singular.join(" "), singular.join("-")].find((written) => frequency(written, "noun"));
}

/** "dungarees" and "trousers", which name a thing that their singular does not. */
export function isOnlyPlural(word: string): boolean {
  if (ONLY_PLURAL.has(word)) return true;
  const isThing = /...[^s]s$/.test(word) && usages(word, "noun")[0]?.field === ARTIFACT;
  return (
    isThing && spellings(word.replace(/(?<=ss|ch)es$|s$/, "")).every((singular) => frequency(singular, "noun") < 1)
  );
}

/** The noun to look up in WordNet, which has "dungaree" only as a cloth. */
export const listedNoun = (noun: string): string => ONLY_PLURAL.get(noun) ?? noun;

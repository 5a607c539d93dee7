import { frequency } from "./usage.js";

const IRREGULAR = new Map(
  "foot:feet tooth:teeth man:men woman:women child:children mouse:mice goose:geese life:lives knife:knives wife:wives leaf:leaves half:halves shelf:shelves wolf:wolves thief:thieves"
    .split(" ")
    .map((pair) => [pair.slice(0, pair.indexOf(":")), pair.slice(pair.indexOf(":") + 1)]),
);
const SINGULARS = new Map([...IRREGULAR].map(([singular, plural]) => [plural, singular]));

export function pluralOf(noun: string): string {
  const irregular = IRREGULAR.get(noun);
  if (irregular) return irregular;
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

/** "rope" for "ropes". Undefined for a word that is no plural, or is commoner as a noun of its own, as "means" is. */
export function singularOf(word: string): string | undefined {
  const guesses = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`];
  const isItsSingular = (noun: string): boolean =>
    pluralOf(noun) === word && frequency(noun, "noun") > frequency(word, "noun");
  return (
    SINGULARS.get(word) ?? guesses.filter(isItsSingular).sort((a, b) => frequency(b, "noun") - frequency(a, "noun"))[0]
  );
}

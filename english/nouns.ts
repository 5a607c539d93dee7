// A noun's number.
import { unique } from "../common/collections.js";
import { exceptions } from "./exceptions.js";
import { spellings } from "./spelling.js";
import { frequency } from "./usage.js";

/** WordNet's list also has "brethren" and "camerae", so it serves for reading and these for writing. */
const IRREGULAR = new Map(
  "foot:feet tooth:teeth man:men woman:women child:children mouse:mice goose:geese life:lives knife:knives wife:wives leaf:leaves half:halves shelf:shelves wolf:wolves thief:thieves"
    .split(" ")
    .map((pair) => [pair.slice(0, pair.indexOf(":")), pair.slice(pair.indexOf(":") + 1)]),
);

export function pluralOf(noun: string): string {
  const irregular = IRREGULAR.get(noun);
  if (irregular) return irregular;
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

/** Every plural that is met with: "photos", "heroes", "firemen", "cacti". */
const pluralsOf = (noun: string): string[] => [
  pluralOf(noun),
  ...(/(o|ch)$/.test(noun) ? [`${noun}s`, `${noun}es`] : []),
  ...(noun.endsWith("man") ? [`${noun.slice(0, -2)}en`] : []),
  ...(exceptions("noun").forms.get(noun) ?? []),
];

/** The nouns that a word could be the plural of, commonest first. */
function singularsOf(word: string): string[] {
  const stems = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`, word.replace(/men$/, "man")];
  return (exceptions("noun").lemmas.get(word) ?? stems)
    .filter((noun) => noun.length > 1 && pluralsOf(noun).includes(word))
    .sort((a, b) => frequency(b, "noun") - frequency(a, "noun"));
}

/** The form under which a noun is looked up. A word that is commoner as a noun of its own, as "means" is, stays. */
export function nounLemma(word: string): string {
  const own = frequency(word, "noun");
  const [singular] = singularsOf(word);
  if (singular && frequency(singular, "noun") > own) return singular;
  return own ? word : word.replace(/(?<=ss|x|ch|sh)es$|(?<=..[^sui])s$/, "");
}

/** "rope" for "ropes". Unlike `nounLemma`, it gives only a dictionary's noun from which `pluralOf` makes the word again. */
export function singularOf(word: string): string | undefined {
  const own = frequency(word, "noun");
  return singularsOf(word).find((noun) => pluralOf(noun) === word && frequency(noun, "noun") > own);
}

/** The forms to search a noun by: "life" and "lives", "offense" and "offences". */
export const nounForms = (noun: string): string[] =>
  unique(spellings(noun).flatMap((spelling) => [spelling, ...pluralsOf(spelling)]));

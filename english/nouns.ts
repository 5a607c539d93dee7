// A noun's number. Every rule for writing or reading a plural is here.
import usualPlurals from "irregular-plurals";
import { byText, unique } from "../common/collections.js";
import { exceptions } from "./exceptions.js";
import { spellings } from "./spelling.js";
import { frequency } from "./usage.js";

/** The word that shows the number: "ice CREAM", "POINT of view", "MOTHER-in-law". */
const HEAD = /[^ -]+(?= (?:of|in|at) |-(?:of|in|at)-[^ ]+$)|[^ -]+$/;
/** WordNet's list also has "brethren" and "camerae", so only its plurals with these ends serve for writing. */
const NATIVE_PLURAL = /(ves|oes|feet|teeth|[lm]ice|children)$/;
const SAME_IN_PLURAL = /(fish|deer|sheep)$/;
const ONLY_PLURAL = /(people|folk)$|^(police|cattle|personnel|clergy|vermin|data)$/;
const NOT_A_MAN = /human$|^(ger|ro|nor|sha|talis|ca[iy]|otto|dober|pull|walk|brah|dol|alaba|oklaho)man$/;
const HARD_CH = /(stomach|epoch|eunuch|loch|tech|czech|(mon|[mp]atri|olig|hier)arch)$/;
/** Singulars that look like the plural of another noun. */
const SINGULAR_IN_S = /(ics|[siu']s)$|^(news|gas)$/;

function regularPlural(word: string): string {
  if (/([^aeiou]|qu)y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh)$/.test(word) && !HARD_CH.test(word) ? `${word}es` : `${word}s`;
}

const listedPlurals = (noun: string): string[] => exceptions("noun").forms.get(noun) ?? [];

function pluralOfWord(word: string): string {
  const usual = usualPlurals.get(word);
  if (usual) return usual;
  if (SAME_IN_PLURAL.test(word) || ONLY_PLURAL.test(word)) return word;
  if (word.endsWith("man") && !NOT_A_MAN.test(word)) return `${word.slice(0, -2)}en`;
  if (word.endsWith("sis") && word !== "sis") return `${word.slice(0, -2)}es`;
  const mayBeNative = /(o|fe?|foot|tooth|ouse|child)$/.test(word);
  return (mayBeNative && listedPlurals(word).find((plural) => NATIVE_PLURAL.test(plural))) || regularPlural(word);
}

/** The plural to write with: "heroes", "sheep", "points of view". */
export const pluralOf = byText((noun) => noun.replace(HEAD, pluralOfWord));

/** Every plural that is met with: "people" and "persons", "cactuses" and "cacti". */
export const pluralsOf = (noun: string): string[] =>
  unique([
    pluralOf(noun),
    regularPlural(noun),
    ...(/(o|ch)$/.test(noun) ? [`${noun}s`, `${noun}es`] : []),
    ...listedPlurals(noun),
  ]);

/** The nouns that a word could be the plural of, commonest first. */
function singularsOf(word: string): string[] {
  const stems = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`, word.replace(/men$/, "man")];
  return (exceptions("noun").lemmas.get(word) ?? stems)
    .filter((noun) => noun.length > 1 && pluralsOf(noun).includes(word))
    .sort((a, b) => frequency(b, "noun") - frequency(a, "noun"));
}

/** The singular of a word that no dictionary has: "smartwatches", "whalemen". */
const guessSingular = (word: string): string =>
  exceptions("noun").lemmas.get(word)?.[0] ??
  word.replace(/(?<=ss|x|ch|sh)es$|(?<=..[^sui])s$/, "").replace(/(?<=....)men$/, "man");

/** The form under which a noun is looked up. A word that is commoner as a noun of its own, as "means" is, stays. */
export const nounLemma = byText((word) => {
  const own = frequency(word, "noun");
  const [singular] = singularsOf(word);
  if (singular && frequency(singular, "noun") > own) return singular;
  return own ? word : guessSingular(word);
});

/** The form under which a noun in a text is counted. WordNet has "oxen" and "shekels" as nouns of their own. */
export function countedLemma(word: string): string {
  const lemma = nounLemma(word);
  const own = frequency(lemma, "noun");
  if (!own) return lemma;
  const [irregular] = /(en|im)$/.test(lemma) ? (exceptions("noun").lemmas.get(lemma) ?? []) : [];
  const regular = own < 1 && /[^cisu]s$/.test(lemma) && lemma.slice(0, -1);
  return irregular ?? (regular && frequency(regular, "noun") ? regular : lemma);
}

/** "rope" for "ropes". Unlike `nounLemma`, it gives only a dictionary's noun from which `pluralOf` makes the word again. */
export function singularOf(word: string): string | undefined {
  const own = frequency(word, "noun");
  return singularsOf(word).find((noun) => pluralOf(noun) === word && frequency(noun, "noun") > own);
}

/** Whether a noun takes "are" and "their": "ropes", "men", "scissors", "people". "sheep" counts as one. */
export function isPlural(noun: string): boolean {
  const head = HEAD.exec(noun)?.[0] ?? "";
  if (ONLY_PLURAL.test(head)) return true;
  if (nounLemma(head) !== head) return true;
  if (SINGULAR_IN_S.test(head)) return false;
  const hasSingular = singularsOf(head).some((singular) => singular !== head && frequency(singular, "noun"));
  return hasSingular || (head.endsWith("s") && usualPlurals.get(head) === head);
}

/** The forms to search a noun by: "life" and "lives", "offense" and "offences". */
export const nounForms = (noun: string): string[] =>
  unique(spellings(noun).flatMap((spelling) => [spelling, ...pluralsOf(spelling)]));

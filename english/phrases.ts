import { remembered } from "../common/collections.js";
import { lazyPackage } from "../common/packages.js";
import { isPlural, pluralOf } from "./nouns.js";
import { frequency, isCommonNoun, isSeenWithA, usages } from "./usage.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "./words.js";

/** compromise takes a third of a second to load, so it waits until a sentence is written. */
const compromise = lazyPackage<typeof import("compromise").default>("compromise/two");

/** WordNet's fields whose nouns mostly take "a": animal, artifact, group, location, person, plant. */
export const COUNTABLE_FIELDS = [5, 6, 14, 15, 18, 20];
const PERSON_FIELD = 18;
const FEMALE = /(woman|girl|mother|sister|daughter|wife|aunt|lady|queen|ress)$/;

const NAME_TAGS = ["FirstName", "Country", "City", "Region", "Month", "WeekDay", "Demonym"];

const names = new Map<string, boolean>();
const tags = new Map<string, string[]>();

/** What compromise knows of a word on its own: "Uncountable", "FirstName". */
const tagsOf = (word: string): string[] =>
  remembered(tags, word, () => [...(compromise()(word).docs[0]?.at(-1)?.tags ?? [])]);

export const isFirstName = (word: string): boolean => tagsOf(word).includes("FirstName");

const fieldOf = (noun: string): number => usages(noun, "noun")[0]?.field ?? 0;
export const isPersonNoun = (noun: string): boolean => fieldOf(noun) === PERSON_FIELD;

function isCountable(noun: string): boolean {
  return (
    COUNTABLE_FIELDS.includes(fieldOf(noun)) &&
    (isPersonNoun(noun) || isSeenWithA(noun.split(" ").at(-1) ?? noun)) &&
    !/([^s]s|ing|ware|wear|ment|ery|staff)$/.test(noun) &&
    !tagsOf(noun).includes("Uncountable") &&
    !isPlural(noun)
  );
}

/** Whether some words need no article before them: "someone", "the clerk", "Ada". */
export const isWholePhrase = (words: string): boolean =>
  PRONOUNS.has(words) || /^(an?|the|some|his|her|their|my|\p{Lu}\S*)( |$)/u.test(words);

/** "a manager", "an hour". A noun that is not surely countable gets "the", which suits every noun. */
export function withArticle(noun: string): string {
  if (isWholePhrase(noun)) return noun;
  if (!isCountable(noun)) return `the ${noun}`;
  return /^(?!uni|us[eu]|ut[ei]|eu|ewe|one)([aeiou]|hour|heir|honou?r)/.test(noun) ? `an ${noun}` : `a ${noun}`;
}

/** "the geese" for "goose", and "the furniture" for "furniture". */
export const inPlural = (noun: string): string =>
  `the ${isPlural(noun) || tagsOf(noun).includes("Uncountable") ? noun : pluralOf(noun)}`;

/** The words that stand for "one's" and "oneself" after a subject. */
export function pronounsFor(subject: string): { possessive: string; reflexive: string } {
  const noun = subject.toLowerCase().split(" ").at(-1) ?? "";
  if (isPlural(noun) || ["they", "someone"].includes(noun)) return { possessive: "their", reflexive: "themselves" };
  if (FEMALE.test(noun) || noun === "she" || tagsOf(noun).includes("FemaleName"))
    return { possessive: "her", reflexive: "herself" };
  if (isPersonNoun(noun) || noun === "he" || isFirstName(noun)) return { possessive: "his", reflexive: "himself" };
  return { possessive: "its", reflexive: "itself" };
}

const isCommonWord = (word: string): boolean =>
  DETERMINERS.has(word) ||
  PREPOSITIONS.has(word) ||
  /(ed|s)$/.test(word) ||
  frequency(word, "verb") > 0 ||
  isCommonNoun(word);

/** The lab writes names in lower case: "to france in july". A word that is also a common one is left alone. */
export function withCapitals(sentence: string): string {
  const isName = (word: string): boolean =>
    remembered(names, word, () => !isCommonWord(word) && tagsOf(word).some((tag) => NAME_TAGS.includes(tag)));
  return sentence.replace(/\p{L}+/gu, (word, at) =>
    at === 0 || isName(word) ? word.charAt(0).toUpperCase() + word.slice(1) : word,
  );
}

import { createRequire } from "node:module";
import { lazy, remembered } from "../../common/collections.js";
import { frequency, isCommonNoun, isSeenWithA, usages } from "../../english/usage.js";
import { PREPOSITIONS, PRONOUNS } from "../../english/words.js";

import type { Sense } from "../../lexicon/sense.js";

/** compromise takes a third of a second to load, so it waits until a sentence is written. */
const compromise = lazy(() => createRequire(import.meta.url)("compromise/two") as typeof import("compromise").default);

/** WordNet's fields whose nouns mostly take "a": animal, artifact, group, location, person, plant. */
const COUNTABLE_FIELDS = [5, 6, 14, 15, 18, 20];
const PERSON_FIELD = 18;

/** A lower-case dictionary noun, which rules out test entries, names, abbreviations and pronouns. */
export const isDictionaryNoun = (word: string): boolean =>
  /^[a-z]{3,}( [a-z]+)?$/.test(word) && !PRONOUNS.has(word) && !PREPOSITIONS.has(word) && isCommonNoun(word);

const articles = new Map<string, string>();

/** "a manager", "an hour". A noun that is not surely countable gets "the", which suits every noun. */
export function withArticle(noun: string): string {
  if (PRONOUNS.has(noun) || /^(an?|the|some|his|her|their|my|\p{Lu}\S*)( |$)/u.test(noun)) return noun;
  return remembered(articles, noun, () => {
    const field = usages(noun, "noun")[0]?.field ?? 0;
    const countable =
      COUNTABLE_FIELDS.includes(field) &&
      (field === PERSON_FIELD || isSeenWithA(noun.split(" ").at(-1) ?? noun)) &&
      !/([^s]s|ing|ware|wear|ment|ery|people|police|data|cattle|staff|personnel)$/.test(noun) &&
      !compromise()(noun).has("(#Uncountable|#Plural)");
    const vowelSound = /^(?!uni|us[eu]|ut[ei]|eu|ewe|one)([aeiou]|hour|heir|honou?r)/.test(noun);
    if (!countable) return `the ${noun}`;
    return `${vowelSound ? "an" : "a"} ${noun}`;
  });
}

/** How well a noun sense would stand for its concept in a sentence; undefined if it should not. */
export function nounQuality(sense: Sense, concept: string): number | undefined {
  const { word, meaning } = sense;
  const frames = Object.keys(meaning.frames).filter((key) => !key.startsWith("^"));
  if (frames.length !== 1 || /HAS-NAME/.test(JSON.stringify(meaning.frames))) return undefined;
  if (sense.parts.some(({ kind, optional }) => kind !== "head" && !optional)) return undefined;
  if (!isDictionaryNoun(word)) return undefined;
  const isNarrower = Object.keys(meaning.frames[meaning.head ?? ""] ?? {}).some(
    (slot) => !["GENDER", "AGE"].includes(slot),
  );
  const [commonest] = usages(word, "noun");
  if (!commonest) return undefined;
  const asNoun = frequency(word, "noun");
  const asOther = Math.max(frequency(word, "verb"), frequency(word, "adj"));
  return (
    Math.min(3.5, Math.log1p(commonest.count)) +
    (2 * (commonest.count + 1)) / (asNoun + 1) + // rarely means anything else
    (/-N1$/i.test(sense.id) ? 1 : -3) +
    (sense.json.WORD === concept.replaceAll("-", "_") ? 1 : 0) +
    (COUNTABLE_FIELDS.includes(commonest.field) ? 1 : 0) -
    (commonest.field === 3 ? 2 : 0) - // as general as "entity"
    (isNarrower ? 3 : 0) - // "petitioner" is HUMAN, but says much more
    (asOther > asNoun ? 3 : 0)
  );
}

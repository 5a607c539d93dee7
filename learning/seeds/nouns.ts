import { COUNTABLE_FIELDS } from "../../english/phrases.js";
import { frequency, isCommonNoun, usages } from "../../english/usage.js";
import { PREPOSITIONS, PRONOUNS } from "../../english/words.js";
import type { Sense } from "../../lexicon/sense.js";

/** A lower-case dictionary noun, which rules out test entries, names, abbreviations and pronouns. */
export const isDictionaryNoun = (word: string): boolean =>
  /^[a-z]{3,}( [a-z]+)?$/.test(word) && !PRONOUNS.has(word) && !PREPOSITIONS.has(word) && isCommonNoun(word);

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

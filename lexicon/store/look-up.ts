// Whether the lexicon has some words. Search, discovery and gaps ask here, and coverage uses the same names.
import { unique, uniqueBy } from "../../common/collections.js";
import { lemmaOf } from "../../english/inflect.js";
import { CATEGORIES, type Category } from "../../english/pattern.js";
import { soughtPattern, soughtWords } from "../../english/typed.js";
import { compareIds } from "../lab-sense.js";
import type { Sense } from "../sense.js";
import { answersFor, namesOf } from "../spellings.js";
import type { Lexicon } from "./lexicon.js";

/** The senses that the lexicon has for something, apart from those that wait for review. */
export interface Standing {
  held: Sense[];
  pending: Sense[];
}

const distinct = (senses: Sense[]): Sense[] => uniqueBy(senses, ({ id }) => id);

/** The senses of some words that are in their dictionary form, in any spelling. Pending ones are among them. */
export function sensesNamed(lexicon: Lexicon, words: string, category: Category): Sense[] {
  const senses = [...namesOf(words, category)].flatMap((name) => lexicon.ofExpression(name, null));
  return distinct(senses.filter((sense) => answersFor(sense.category, category))).sort((a, b) =>
    compareIds(a.id, b.id),
  );
}

/** "found out" may be a form of "find out", although "found" is a verb too. */
function dictionaryForms(typed: string, category: Category): string[] {
  if (category !== "V") return soughtWords(typed, category);
  const pattern = soughtPattern(typed);
  return unique([pattern, pattern.replace(/^\S+/, (verb) => lemmaOf(verb) ?? verb)]);
}

/** The senses of whatever a person types: a word in any form or spelling, a synonym, an expression or a sense's number. */
export function lookUp(lexicon: Lexicon, typed: string, category?: Category): Sense[] {
  const numbered = lexicon.find(typed);
  if (numbered) return [numbered];
  const asTyped = [
    ...lexicon.ofWord(typed),
    ...[...namesOf(typed, "N")].flatMap((name) => lexicon.ofExpression(name, null)),
  ];
  const inOtherForms = (category ? [category] : CATEGORIES).flatMap((wanted) =>
    dictionaryForms(typed, wanted).flatMap((words) => sensesNamed(lexicon, words, wanted)),
  );
  // The verb "take" is not its idioms, although the lexicon files them under that word.
  return distinct(category ? inOtherForms : [...asTyped, ...inOtherForms]);
}

export const standingOf = (senses: Sense[]): Standing => ({
  held: senses.filter(({ json }) => !json.LEARNED),
  pending: senses.filter(({ json }) => json.LEARNED),
});

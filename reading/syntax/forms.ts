// Whether a word has the form that an element of a SYN-STRUC asks for.
import { inflect, isParticiple, lemmaOf } from "../../english/inflect.js";
import { isPlural } from "../../english/nouns.js";
import { isObject } from "../../lexicon/lab-sense.js";
import type { Part } from "../../lexicon/syntax/part.js";

const PAST_OF_BE = /^(was|were)$/;

const formsOf = (word: string): ReturnType<typeof inflect> => inflect(lemmaOf(word) ?? word);
const isPast = (word: string): boolean => PAST_OF_BE.test(word) || word === formsOf(word).past;

export const isGerundForm = (word: string): boolean => word === formsOf(word).gerund;

const TESTS: Record<string, Record<string, (word: string) => boolean>> = {
  TENSE: { PAST: isPast, PRESENT: (word) => !isPast(word) || word === formsOf(word).base },
  FORM: {
    PROGRESSIVE: (word) => word.endsWith("ing"),
    "PAST-PARTICIPLE": (word) => word.endsWith("ed") || isParticiple(word),
  },
  NUMBER: { PL: isPlural, PLURAL: isPlural, SING: (word) => !isPlural(word) },
};

/** `element` is as the keyed dialect has it. A demand that is not known here is taken to be met. */
export function hasForm(word: string, element: unknown): boolean {
  if (!isObject(element) || !(element.TENSE || element.FORM || element.NUMBER)) return true;
  return Object.entries(TESTS).every(([key, tests]) =>
    [element[key]].flat().some((wanted) => typeof wanted !== "string" || (tests[wanted]?.(word) ?? true)),
  );
}

export function hasFormOfPart(word: string, { inflection, source }: Part): boolean {
  if (inflection === "plural") return isPlural(word);
  return inflection === "progressive" ? word.endsWith("ing") : hasForm(word, source?.value);
}

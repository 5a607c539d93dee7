import { isObject, type LabSense } from "../lab-sense.js";
import { isConceptKey } from "../meaning.js";
import type { Sense } from "../sense.js";

const isEmpty = (value: unknown): boolean => !value || (typeof value === "object" && Object.keys(value).length === 0);

/** The concept of a sense that is no verb, where its meaning is that name and nothing else. */
export function namedConcept({ CAT, "SEM-STRUC": meaning, "MEANING-PROCEDURES": calls }: LabSense): string | undefined {
  if (CAT.toUpperCase() === "V" || !isEmpty(calls)) return undefined;
  if (!isObject(meaning)) return meaning.toUpperCase() || undefined;
  const [head, ...others] = Object.keys(meaning);
  return head && isConceptKey(head) && others.length === 0 && isEmpty(meaning[head]) ? head.toUpperCase() : undefined;
}

/** What the index of expressions groups senses by. */
export const indexedMeaning = ({ meaning }: Sense): string => meaning.key;

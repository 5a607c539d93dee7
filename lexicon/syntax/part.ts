import { inflect } from "../../english/inflect.js";
import { pluralOf } from "../../english/nouns.js";
import type { PlaceForm } from "../../english/pattern.js";
import { REFLEXIVES } from "../../english/words.js";

export const PART_KINDS = [
  "head",
  "subject",
  "object",
  "indirect",
  "noun",
  "possessor",
  "particle",
  "preposition",
  "adjective",
  "adverb",
  "verb",
  "article",
  "conjunction",
  "infinitive",
  "gerund",
  "clause",
  "other",
] as const;
export type PartKind = (typeof PART_KINDS)[number];

/** One element of a SYN-STRUC, whichever dialect it is written in. */
export interface Part {
  kind: PartKind;
  variable?: number;
  /** The alternatives for a fixed word, as lemmas. Absent where any filler will do. */
  words?: string[];
  /** The form of a fixed word that does not stand as its lemma: "ropes", "packing". */
  inflection?: "plural" | "progressive";
  optional?: boolean;
  /** The categories that a keyed element allows, such as N and V. */
  categories?: string[];
  /** The parts inside it that stand before its own word, such as a possessor, and after it, such as an object. */
  before?: Part[];
  after?: Part[];
  /** The element as it was read, so that it can be shown and written back whole. A listed one has no key. */
  source?: { key?: string; value: unknown };
}

export const REFLEXIVE_WORDS = [...REFLEXIVES];

export const isReflexive = ({ words }: Part): boolean => !!words?.every((word) => /^\w+sel(f|ves)$/.test(word));

/** Whether a part is a punctuation mark, such as *QUESTION_MARK*. A pattern does not show those. */
export const isSign = ({ words }: Part): boolean => /^\*(?!be\*).+\*$/.test(words?.[0] ?? "");

/** A fixed word as it stands in a sentence. */
export function inflected(word: string, { inflection }: Part): string {
  if (inflection === "progressive") return inflect(word).gerund;
  return inflection === "plural" ? pluralOf(word) : word;
}

/** Parts and all the parts inside them, in the order of their words. */
export const inWordOrder = (parts: Part[]): Part[] =>
  parts.flatMap((part) => [...inWordOrder(part.before ?? []), part, ...inWordOrder(part.after ?? [])]);

const FORMS: PlaceForm[] = ["possessor", "infinitive", "gerund", "clause"];

export const formOf = ({ kind }: Part): PlaceForm => FORMS.find((form) => form === kind) ?? "noun";

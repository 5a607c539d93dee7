import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import type { Category } from "../../english/pattern.js";
import type { Shown } from "../types.js";

/** The sources of sentences that were taken from a dictionary or a seed, and not found or written. */
export const BORROWED = { listed: "the dictionary's example", recast: "the seed's sentence, recast" };

export const isBorrowed = ({ source }: Attestation): boolean => Object.values(BORROWED).includes(source);

/** Those of some sentences that have a pattern, with its words marked. */
export function showing(pattern: string, sentences: string[], category: Category = "V", source = ""): Attestation[] {
  const query = sentences.length ? queryOf(pattern, category) : undefined;
  return sentences.flatMap((sentence) => {
    const found = query?.decide(sentence);
    return found ? [{ sentence, spans: found.spans, source }] : [];
  });
}

/** A seed's sentences, without those that say only "someone" or "something" and so show no roles. */
export const tellingSentences = ({ sentences }: Shown): string[] =>
  sentences.filter((sentence) => !/\bsome(one|thing)\b/i.test(sentence));

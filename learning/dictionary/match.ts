// Which of a dictionary's senses does a text have?
import { sum } from "../../common/collections.js";
import type { Span } from "../../corpus/types.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import type { Comparers } from "../types.js";
import { describeSense } from "./describe.js";

/** A description of a meaning or, with the span of a word, a sentence that uses one. */
export interface Context {
  text: string;
  span?: Span;
}

export type Matched<Sense> = Sense & {
  likeness: number;
  /** The chance, among the senses that were ranked, that this is the one. */
  chance: number;
};

/**
 * A sense whose likeness is higher by `scale` is e times as likely. A sentence says less of a sense than a description
 * does, so it leaves more to the odds that the sense had before.
 */
const TRUST = { description: { scale: 0.07, inPrior: 0.5 }, sentence: { scale: 0.1, inPrior: 1 } };

/** Some senses, the likeliest first. A `prior` is a sense's odds before the text is read. */
export async function rank<Sense extends DictionarySense & { prior?: number }>(
  { text, span }: Context,
  senses: readonly Sense[],
  { compare }: Comparers,
): Promise<Matched<Sense>[]> {
  const { scale, inPrior } = span ? TRUST.sentence : TRUST.description;
  const [likeness = []] = text && senses.length ? (await compare([text], senses.map(describeSense))).likeness : [];
  const odds = senses.map(({ prior = 1 }, at) => prior ** inPrior * Math.exp((likeness[at] ?? 0) / scale));
  const total = sum(odds);
  return senses
    .map((sense, at) => ({ ...sense, likeness: likeness[at] ?? 0, chance: (odds[at] ?? 0) / total }))
    .sort((a, b) => b.chance - a.chance);
}

/** A dictionary lists a word's commonest sense first. */
export const commonestFirst = <Sense>(senses: readonly Sense[]): (Sense & { prior: number })[] =>
  senses.map((sense, place) => ({ ...sense, prior: 1 / (1 + place) }));

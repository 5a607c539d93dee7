import { sum } from "../../common/collections.js";
import type { Category } from "../../english/pattern.js";
import type { Library } from "../types.js";
import { type Listed, listedSenses } from "./listed.js";

/** A word or expression that the lexicon lacks, in a sentence. */
export interface Inquiry {
  word: string;
  /** A noun or an adjective may come without one, and then this is the word again. */
  sentence: string;
  /** Absent for a verb. */
  category?: Category;
}

/** One of a dictionary's senses of the unknown word. */
export interface Reading extends Omit<Listed, "prior"> {
  /** The chance, among that dictionary's senses, that the sentence has this one. */
  chance: number;
}

/** A sense whose likeness to the sentence is higher by this much is e times as likely. */
const LIKENESS_SCALE = 0.1;

export const hasSentence = ({ word, sentence }: Inquiry): boolean =>
  sentence.split(" ").length > word.split(" ").length;

async function withChances(inquiry: Inquiry, senses: Listed[], library: Library): Promise<Reading[]> {
  const descriptions = senses.length > 1 && hasSentence(inquiry) ? senses.map(({ description }) => description) : [];
  const [likeness = []] = (await library.compare([inquiry.sentence], descriptions)).likeness;
  const odds = senses.map(({ prior }, at) => prior * Math.exp((likeness[at] ?? 0) / LIKENESS_SCALE));
  return senses.map(({ prior, ...sense }, at) => ({ ...sense, chance: (odds[at] ?? 0) / sum(odds) }));
}

/** What the dictionaries say that the word may mean in its sentence. */
export async function readingsOf(inquiry: Inquiry, hasObject: boolean, library: Library): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const senses of listedSenses(inquiry.word, inquiry.category ?? "V", hasObject))
    readings.push(...(await withChances(inquiry, senses, library)));
  return readings;
}

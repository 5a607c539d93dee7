// What the chosen corpora show of one word or expression: how often it comes, what goes with it, and its best lines.
import { remembered, unique } from "../common/collections.js";
import type { Collocation } from "../corpus/collocations.js";
import type { Frequency } from "../corpus/search.js";
import type { Hit } from "../corpus/types.js";
import { CATEGORIES, type Category } from "../english/pattern.js";
import type { Sense } from "../lexicon/sense.js";
import type { Stores } from "./job.js";

export interface WordProfile extends Frequency {
  /** As it was searched for. Plain text has no category. */
  pattern: string;
  category?: Category;
  /** Sentences in a million words. */
  perMillion: number;
  /** The strongest first. */
  collocates: Collocation[];
  hits: Hit[];
}

const LINES = 5;
const COLLOCATES = 12;
const SAMPLE = 300;
const PROFILES_KEPT = 500;
const ONE_WORD = /^\p{L}{1,40}$/u;

async function profileAs({ corpus }: Stores, typed: string, asked: Category | undefined): Promise<WordProfile> {
  const { pattern, category, hits } = await corpus.call("search", typed, { limit: LINES, category: asked });
  const hasCollocates = hits.length > 1 && category && ONE_WORD.test(pattern);
  const [[frequency = { sentences: 0, estimated: false }], found] = await Promise.all([
    hits.length > 0 ? corpus.call("frequencies", [{ pattern, category }]) : [],
    hasCollocates ? corpus.call("collocations", pattern, { category }, SAMPLE) : undefined,
  ]);
  const perMillion = (1e6 * frequency.sentences) / corpus.countingState().words;
  // Any rare word that was seen once beside it scores highly, so those come last.
  const isOnce = ({ frequency }: Collocation): number => Number(frequency === 1);
  const collocates = found?.collocations.toSorted((a, b) => isOnce(a) - isOnce(b)).slice(0, COLLOCATES) ?? [];
  return { ...frequency, pattern, category, perMillion, collocates, hits };
}

const kept = new WeakMap<Stores, Map<string, Promise<WordProfile[]>>>();

/** One profile for each part of speech that the word's senses have. They are kept while the corpora stay the same. */
export function profilesOf(stores: Stores, typed: string, senses: Sense[]): Promise<WordProfile[]> {
  const held = unique(senses.map(({ category }) => category));
  const categories = CATEGORIES.filter((category) => held.includes(category));
  const profiles = kept.get(stores) ?? new Map<string, Promise<WordProfile[]>>();
  kept.set(stores, profiles);
  if (profiles.size > PROFILES_KEPT) profiles.clear();
  const key = JSON.stringify([stores.corpus.countingState().version, typed, categories]);
  return remembered(profiles, key, () => {
    const asked = categories.length > 0 ? categories : [undefined];
    const all = Promise.all(asked.map((category) => profileAs(stores, typed, category)));
    all.catch(() => profiles.delete(key));
    return all;
  });
}

// The verdicts that a prompt can show: people's decisions, and what the lexicon held before any of them.
import { type Category, mweOf, verbOf, wordsOf } from "../english/pattern.js";
import { sensesOfExpression } from "../english/phrasebook.js";
import { type LabSense, spelled } from "../lexicon/lab-sense.js";
import { patternCategory } from "../lexicon/sense.js";
import { decidedNear, decidedWithWords } from "../review/decided.js";
import type { Entry } from "../review/entries.js";
import type { Database } from "../storage/database.js";
import { seedWordOf } from "./traits/seed.js";
import type { Precedent } from "./types.js";

const OFFERED = 100;

export const precedentOf = ({ body, pattern, seed, status, reason }: Entry): Precedent => ({
  seed: { verb: seedWordOf(seed), definition: (body.DEF ?? "").slice(0, 2000), sentences: [] },
  mwe: mweOf(pattern, patternCategory(body)),
  same: status === "approved",
  ...(reason && { reason }),
});

/** The decisions that a seed's precedents are selected from. */
export const precedentsFor = (db: Database, concept: string, region: string, category = "V"): Precedent[] =>
  decidedNear(db, concept, region, OFFERED, category).map(precedentOf);

/** An unknown word's precedents are the decisions on its own words. */
export const precedentsOfWord = (db: Database, word: string, category: Category): Precedent[] =>
  decidedWithWords(db, wordsOf(word, category), category).map(precedentOf);

/** What a prepared seed knows of its meaning. */
interface Meant {
  word: string;
  category: Category;
  definition: string;
  sense: LabSense;
  /** For each word or expression with this meaning, its sense or "rejected". */
  settled: Record<string, string>;
}

/** One each of the multiword senses, the synonyms and the HYPONYMS that the lexicon gives a seed's meaning. */
export function listedPrecedents({ word, category, definition, sense, settled }: Meant): Precedent[] {
  const isOther = (words: string): boolean => words !== wordsOf(word, category) && settled[words] !== "rejected";
  const same = Object.keys(settled).filter(isOther);
  // The lexicon leaves out articles, and counts "club with" for "club X (with Y)". The phrasebook has real expressions in full.
  const inFull = (words: string): string[] =>
    category === "V" ? sensesOfExpression(words).map(({ pattern }) => mweOf(pattern)) : [words];
  const expressions = same.filter((words) => words.includes(" ")).flatMap(inFull);
  const hyponyms = [sense.HYPONYMS].flat().filter((one) => typeof one === "string");
  const found = [
    { mwe: expressions.find((mwe) => verbOf(mwe) !== verbOf(word)) },
    { mwe: same.find((words) => !words.includes(" ")) },
    { mwe: hyponyms.map(spelled).find(isOther), reason: "a hyponym" },
  ];
  const seed = { verb: word, definition, sentences: [] };
  return found.flatMap(({ mwe, ...why }) => (mwe ? { seed, mwe, same: true, ...why } : []));
}

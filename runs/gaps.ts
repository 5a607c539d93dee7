// Where a corpus and the lexicon meet: how much of the one the other has, and what to learn next.
import type { Collocation } from "../corpus/collocations.js";
import type { CountedUse } from "../corpus/counts.js";
import { type Coverage, coverageOf } from "../corpus/coverage.js";
import { LEARNED_AS } from "../corpus/uses.js";
import { CATEGORY_NAMES, type Category, wordsOf } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { tokenize } from "../english/tokens.js";
import type { Inquiry } from "../learning/invert.js";
import { inquiryAbout } from "../learning/unknown.js";
import { holdingsOf, holdingsVersion, wasInverted } from "../review/held-words.js";
import type { Stores } from "./job.js";
import { askedWords, inquiryName } from "./store.js";

export interface Gap {
  expression: string;
  category: Category;
  frequency: number;
  example: string;
  /** Whether learning it from a sentence has already been tried. */
  tried: boolean;
}

export interface Companion extends Collocation {
  senses: string[];
  /** The idiom that those senses have, where the preposition is no part of it: "take place" for "take place on". */
  knownAs?: string;
}

const latest = new WeakMap<CountedUse[], { version: string; coverage: Coverage }>();

/** For the chosen corpora. Their words are counted once, so after a decision only the sums are done again. */
export async function findCoverage({ corpus, lexicon }: Stores, progress?: (words: number) => void): Promise<Coverage> {
  const uses = await corpus.uses(progress);
  const version = holdingsVersion(lexicon.db);
  const known = latest.get(uses);
  if (known?.version === version) return known.coverage;
  const coverage = coverageOf(uses, holdingsOf(lexicon.db));
  latest.set(uses, { version, coverage });
  return coverage;
}

/** A word that no dictionary has is most often a name or a slip, unless it is seen inflected. */
function isPlausible({ expression, category, example }: Gap): boolean {
  const [verb = ""] = expression.split(" ");
  return category !== "V" || verbIndex().has(verb) || !tokenize(example).some(({ word }) => word === verb);
}

export interface GapFilter {
  untried?: boolean;
  category?: Category;
  /** Only these words and expressions. */
  words?: string[];
}

/** Deliberate learning starts here: the corpus's commonest words and expressions that are neither held nor in review. */
export async function findGaps(
  stores: Stores,
  limit: number,
  filter: GapFilter = {},
): Promise<{ gaps: Gap[]; estimated: boolean }> {
  const { corpus, lexicon } = stores;
  const { lacking } = await findCoverage(stores);
  const asked = new Set(askedWords(lexicon.db));
  const gaps: Gap[] = [];
  for (const { kind, lemma, count, example } of lacking) {
    if (gaps.length >= limit) break;
    const category = LEARNED_AS[kind];
    if (!category || category !== (filter.category ?? category) || filter.words?.includes(lemma) === false) continue;
    const words = wordsOf(lemma, category);
    if (lexicon.ofExpression(words, category).length) continue;
    const tried = asked.has(inquiryName({ word: lemma, category })) || wasInverted(lexicon.db, words, category);
    const gap = { expression: lemma, category, frequency: count, example: corpus.example(example) ?? "", tried };
    if (gap.example && isPlausible(gap) && !(filter.untried && tried)) gaps.push(gap);
  }
  return { gaps, estimated: false };
}

export function noGaps({ category, untried }: GapFilter): string {
  const kinds = category ? CATEGORY_NAMES[category] : "verb, noun and adjective";
  return `Every ${kinds} of the chosen corpora is ${untried ? "held, in review or already tried" : "held or in review"}.`;
}

export const inquiryFor = ({ expression, category, example }: Gap): Inquiry =>
  inquiryAbout({ word: expression, category }, example);

/** What goes with a verb in the corpus, each with the senses that the lexicon has for it. */
export async function discover(
  { corpus, lexicon }: Stores,
  verb: string,
  source?: string,
): Promise<{ collocations: Companion[]; estimated: boolean }> {
  const { collocations, estimated } = await corpus.call("collocations", verb, source);
  const sensesOf = (expression: string): string[] => lexicon.ofExpression(wordsOf(expression)).map(({ id }) => id);
  const withSenses = (collocation: Collocation): Companion => {
    const senses = sensesOf(collocation.expression);
    if (senses.length || collocation.kind !== "noun and preposition") return { ...collocation, senses };
    const idiom = collocation.expression.replace(/ \S+$/, "");
    const ofIdiom = sensesOf(idiom);
    return { ...collocation, senses: ofIdiom, knownAs: ofIdiom.length ? idiom : undefined };
  };
  return { estimated, collocations: collocations.map(withSenses) };
}

// Where a corpus and the lexicon meet: how much of the one the other has, and what to learn next.
import type { Collocation } from "../corpus/collocations.js";
import type { CountedUse } from "../corpus/counts.js";
import { type Coverage, coverageOf, type Lack } from "../corpus/coverage.js";
import { inflectedVerb, isLikelySlip } from "../corpus/plausible.js";
import { LEARNED_AS } from "../corpus/uses.js";
import { CATEGORY_NAMES, type Category, wordsOf } from "../english/pattern.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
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

/** Whether the word is in review, or is a mere form of a verb that the lexicon has. */
function needsNoEntry(lexicon: Lexicon, lemma: string, category: Category): boolean {
  const verb = inflectedVerb(lemma, category);
  const isFormOfHeld = !!verb && lexicon.ofExpression(verb).length > 0;
  return isFormOfHeld || lexicon.ofExpression(wordsOf(lemma, category), category).length > 0;
}

function wantedCategory({ kind, lemma }: Lack, { category, words }: GapFilter): Category | undefined {
  const own = LEARNED_AS[kind];
  const isWanted = (!category || own === category) && (!words || words.includes(lemma));
  return isWanted ? own : undefined;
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
  for (const lack of lacking) {
    if (gaps.length >= limit) break;
    const { lemma, count } = lack;
    const category = wantedCategory(lack, filter);
    if (!category || needsNoEntry(lexicon, lemma, category)) continue;
    const example = corpus.example(lack.example);
    if (!example || isLikelySlip(lemma, category, example)) continue;
    const wasAsked = asked.has(inquiryName({ word: lemma, category }));
    const tried = wasAsked || wasInverted(lexicon.db, wordsOf(lemma, category), category);
    if (!(filter.untried && tried)) gaps.push({ expression: lemma, category, frequency: count, example, tried });
  }
  return { gaps, estimated: false };
}

export function noGaps({ category, untried }: GapFilter): string {
  const kinds = category ? CATEGORY_NAMES[category] : "verb, noun and adjective";
  return `Every ${kinds} of the chosen corpora is ${untried ? "held, in review or already tried" : "held or in review"}.`;
}

export const inquiryFor = ({ expression, category, example }: Gap): Inquiry => ({
  word: expression,
  sentence: example,
  category,
});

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

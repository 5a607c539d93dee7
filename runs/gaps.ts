// Where a corpus and the lexicon meet: how much of the one the other has, and what to learn next.
import type { Collocation } from "../corpus/collocations.js";
import type { CountedUse } from "../corpus/counts.js";
import { type Coverage, coverageOf } from "../corpus/coverage.js";
import { wordsOf } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { tokenize } from "../english/tokens.js";
import type { Inquiry } from "../learning/invert.js";
import { holdingsOf, holdingsVersion, wasInverted } from "../review/held-words.js";
import type { Stores } from "./job.js";

export interface Gap {
  expression: string;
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
function isPlausible({ expression, example }: Gap): boolean {
  const [verb = ""] = expression.split(" ");
  return verbIndex().has(verb) || !tokenize(example).some(({ word }) => word === verb);
}

/** Deliberate learning starts here: the corpus's commonest verbs and expressions that are neither held nor in review. */
export async function findGaps(
  stores: Stores,
  limit: number,
  { untried = false } = {},
): Promise<{ gaps: Gap[]; estimated: boolean }> {
  const { corpus, lexicon } = stores;
  const { lacking } = await findCoverage(stores);
  const gaps: Gap[] = [];
  for (const { kind, lemma, count, example } of lacking) {
    if (gaps.length >= limit) break;
    if ((kind !== "verb" && kind !== "expression") || lexicon.ofExpression(wordsOf(lemma)).length) continue;
    const tried = wasInverted(lexicon.db, wordsOf(lemma));
    const gap = { expression: lemma, frequency: count, example: corpus.example(example) ?? "", tried };
    if (gap.example && isPlausible(gap) && !(untried && tried)) gaps.push(gap);
  }
  return { gaps, estimated: false };
}

export const inquiryFor = ({ expression, example }: Gap): Inquiry => ({ word: expression, sentence: example });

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

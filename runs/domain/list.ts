// What a domain needs and the lexicon lacks, by kind.

import { remembered } from "../../common/collections.js";
import type { CountedUse } from "../../corpus/counts.js";
import type { Term } from "../../corpus/terms.js";
import { LEARNED_AS } from "../../corpus/uses.js";
import { CATEGORY_NAMES, type Category } from "../../english/pattern.js";
import type { Inquiry } from "../../learning/inverted/inquiry.js";
import { findConcepts } from "../../lexicon/store/concept-words.js";
import { sensesNamed } from "../../lexicon/store/look-up.js";
import { probability, weigh, weightsFor } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import { type GapName, gapKey, ignoredKeys } from "../../review/ignored-gaps.js";
import { fitsOf } from "../fits.js";
import { findGaps, type Gap, type GapFilter, inquiryFor, noGaps, triedIn } from "../gaps.js";
import type { Stores } from "../job.js";
import { MISSING_SENSE, stampOf } from "./assess.js";
import { KNOWN_WORDS } from "./missing-senses.js";
import { lastSurvey, type Survey } from "./survey.js";

export const GAP_KINDS = ["words", "senses", "terms", "concepts"] as const;
export type GapKind = (typeof GAP_KINDS)[number];

export interface ListedGap extends Gap {
  /** For a missing sense: the chance that it is missing, its gloss, more lines with it, and the senses that the word has. */
  chance?: number;
  gloss?: string;
  alsoIn?: string[];
  held?: string[];
  /** For a concept without a word. `expression` is then its name in words, and `gloss` its definition. */
  concept?: string;
}

const TERMS: Survey<Term[]> = {
  name: "terms 1",
  readsLexicon: false,
  make: ({ corpus }) => corpus.call("domainTerms"),
};

/** What has to be read before a kind can be listed. */
export const SURVEYS: Partial<Record<GapKind, Survey<unknown>>> = { senses: KNOWN_WORDS, terms: TERMS };

const LEAST_CHANCE = 0.3;

export const nameOfGap = ({ expression, category, concept }: ListedGap): GapName =>
  concept ? { name: concept, category: "" } : { name: expression, category };

/** A missing sense is learned from the lines that have it, and any other gap from all its uses. */
export const inquiryOfGap = (gap: ListedGap): Inquiry =>
  gap.held
    ? { word: gap.expression, category: gap.category, sentence: gap.example, alsoIn: gap.alsoIn, isNewSense: true }
    : inquiryFor({ ...gap, example: gap.example || gap.expression });

type Usage = (word: string, category: Category) => { count: number; example?: number };

function usageOf(uses: CountedUse[]): Usage {
  const totals = new Map<string, { count: number; example: number }>();
  for (const { kind, lemma, count, example } of uses)
    remembered(totals, `${LEARNED_AS[kind]} ${lemma}`, () => ({ count: 0, example })).count += count;
  return (word, category) => totals.get(`${category} ${word}`) ?? { count: 0 };
}

/** The counts last as long as the chosen corpora stay the same. */
const usages = new WeakMap<CountedUse[], Usage>();

async function usageIn({ corpus }: Stores): Promise<Usage> {
  const uses = await corpus.uses();
  return remembered(usages, uses, () => usageOf(uses));
}

type Finder = (stores: Stores) => Promise<Iterable<Omit<ListedGap, "tried">>>;

/** The likeliest first. A word is left out once its senses have changed, or another waits in Review. */
const missingSenses: Finder = async (stores) => {
  const [usage, fits] = [await usageIn(stores), await fitsOf(stores.fits)];
  return (lastSurvey(stores, KNOWN_WORDS)?.result ?? [])
    .map((one) => ({ ...one, odds: weigh(weightsFor(MISSING_SENSE, one.basis, fits), one.features) }))
    .filter(({ odds }) => probability(odds) >= LEAST_CHANCE)
    .sort((a, b) => b.odds - a.odds)
    .flatMap(({ word, category, stamp, odds, gloss, sentences: [example = "", ...alsoIn] }) => {
      const senses = sensesNamed(stores.lexicon, word, category);
      if (stampOf(senses) !== stamp) return [];
      const [frequency, held] = [usage(word, category).count, senses.map(({ id }) => id)];
      return { expression: word, category, frequency, example, chance: probability(odds), gloss, alsoIn, held };
    });
};

function* lackedTerms(stores: Stores): Generator<Omit<ListedGap, "tried">> {
  for (const { words, count, example } of lastSurvey(stores, TERMS)?.result ?? [])
    if (sensesNamed(stores.lexicon, words, "N").length === 0)
      yield { expression: words, category: "N", frequency: count, example };
}

/** Those whose names the corpus uses most come first. */
async function wordlessConcepts(stores: Stores): Promise<Generator<Omit<ListedGap, "tried">>> {
  const { lexicon, corpus } = stores;
  const { ontology } = lexicon;
  const usage = await usageIn(stores);
  const named = findConcepts(lexicon, { lacking: "words" }).map((concept) => {
    const expression = inWords(concept);
    const isVerb = usage(expression, "V").count > usage(expression, "N").count && ontology.isA(concept, "EVENT");
    const category: Category = isVerb ? "V" : "N";
    return { concept, expression, category, ...usage(expression, category) };
  });
  function* described(): Generator<Omit<ListedGap, "tried">> {
    for (const { count, example, ...gap } of named.sort((a, b) => b.count - a.count)) {
      const sentence = example === undefined ? undefined : corpus.example(example);
      yield { ...gap, frequency: count, example: sentence ?? "", gloss: ontology.find(gap.concept)?.def ?? "" };
    }
  }
  return described();
}

const FINDERS = {
  senses: missingSenses,
  terms: async (stores) => lackedTerms(stores),
  concepts: wordlessConcepts,
} satisfies Record<string, Finder>;

/** The first gaps of a kind that nobody has ignored. Senses and terms are those of their last survey. */
export async function listGaps(stores: Stores, kind: GapKind, limit: number, filter: GapFilter): Promise<ListedGap[]> {
  if (kind === "words") return (await findGaps(stores, limit, filter)).gaps;
  const { category, words, untried } = filter;
  const [ignored, wasTried] = [ignoredKeys(stores.lexicon.db), triedIn(stores.lexicon)];
  const gaps: ListedGap[] = [];
  for (const found of await FINDERS[kind](stores)) {
    if (gaps.length >= limit) break;
    if ((category && found.category !== category) || (words && !words.includes(found.expression))) continue;
    const gap = { ...found, tried: wasTried(found.expression, found.category) };
    if (!ignored.has(gapKey(nameOfGap(gap))) && !(untried && gap.tried)) gaps.push(gap);
  }
  return gaps;
}

/** Why a list is empty. */
export function noneOfKind(stores: Stores, kind: GapKind, filter: GapFilter): string {
  const word = filter.category ? CATEGORY_NAMES[filter.category] : "word";
  if (kind === "concepts") return `No concept is waiting for a ${filter.category ? `word as ${word}` : "word"}.`;
  if (kind === "words" || stores.corpus.countingState().words === 0) return noGaps(stores, filter);
  return kind === "senses"
    ? `No common ${word} of the chosen corpora seems to lack a sense.`
    : "The chosen corpora have no further term that is used three times or more.";
}

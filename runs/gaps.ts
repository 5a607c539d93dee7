// Where a corpus and the lexicon meet: how much of the one the other has, and what to learn next.
import { unique } from "../common/collections.js";
import type { CountedUse } from "../corpus/counts.js";
import {
  type Coverage,
  coverageOf,
  type HeldIdiom,
  idiomsThatAdd,
  type Lack,
  type Matched,
  matchUses,
} from "../corpus/coverage.js";
import type { UseWithin } from "../corpus/idiom-uses.js";
import { inflectedVerb, isLikelySlip } from "../corpus/plausible.js";
import { LEARNED_AS } from "../corpus/uses.js";
import { CATEGORY_NAMES, type Category, verbOf, wordsOf } from "../english/pattern.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import { holdingsVersion } from "../lexicon/store/kept.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { sensesNamed } from "../lexicon/store/look-up.js";
import { holdingsOf, wasInverted } from "../review/held-words.js";
import { gapKey, ignoredKeys } from "../review/ignored-gaps.js";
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

interface Known {
  latest?: { version: string; coverage: Coverage };
  /** By pattern. */
  idioms: Map<string, UseWithin[]>;
}

/** What has been worked out for some counts, which last as long as the chosen corpora stay the same. */
const knownFor = new WeakMap<CountedUse[], Known>();

/** Each idiom is searched for once. */
async function heldIdioms({ corpus, lexicon }: Stores, matched: Matched, { idioms }: Known): Promise<HeldIdiom[]> {
  const held = idiomsThatAdd(matched).map(({ words, sense, step }) => {
    const { pattern, word } = lexicon.get(sense);
    // The words may be a synonym's.
    const isOwn = verbOf(words) === verbOf(word);
    return { step, pattern: isOwn ? pattern : verbOf(words) + pattern.slice(word.length) };
  });
  const fresh = unique(held.map(({ pattern }) => pattern)).filter((pattern) => !idioms.has(pattern));
  const found = fresh.length ? await corpus.call("usesWithin", fresh) : [];
  for (const [at, pattern] of fresh.entries()) idioms.set(pattern, found[at] ?? []);
  return held.map(({ step, pattern }) => ({ step, uses: idioms.get(pattern) ?? [] }));
}

/** For the chosen corpora. Their words are counted once, so after a decision only the sums are done again. */
export async function findCoverage(stores: Stores, progress?: (words: number) => void): Promise<Coverage> {
  const { corpus, lexicon } = stores;
  const uses = await corpus.uses(progress);
  const version = holdingsVersion(lexicon.db);
  const known: Known = knownFor.get(uses) ?? { idioms: new Map() };
  knownFor.set(uses, known);
  if (known.latest?.version === version) return known.latest.coverage;
  const matched = matchUses(uses, holdingsOf(lexicon.db));
  const coverage = coverageOf(matched, await heldIdioms(stores, matched, known));
  known.latest = { version, coverage };
  return coverage;
}

/** Whether the word is in review, or is a mere form of a verb that the lexicon has. */
function needsNoEntry(lexicon: Lexicon, lemma: string, category: Category): boolean {
  const verb = inflectedVerb(lemma, category);
  const isFormOfHeld = !!verb && sensesNamed(lexicon, verb, "V").length > 0;
  return isFormOfHeld || sensesNamed(lexicon, lemma, category).length > 0;
}

function wantedCategory({ kind, lemma }: Lack, { category, words }: GapFilter): Category | undefined {
  const own = LEARNED_AS[kind];
  const isWanted = (!category || own === category) && (!words || words.includes(lemma));
  return isWanted ? own : undefined;
}

/** Whether learning a word from a sentence has been tried. */
export function triedIn({ db }: Lexicon): (word: string, category: Category) => boolean {
  const asked = new Set(askedWords(db));
  return (word, category) =>
    asked.has(inquiryName({ word, category })) || wasInverted(db, wordsOf(word, category), category);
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
  const [wasTried, ignored] = [triedIn(lexicon), ignoredKeys(lexicon.db)];
  const gaps: Gap[] = [];
  for (const lack of lacking) {
    if (gaps.length >= limit) break;
    const { lemma, count } = lack;
    const category = wantedCategory(lack, filter);
    if (!category || ignored.has(gapKey({ name: lemma, category })) || needsNoEntry(lexicon, lemma, category)) continue;
    const example = corpus.example(lack.example);
    if (!example || isLikelySlip(lemma, category, example)) continue;
    const tried = wasTried(lemma, category);
    if (!(filter.untried && tried)) gaps.push({ expression: lemma, category, frequency: count, example, tried });
  }
  return { gaps, estimated: false };
}

/** Why a list of gaps is empty. */
export function noGaps({ corpus }: Stores, { category, untried }: GapFilter): string {
  if (corpus.countingState().words === 0) return "No corpus is chosen, so no gaps can be found. Add or choose one.";
  const kinds = category ? CATEGORY_NAMES[category] : "verb, noun, adjective and adverb";
  return `Every ${kinds} of the chosen corpora is ${untried ? "held, in review or already tried" : "held or in review"}.`;
}

export const inquiryFor = ({ expression, category, example }: Gap): Inquiry => ({
  word: expression,
  sentence: example,
  category,
  fromCorpus: true,
});

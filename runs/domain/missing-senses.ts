// Finds the commonest known words of the corpus, and has each assessed for a sense that the lexicon lacks.
import { append } from "../../common/collections.js";
import { LEARNED_AS, usesByToken } from "../../corpus/uses.js";
import type { Category } from "../../english/pattern.js";
import { synsetsOf } from "../../english/word-senses.js";
import type { Comparers } from "../../learning/types.js";
import { comparisonBasis, weightsFor } from "../../models/scorer.js";
import type { ReadSentence } from "../../reading/reader.js";
import { fitsOf } from "../fits.js";
import type { Stores } from "../job.js";
import { type Assessment, assess, type Line, stampOf } from "./assess.js";
import { HELD_SENSE, heldSenses } from "./held.js";
import { readSample } from "./read-sample.js";
import type { Survey, Watch } from "./survey.js";

const SENTENCES_READ = 3000;
const WORDS_ASSESSED = 360;
const LEAST_LINES = 3;
/** A word with fewer senses in the dictionary hardly ever lacks one. */
const LEAST_SENSES = 3;
const REACH = 6;
/** Reading takes this share of the time, and comparing the rest. */
const READING_SHARE = 0.2;

/** Words within an expression, a compound or a name are left out: they are gaps of another kind. */
function addLines(lines: Map<string, Line[]>, { sentence, words }: ReadSentence): void {
  const uses = usesByToken(sentence.parse);
  for (const { first, last, category, winner, others } of words) {
    const use = uses[last];
    const isOwnUse = use && first === last && !use.lemma.includes(" ") && LEARNED_AS[use.kind] === category;
    if (!isOwnUse || category === "ADV" || !(winner || others.length)) continue;
    if (winner?.sense.pattern.includes(" ") && category !== "V") continue;
    const expected = winner?.tried.filter(({ variable }) => variable === 0).map(({ check }) => check.result) ?? [];
    append(lines, `${category} ${use.lemma}`, {
      sentence: sentence.text,
      spans: [[sentence.token(first).start, sentence.token(last).end]],
      nearby: sentence.written(Math.max(0, first - REACH), Math.min(sentence.tokens.length - 1, last + REACH)),
      winner: winner?.sense.id,
      breaks: expected.some((result) => result === "broken" || result === "near"),
      meets: expected.includes("met"),
      opensTerm: category === "N" && sentence.token(last + 1).tag === "NOUN",
    });
  }
}

async function commonestKnown(
  stores: Stores,
  watch: Watch,
): Promise<{ word: string; category: Category; own: Line[] }[]> {
  const lines = new Map<string, Line[]>();
  for await (const read of readSample(stores, SENTENCES_READ, watch)) addLines(lines, read);
  return [...lines]
    .map(([key, own]) => ({ category: key.split(" ")[0] as Category, word: key.split(" ")[1] ?? "", own }))
    .filter(({ word, category, own }) => own.length >= LEAST_LINES && synsetsOf(word, category).length >= LEAST_SENSES)
    .sort((a, b) => b.own.length - a.own.length)
    .slice(0, WORDS_ASSESSED);
}

/** The commonest known words. One whose senses have not changed is not compared again. */
export const KNOWN_WORDS: Survey<Assessment[]> = {
  name: "senses 3",
  readsLexicon: true,
  async make(stores, { signal, progress }, earlier = []) {
    const { lexicon, likeness } = stores;
    const comparers: Comparers = { compare: (queries, texts) => likeness.compare(queries, texts) };
    const words = await commonestKnown(stores, { signal, progress: (share) => progress?.(READING_SHARE * share) });
    const basis = comparisonBasis((await likeness.compare([], [])).encoded);
    const weights = weightsFor(HELD_SENSE, basis, await fitsOf(stores.fits));
    const alike = earlier.filter((one) => one.basis === basis);
    const assessed: Assessment[] = [];
    for (const [at, { word, category, own }] of words.entries()) {
      signal?.throwIfAborted();
      progress?.(READING_SHARE + ((1 - READING_SHARE) * at) / words.length);
      const stamp = stampOf(heldSenses(lexicon, word, category));
      const kept = alike.find((one) => one.word === word && one.category === category && one.stamp === stamp);
      const assessment = kept ?? (await assess(lexicon, { word, category }, own, comparers, weights));
      if (assessment) assessed.push(assessment);
    }
    return assessed;
  },
};

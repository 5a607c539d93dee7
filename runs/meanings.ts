// Sorts a search's hits by their likely meaning, so that one which the lexicon lacks stands out.
import { groupBy, mean, sum, unique, uniqueBy } from "../common/collections.js";
import { keyOf } from "../corpus/concordance.js";
import { showsObject } from "../corpus/objects.js";
import { queryOf } from "../corpus/query.js";
import type { SearchResult } from "../corpus/search.js";
import type { Hit } from "../corpus/types.js";
import { wordnetSenses } from "../english/listed-senses.js";
import { type Category, placesOf, wordsOf } from "../english/pattern.js";
import { sensesOfExpression } from "../english/phrasebook.js";
import { examplesOf } from "../lexicon/examples.js";
import type { Sense } from "../lexicon/sense.js";
import { type Standing, standingOf } from "../lexicon/store/look-up.js";
import type { Likeness } from "../models/likeness.js";
import type { Stores } from "./job.js";
import { standingFor } from "./search.js";

/** So many of the best hits are sorted. */
export const GROUPED_HITS = 200;

interface Meaning {
  pattern: string;
  gloss: string;
  /** Other words for it. */
  synonyms: string[];
  example?: string;
  /** The lexicon's senses that have it. */
  senses: Sense[];
}

/** One without a gloss holds the hits that nothing speaks for. */
export interface MeaningGroup extends Standing {
  gloss?: string;
  synonyms: string[];
  hits: Hit[];
}

/** Below this, a sense of the lexicon is none of the dictionary's. */
const SAME_MEANING = 0.3;
const CONTEXT = { before: 40, after: 70 };
/** A meaning that is this much more like a hit is e times as likely. */
const LIKENESS_UNIT = 0.06;
const ROUNDS = 5;
/** Each meaning starts a round with this many hits, so that none is ruled out. */
const HEAD_START = 0.3;

function listedMeanings(pattern: string, category: Category): Meaning[] {
  const inPhrasebook = category === "V" ? sensesOfExpression(wordsOf(pattern)) : [];
  const inWordnet = () =>
    (category === "V" ? [true, false] : [false]).flatMap((hasObject) => wordnetSenses(pattern, hasObject, category));
  const listed = inPhrasebook.length ? inPhrasebook : inWordnet();
  return listed.map(({ pattern, gloss, words, example }) => ({
    pattern,
    gloss,
    synonyms: words.slice(0, 3),
    example,
    senses: [],
  }));
}

function meaningOf(sense: Sense): Meaning {
  const concept = sense.meaning.concept.toLowerCase().replaceAll("-", " ");
  // The lab writes "phrasal: take on (appearance) = change appearance".
  const gloss = sense.definition.replace(/^.*=|^\s*(phrasal|idiom|construction)\b[^:]*:/i, "").trim() || concept;
  return { pattern: sense.pattern, gloss, synonyms: [concept], example: examplesOf(sense.json)[0], senses: [sense] };
}

const described = ({ synonyms, gloss }: Meaning): string => [synonyms.join(", "), gloss].filter(Boolean).join(": ");
const bestOf = (scores: number[]): number => scores.indexOf(Math.max(...scores));

/** The dictionary's meanings, each with the lexicon's senses that are nearest to it, and the senses that are near none. */
async function meaningsOf(likeness: Likeness, listed: Meaning[], senses: Sense[]): Promise<Meaning[]> {
  const own = senses.map(meaningOf);
  const compared = await likeness.compare(own.map(described), listed.map(described));
  const unlisted = own.filter(({ senses }, at) => {
    const scores = compared.likeness[at] ?? [];
    const nearest = listed[bestOf(scores)];
    if (!nearest || Math.max(...scores) < SAME_MEANING) return true;
    nearest.senses.push(...senses);
    return false;
  });
  return [...listed, ...unlisted];
}

function surroundings(hit: Hit): string {
  const { sentence, spans } = hit;
  const from = sentence.lastIndexOf(" ", Math.max(0, keyOf(hit)[0] - CONTEXT.before)) + 1;
  const to = sentence.indexOf(" ", (spans.at(-1)?.[1] ?? 0) + CONTEXT.after);
  return sentence.slice(from, to < 0 ? undefined : to);
}

/** What fills a pattern's places in a sentence. */
function fillerIn(pattern: string | undefined, sentence = ""): string {
  const { fillers = [] } = (pattern && queryOf(pattern).decide(sentence)) || {};
  return fillers.map(({ span }) => sentence.slice(...span)).join(" ");
}

/** Whether a hit has the objects that a verb has in a meaning. */
function hasShape(pattern: string, { sentence, spans }: Hit): boolean {
  if (placesOf(pattern).every(({ optional }) => optional)) return !showsObject(sentence, spans);
  return !!queryOf(pattern).decide(sentence);
}

/** For each hit, how well each meaning suits it: 0 where nothing speaks for it. */
async function weightsOf(
  likeness: Likeness,
  hits: Hit[],
  meanings: Meaning[],
  category?: Category,
): Promise<number[][]> {
  const patterns = category === "V" ? unique(meanings.map(({ pattern }) => pattern)) : [];
  const withPlaces = patterns.find((pattern) => placesOf(pattern).length > 0);
  const objects = hits.map((hit) => fillerIn(withPlaces, hit.sentence) || surroundings(hit));
  const usual = meanings.map(
    (meaning) => fillerIn(withPlaces, meaning.example) || (meaning.example ?? described(meaning)),
  );
  const views = await Promise.all([
    likeness.compare(hits.map(surroundings), meanings.map(described)),
    likeness.compare(objects, meanings.map(described)),
    likeness.compare(objects, usual),
  ]);
  return hits.map((hit, row) => {
    const fitting = patterns.filter((pattern) => hasShape(pattern, hit));
    return meanings.map(({ pattern }, column) => {
      const like = mean(views.map((view) => view.likeness[row]?.[column] ?? 0));
      const fits = fitting.length === 0 || fitting.includes(pattern);
      return like && fits ? Math.exp(like / LIKENESS_UNIT) : 0;
    });
  });
}

/** Each hit's likeliest meaning, or -1. A corpus uses few of a word's meanings, so one that suits many hits is favoured. */
function likeliest(weights: number[][]): number[] {
  let chances = weights;
  for (let round = 0; round < ROUNDS; round++) {
    const shares = chances.map((row) => row.map((chance) => chance && chance / sum(row)));
    const sizes = (weights[0] ?? []).map((_, meaning) => HEAD_START + sum(shares.map((row) => row[meaning] ?? 0)));
    chances = weights.map((row) => row.map((weight, meaning) => weight * (sizes[meaning] ?? 0)));
  }
  return chances.map((row) => (sum(row) ? bestOf(row) : -1));
}

/** The largest group comes first. A meaning of the lexicon is listed even where it has no hit. */
export async function groupByMeaning(stores: Stores, result: SearchResult): Promise<MeaningGroup[]> {
  const { hits, pattern, category } = result;
  const { held, pending } = standingFor(stores, result);
  const listed = category ? listedMeanings(pattern, category) : [];
  const meanings = await meaningsOf(stores.likeness, listed, [...held, ...pending]);
  const chosen = likeliest(await weightsOf(stores.likeness, hits, meanings, category));
  const glosses = new Map(hits.map((hit, at) => [hit, meanings[chosen[at] ?? -1]?.gloss]));
  const byGloss = groupBy(hits, (hit) => glosses.get(hit));
  const groups = uniqueBy(meanings, ({ gloss }) => gloss)
    .map(({ gloss, synonyms }) => {
      const senses = uniqueBy(
        meanings.filter((other) => other.gloss === gloss).flatMap(({ senses }) => senses),
        ({ id }) => id,
      );
      return { gloss, synonyms, ...standingOf(senses), hits: byGloss.get(gloss) ?? [] };
    })
    .filter(({ hits, held, pending }) => hits.length + held.length + pending.length > 0)
    .sort((a, b) => b.hits.length - a.hits.length);
  const unsorted = byGloss.get(undefined);
  return unsorted ? [...groups, { synonyms: [], held: [], pending: [], hits: unsorted }] : groups;
}

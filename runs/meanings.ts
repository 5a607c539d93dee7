// Sorts a search's hits by their likely meaning, so that one which the lexicon lacks stands out.
import { groupBy, uniqueBy } from "../common/collections.js";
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
/** A dictionary lists the commonest sense first, and each later one starts this much further behind. */
const LATER_SENSE = 0.02;

function listedMeanings(pattern: string, category: Category): Meaning[] {
  const inPhrasebook = category === "V" ? sensesOfExpression(wordsOf(pattern)) : [];
  const inWordnet = () =>
    (category === "V" ? [true, false] : [false]).flatMap((hasObject) => wordnetSenses(pattern, hasObject, category));
  const listed = inPhrasebook.length ? inPhrasebook : inWordnet();
  return listed.map(({ pattern, gloss, verbs, example }) => ({
    pattern,
    gloss,
    synonyms: verbs.slice(0, 3),
    example,
    senses: [],
  }));
}

function meaningOf(sense: Sense): Meaning {
  const concept = sense.meaning.concept.toLowerCase().replaceAll("-", " ");
  const gloss = sense.definition || concept;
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
    for (const meaning of listed) if (meaning.gloss === nearest.gloss) meaning.senses.push(...senses);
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
function fillerIn(pattern: string, sentence = ""): string {
  const { fillers = [] } = queryOf(pattern).decide(sentence) ?? {};
  return fillers.map(({ span }) => sentence.slice(...span)).join(" ");
}

/** Whether a hit has the objects that a verb has in a meaning. */
function hasShape(pattern: string, { sentence, spans }: Hit): boolean {
  if (placesOf(pattern).every(({ optional }) => optional)) return !showsObject(sentence, spans);
  return !!queryOf(pattern).decide(sentence);
}

/** For each hit, how much speaks for each meaning. */
async function scoresOf(likeness: Likeness, hits: Hit[], meanings: Meaning[], category: Category): Promise<number[][]> {
  const contexts = hits.map(surroundings);
  const patterns = category === "V" ? meanings.map(({ pattern }) => pattern) : [];
  const withPlaces = patterns.find((pattern) => placesOf(pattern).length > 0);
  const fillers = hits.map(({ sentence }) => (withPlaces ? fillerIn(withPlaces, sentence) : ""));
  const views = await Promise.all([
    likeness.compare(contexts, meanings.map(described)),
    likeness.compare(
      contexts,
      meanings.map((meaning) => meaning.example ?? described(meaning)),
    ),
    likeness.compare(
      fillers.map((filler, at) => filler || (contexts[at] ?? "")),
      meanings.map(described),
    ),
  ]);
  return hits.map((hit, row) => {
    const shapes = new Map([...new Set(patterns)].map((pattern) => [pattern, hasShape(pattern, hit)]));
    const fitsNone = ![...shapes.values()].includes(true);
    return meanings.map(({ pattern }, column) => {
      const like = views.reduce((total, view) => total + (view.likeness[row]?.[column] ?? 0), 0);
      return like && (fitsNone || shapes.get(pattern)) ? like - LATER_SENSE * Math.log2(1 + column) : -Infinity;
    });
  });
}

/** The largest group comes first. A meaning of the lexicon is listed even where it has no hit. */
export async function groupByMeaning(stores: Stores, result: SearchResult): Promise<MeaningGroup[]> {
  const { hits, pattern, category } = result;
  const { held, pending } = standingFor(stores, result);
  const listed = category ? listedMeanings(pattern, category) : [];
  const meanings = await meaningsOf(stores.likeness, listed, [...held, ...pending]);
  const scores = meanings.length ? await scoresOf(stores.likeness, hits, meanings, category ?? "N") : [];
  const glosses = new Map(
    hits.map((hit, at) => {
      const own = scores[at] ?? [];
      return [hit, own.some(Number.isFinite) ? meanings[bestOf(own)]?.gloss : undefined];
    }),
  );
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

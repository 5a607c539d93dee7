// The meanings that the screen of a gap offers: those that learning found, and those that a person looks for.
import { unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import type { Category } from "../../english/pattern.js";
import { stems } from "../../english/words.js";
import { commonestFirst, rank } from "../../learning/dictionary/match.js";
import { senseForConcept, senseLike, senseOnScale, senseUnder } from "../../learning/inverted/chosen.js";
import type { Known } from "../../learning/inverted/inquiry.js";
import type { Finding } from "../../learning/types.js";
import { joinExamples } from "../../lexicon/examples.js";
import type { LearnedSense } from "../../lexicon/lab-sense.js";
import type { Sense } from "../../lexicon/sense.js";
import { searchConcepts } from "../../lexicon/store/concept-search.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { lookUp, standingOf } from "../../lexicon/store/look-up.js";
import { searchShapes } from "../../lexicon/store/shape-search.js";
import { bySharedWords } from "../../models/likeness.js";
import { inWords } from "../../ontology/concept.js";
import { mainDictionarySenses } from "./held.js";

/** A word with the lines that it is taught from. */
export type Taught = Pick<Known, "word" | "category" | "hasObject" | "uses">;

export interface Meaning {
  sense: LearnedSense;
  /** The chance that learning gives it. */
  score?: number | null;
  /** The sense that it is like. */
  like?: string;
  /** Whether its slots are shown, to be changed. */
  hasSlots?: boolean;
}

const CONCEPTS_SOUGHT = 40;
const SHOWN = { concepts: 4, related: 2, scales: 2, shapes: 5, senses: 8 };
const EXAMPLES = 2;

export const offeredIn = (candidates: Pick<Finding, "offer" | "score" | "status">[]): Meaning[] =>
  candidates.flatMap(({ offer, score, status }) =>
    offer && status !== "duplicate" ? { sense: offer.sense, score } : [],
  );

/** The sense with the word's first lines as its examples, or nothing where the word cannot have it. */
function possible({ uses }: Taught, build: () => LearnedSense): Meaning[] {
  try {
    return [{ sense: { ...build(), EX: joinExamples(uses.slice(0, EXAMPLES).map(({ sentence }) => sentence)) } }];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** A noun may name a concept, or be a new kind of it. */
export function meaningsWith(lexicon: Lexicon, taught: Taught, concept: string): Meaning[] {
  const same = possible(taught, () => senseForConcept(lexicon, taught, concept));
  if (taught.category !== "N" || inWords(concept) === taught.word) return same;
  return [...same, ...possible(taught, () => senseUnder(lexicon, taught.word, concept))];
}

const likeSenses = (lexicon: Lexicon, taught: Taught, seeds: Sense[]): Meaning[] =>
  seeds.flatMap((seed) =>
    possible(taught, () => senseLike(lexicon, seed, taught)).map((it) => ({
      ...it,
      like: seed.id,
      hasSlots: true,
    })),
  );

/** The scales whose names have all of some words. */
function scalesSought(lexicon: Lexicon, taught: Taught, text: string): Meaning[] {
  const { ontology } = lexicon;
  const terms = [...stems(text)];
  const isNamed = (name: string): boolean => terms.length > 0 && terms.every((term) => stems(inWords(name)).has(term));
  return [...ontology.properties()]
    .filter((name) => isNamed(name) && ontology.property(name)?.type === "scalar")
    .sort((a, b) => a.length - b.length)
    .slice(0, SHOWN.scales)
    .flatMap((name) => possible(taught, () => senseOnScale(lexicon, taught, name)))
    .map((meaning) => ({ ...meaning, hasSlots: true }));
}

/** An adjective or an adverb is seldom just a concept, so it is first offered scales, and the shapes of other words. */
export function meaningsSought(lexicon: Lexicon, taught: Taught, text: string): Meaning[] {
  const { category } = taught;
  if (category === "V") return conceptsSought(lexicon, taught, text, SHOWN.senses);
  if (category === "N") return conceptsSought(lexicon, taught, text, SHOWN.concepts);
  const shapes = unique([category, "ADJ"] as const).flatMap((own) => searchShapes(lexicon, own, text, SHOWN.shapes));
  return [
    ...scalesSought(lexicon, taught, text),
    ...likeSenses(lexicon, taught, shapes).slice(0, SHOWN.shapes),
    ...conceptsSought(lexicon, taught, text, SHOWN.related).map((meaning) => ({ ...meaning, hasSlots: true })),
  ];
}

function conceptsSought(lexicon: Lexicon, taught: Taught, text: string, wanted: number): Meaning[] {
  const found: Meaning[][] = [];
  const named = lookUp(lexicon, text).flatMap(({ meaning }) =>
    lexicon.ontology.find(meaning.concept) ? meaning.concept : [],
  );
  const matches = searchConcepts(lexicon, text, CONCEPTS_SOUGHT);
  const exact = matches.filter(({ likeness }) => likeness === 1).map(({ concept }) => concept);
  for (const concept of new Set([...exact, ...named.slice(0, 2), ...matches.map(({ concept }) => concept)])) {
    const meanings = meaningsWith(lexicon, taught, concept);
    if (meanings.length > 0 && found.push(meanings) === wanted) break;
  }
  return found.flat();
}

/** Clones of the senses of another word. An adverb can be like an adjective too. Where none can be cloned, the first says why. */
export function meaningsLike(lexicon: Lexicon, taught: Taught, typed: string): Meaning[] {
  const categories: Category[] = taught.category === "ADV" ? ["ADV", "ADJ"] : [taught.category];
  const seeds = categories.flatMap((category) =>
    standingOf(lookUp(lexicon, typed, category)).held.filter((sense) => sense.category === category),
  );
  const meanings = likeSenses(lexicon, taught, seeds).slice(0, SHOWN.senses);
  return meanings.length > 0
    ? meanings
    : seeds.slice(0, 1).map((seed) => ({ sense: senseLike(lexicon, seed, taught) }));
}

/** The dictionary's other words for a concept: those of the sense of its name that is nearest to its definition. */
export async function wordsForConcept({ ontology }: Lexicon, concept: string, { category }: Taught): Promise<string[]> {
  const senses = commonestFirst(wordnetSenses(inWords(concept), undefined, category));
  const text = [ontology.find(concept)?.def, ...ontology.parents(concept).map(inWords)].join(" ");
  const [nearest] = await rank({ text }, senses, { compare: bySharedWords });
  return [inWords(concept), ...(nearest?.words ?? []).map((word) => word.toLowerCase())];
}

/** The dictionaries' definitions of a word, for a person to choose from. */
export const glossesOf = (taught: Taught): string[] => mainDictionarySenses(taught).map(({ gloss }) => gloss);

// Pointers that reach a noun's concept directly, and not through one of the concept's nouns.
import { groupBy } from "../../common/collections.js";
import { membersOf, related } from "../../english/word-senses.js";
import { senseOf } from "../candidate.js";
import type { Library, Seed, SourceName } from "../types.js";
import type { WordSense } from "./inquiry.js";

/** A sense of the lexicon that something leads to. */
export interface Pointer {
  seed: Seed;
  source: SourceName;
  /** Names the feature that it counts towards. */
  tie: string;
  strength: number;
}

export type ToConcept = Omit<Pointer, "seed"> & { concept: string };

/** A concept with the pointers to it. */
export type Pointed = [concept: string, own: ToConcept[]];

const conceptOf = (seed: Seed): string => senseOf(seed).meaning.concept;

/** Each concept that the ontology has, as a noun seed with its pointers. */
export async function asNouns(concepts: Pointed[], library: Library) {
  const nouns = await Promise.all(concepts.map(([concept]) => library.nounsFor([concept])));
  return concepts.flatMap(([concept, own], at) => (nouns[at] ?? []).map((seed) => ({ concept, seed, own })));
}

/** Pointers to the concepts' own nouns. A concept that has none cannot be cloned from. */
export async function toOwnNouns(concepts: Pointed[], library: Library): Promise<Pointer[]> {
  return (await asNouns(concepts, library))
    .filter(({ concept, seed }) => conceptOf(seed) === concept)
    .flatMap(({ seed, own }) => own.map(({ source, tie, strength }) => ({ seed, source, tie, strength })));
}

/** A noun for an event often has its verb's concept: "inspection" is what "inspect" means. */
async function byVerb({ synset, chance }: WordSense, library: Library): Promise<ToConcept[]> {
  const verbs = membersOf(synset ? related(synset, ["+"], "v") : []);
  return (await library.seedsOf(verbs, "V")).flatMap((seeds) =>
    seeds.map((seed) => ({
      concept: conceptOf(seed),
      source: "wordnet",
      tie: "wordnet: its verb's concept",
      strength: chance / Math.sqrt(seeds.length),
    })),
  );
}

/** The concepts that are defined and placed as the dictionary defines and places the noun. */
async function byPlace({ gloss, ties, chance }: WordSense, library: Library): Promise<ToConcept[]> {
  const alike = await library.conceptsLike([gloss, ...(ties.synonym ?? []), ...(ties.wider ?? [])].join(", "));
  return alike.map(({ concept, likeness }) => ({
    concept,
    source: "definition",
    tie: "concept: alike",
    strength: chance * likeness ** 2,
  }));
}

export async function conceptPointers(senses: WordSense[], library: Library): Promise<Pointer[]> {
  const found: ToConcept[] = [];
  for (const sense of senses) found.push(...(await byVerb(sense, library)), ...(await byPlace(sense, library)));
  return toOwnNouns([...groupBy(found, ({ concept }) => concept)], library);
}

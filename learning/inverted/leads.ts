import { groupBy, sum, unique } from "../../common/collections.js";
import { wordsOf } from "../../english/pattern.js";
import { parseSense } from "../../lexicon/sense.js";
import { conceptVerb } from "../seeds/neighbourhood.js";
import type { Features, Library, Seed, SourceName } from "../types.js";
import type { Reading } from "./readings.js";

/** A meaning of the lexicon that the unknown word may have. */
export interface Lead {
  /** The sense of that meaning which the word would be cloned from. */
  seed: Seed;
  sources: SourceName[];
  features: Features;
}

/** Some words that say something of the unknown one. `tie` names the feature that they count towards. */
interface Clue {
  words: string;
  source: SourceName;
  tie: string;
  strength: number;
}

interface Pointer extends Omit<Clue, "words"> {
  seed: Seed;
}

/** What is known of the unknown word before the lexicon is searched. */
export interface Known {
  word: string;
  hasObject: boolean;
  readings: Reading[];
  /** The model's, best first. */
  paraphrases: string[];
}

/** A reading that is less likely than this is not followed up. */
const LEAST_CHANCE = 0.03;

/** Senses whose whole meaning is one concept are alike, whatever their arguments. */
export function meaningOf(seed: Seed): string {
  const { plain, key } = parseSense(seed.sense).meaning;
  return plain ? seed.concept : key;
}

function cluesOf({ word, readings, paraphrases }: Known): Clue[] {
  const fromDictionaries = readings
    .filter(({ chance }) => chance >= LEAST_CHANCE)
    .flatMap(({ source, verbs, chance }) =>
      Object.entries(verbs).flatMap(([tie, some]) =>
        some.map((words) => ({ words, source, tie: `${source}: ${tie}`, strength: chance })),
      ),
    );
  const fromModel = paraphrases.map(
    (words, rank): Clue => ({ words, source: "model", tie: "model: paraphrase", strength: 2 / (2 + rank) }),
  );
  return [...fromDictionaries, ...fromModel].filter(({ words }) => words !== wordsOf(word));
}

/** A word with many senses points less to each, and more to the concept that is named after it. */
function pointersOf({ words, source, tie, strength }: Clue, seeds: Seed[]): Pointer[] {
  const named = seeds.filter((seed) => seed.concept.toLowerCase() === words.replaceAll(" ", "-")).slice(0, 1);
  const group = source === "model" ? "model" : "dictionaries";
  return [
    ...seeds.map((seed) => ({ seed, source, tie, strength: strength / Math.sqrt(seeds.length) })),
    ...named.map((seed) => ({ seed, source, tie: `${group}: names the concept`, strength })),
  ];
}

/** The seeds whose definitions use the word, or one of the model's paraphrases. */
async function byDefinition(word: string, clues: Clue[], library: Library): Promise<Pointer[]> {
  const defining = [
    { words: word, tie: "definition: uses the word", strength: 1 },
    ...clues.filter(({ source }) => source === "model").map((clue) => ({ ...clue, tie: "model: in the definition" })),
  ];
  const found = await library.seedsDefinedBy(defining.map(({ words }) => words));
  return defining.flatMap(({ tie, strength }, at) =>
    (found[at] ?? []).map((seed, _, all): Pointer => {
      return { seed, source: "definition", tie, strength: strength / Math.sqrt(all.length) };
    }),
  );
}

/** The word's own senses, and a concept of its name, count as much as a sure synonym in both dictionaries. */
const ownClues = (word: string): Clue[] =>
  ["wordnet: synonym", "phrasebook: synonym"].map((tie) => ({ words: word, source: "ontology", tie, strength: 1 }));

/** Of the senses with one meaning, the one to clone has an object just where the sentence has. */
function bestSeed(pointers: Pointer[], hasObject: boolean): Seed | undefined {
  const fits = ({ seed }: Pointer): number => Number(seed.hasObject === hasObject);
  const isTypical = ({ seed }: Pointer): number => Number(seed.verb === conceptVerb(seed));
  return pointers.toSorted((a, b) => fits(b) - fits(a) || isTypical(b) - isTypical(a) || b.strength - a.strength)[0]
    ?.seed;
}

function leadOf(pointers: Pointer[], hasObject: boolean): Lead[] {
  const seed = bestSeed(pointers, hasObject);
  // A second pointer of one kind adds less than the first.
  const ties = [...groupBy(pointers, ({ tie }) => tie)].map(([tie, some]) => [
    tie,
    Math.sqrt(sum(some.map(({ strength }) => strength))),
  ]);
  const sources = unique(pointers.map(({ source }) => source));
  return seed ? [{ seed, sources, features: Object.fromEntries(ties) }] : [];
}

/** The meanings that the word's paraphrases have or define in the lexicon, with how strongly each kind points there. */
export async function leadsOf(known: Known, library: Library): Promise<Lead[]> {
  const word = wordsOf(known.word);
  const clues = [...ownClues(word), ...cluesOf(known)];
  const words = unique(clues.map((clue) => clue.words));
  const seeds = await library.seedsOf(words);
  const pointers = [
    ...clues.flatMap((clue) => pointersOf(clue, seeds[words.indexOf(clue.words)] ?? [])),
    ...(await byDefinition(word, clues, library)),
  ];
  return [...groupBy(pointers, ({ seed }) => meaningOf(seed)).values()].flatMap((own) => leadOf(own, known.hasObject));
}

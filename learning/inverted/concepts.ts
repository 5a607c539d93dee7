// From one of WordNet's senses to the concepts that may stand for it, whether or not a word has them.
import { groupBy } from "../../common/collections.js";
import type { Base } from "../../english/bases.js";
import { membersOf } from "../../english/word-senses.js";
import { stems } from "../../english/words.js";
import { inWords } from "../../ontology/concept.js";
import { senseOf } from "../candidate.js";
import type { Features } from "../scorer.js";
import type { Library, Seed } from "../types.js";

/** A concept as a noun seed, with what ties it to a sense. */
export interface Tied {
  concept: string;
  seed: Seed;
  ties: Features;
}

const SYNONYMS_SOUGHT = 3;
const MATCHES = { word: 6, synonym: 2, gloss: 3 };

type Tie = [concept: string, tie: string];

/** The concepts that are named by some words, alone or with one more: FARMING-ACTIVITY, SUGAR-CANE. */
async function byName(words: string, whose: "word" | "synonym", library: Library): Promise<Tie[]> {
  const own = stems(words);
  return (await library.searchConcepts(words, MATCHES[whose])).flatMap(({ concept }): Tie[] => {
    if (inWords(concept) === words) return [[concept, `named by the ${whose}`]];
    const name = stems(inWords(concept));
    const hasAll = [...own].every((stem) => name.has(stem)) && name.size <= own.size + 1;
    return hasAll ? [[concept, `partly named by the ${whose}`]] : [];
  });
}

async function byLexicon(words: string[], { word, category }: Omit<Base, "synset">, library: Library): Promise<Tie[]> {
  return (await library.seedsOf(words, category)).flatMap((seeds, at) =>
    seeds
      .map((seed) => senseOf(seed).meaning)
      .filter(({ plain }) => plain)
      .map(({ concept }): Tie => [concept, words[at] === word ? "the word has it" : "a synonym has it"]),
  );
}

/** A word that WordNet lacks has no synset, and is sought by itself. */
export async function conceptsFor(sought: Omit<Base, "synset"> & Partial<Base>, library: Library): Promise<Tied[]> {
  const { word, synset } = sought;
  const synonyms = membersOf(synset ? [synset] : [], Infinity)
    .filter((other) => other !== word)
    .slice(0, SYNONYMS_SOUGHT);
  const defined = synset ? await library.searchConcepts(`${word} ${synset.definition}`, MATCHES.gloss) : [];
  const found = await Promise.all([
    byName(word.replaceAll("-", " "), "word", library),
    ...synonyms.map((synonym) => byName(synonym, "synonym", library)),
    byLexicon([word, ...synonyms], sought, library),
    defined.map(({ concept }): Tie => [concept, "defined alike"]),
  ]);
  const tied = [...groupBy(found.flat(), ([concept]) => concept)].map(async ([concept, own]) =>
    (await library.nounsFor([concept])).map((seed) => ({
      concept,
      seed,
      ties: Object.fromEntries(own.map(([, tie]) => [tie, 1])),
    })),
  );
  return (await Promise.all(tied)).flat();
}

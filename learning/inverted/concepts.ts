// From one of WordNet's senses to the concepts that may stand for it, whether or not a word has them.
import { groupBy, unique } from "../../common/collections.js";
import type { Base } from "../../english/bases.js";
import { ancestorsOf, membersOf } from "../../english/word-senses.js";
import { stems } from "../../english/words.js";
import type { Features } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import { senseOf } from "../candidate.js";
import type { Library, Seed } from "../types.js";

/** A concept as a noun seed, with what ties it to a sense. */
export interface Tied {
  concept: string;
  seed: Seed;
  ties: Features;
}

const SYNONYMS_SOUGHT = 3;
const MATCHES_READ = 20;
const STEPS_UP = 8;
/** An ontology adds such words to tell a concept from its namesakes: FISHING-EVENT, MINING-ACTIVITY. */
const CLASSIFIERS = ["event", "activity", "role", "object", "artifact"];
const MATCHES = { word: 6, synonym: 2, gloss: 3 };

/** Whether the very word names the concept or has it. */
export const isSure = ({ ties }: Tied): boolean =>
  ["the word has it", "named by the word", "named, with its kind, by the word"].some((tie) => tie in ties);

type Tie = [concept: string, tie: string];

/** How a concept's name has some words in it, if it has no more than one other. `genera` are the wider words. */
function naming(concept: string, words: string, genera: string[]): string | undefined {
  const name = inWords(concept);
  if (name === words) return "named by";
  if ([...genera, ...CLASSIFIERS].some((genus) => name === `${words} ${genus}`)) return "named, with its kind, by";
  const [own, theirs] = [stems(words), stems(name)];
  if (![...own].every((stem) => theirs.has(stem)) || theirs.size > own.size + 1) return undefined;
  if (theirs.size === own.size) return "named by a form of";
  return name.endsWith(` ${words}`) ? "ends in" : "partly named by";
}

/** The concepts that are named by some words, alone or with one more: FARMING-ACTIVITY, SUGAR-CANE. */
async function byName(words: string, whose: "word" | "synonym", genera: string[], library: Library): Promise<Tie[]> {
  const matches = await library.searchConcepts(words, MATCHES_READ);
  const named = matches.flatMap(({ concept }) => {
    const how = naming(concept, words, genera);
    return how ? [{ concept, how }] : [];
  });
  return named
    .filter(({ how }, at) => at < MATCHES[whose] || how.startsWith("named"))
    .map(({ concept, how }) => [concept, `${how} the ${whose}`]);
}

async function byLexicon(words: string[], { word, category }: Omit<Base, "synset">, library: Library): Promise<Tie[]> {
  return (await library.seedsOf(words, category)).flatMap((seeds, at) =>
    seeds
      .map((seed) => senseOf(seed).meaning)
      .filter(({ plain }) => plain)
      .map(({ concept }): Tie => [concept, words[at] === word ? "the word has it" : "a synonym has it"]),
  );
}

/** A word that WordNet lacks has no synset, and is sought by itself. A model's paraphrases count as synonyms. */
export async function conceptsFor(
  sought: Omit<Base, "synset"> & Partial<Base>,
  library: Library,
  paraphrases: string[] = [],
): Promise<Tied[]> {
  const { word, synset } = sought;
  const listed = membersOf(synset ? [synset] : [], Infinity).filter((other) => other !== word);
  const synonyms = unique([...listed.slice(0, SYNONYMS_SOUGHT), ...paraphrases.slice(0, SYNONYMS_SOUGHT)]).filter(
    (other) => other !== word,
  );
  const defined = synset ? await library.searchConcepts(`${word} ${synset.definition}`, MATCHES.gloss) : [];
  const genera = membersOf(synset ? ancestorsOf(synset, STEPS_UP).map(({ ancestor }) => ancestor) : []);
  const found = await Promise.all([
    byName(word.replaceAll("-", " "), "word", genera, library),
    ...synonyms.map((synonym) => byName(synonym, "synonym", genera, library)),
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

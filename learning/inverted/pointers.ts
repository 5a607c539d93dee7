import { unique } from "../../common/collections.js";
import { isModifying, wordsOf } from "../../english/pattern.js";
import { frequency } from "../../english/usage.js";
import { jointSpellings } from "../../english/word-senses.js";
import { inWords } from "../../ontology/concept.js";
import type { Library, Seed } from "../types.js";
import { conceptPointers, type Pointer } from "./concept-pointers.js";
import type { Known } from "./inquiry.js";
import { deniedBy, oppositeOf } from "./opposite.js";

/** Some words that say something of the unknown one. */
type Clue = Omit<Pointer, "seed"> & { words: string };

/** A sense that is less likely than this is not followed up. */
const LEAST_CHANCE = 0.03;
const PARAPHRASE = "model: paraphrase";
const GLOSSES_SEARCHED = 3;
/** The fewest letters in the parts of a compound that is written as one word. */
const SHORTEST = { opening: 3, head: 4 };

/** The word's own senses, in any spelling, and a concept of its name count as much as a sure synonym. */
function ownClues({ word, category }: Known): Clue[] {
  const spellings = category === "V" ? [wordsOf(word)] : jointSpellings(word);
  return spellings.map((words) => ({ words, source: "ontology", tie: "wordnet: synonym", strength: 1 }));
}

/** "biofuel" ends in "fuel". Only a noun that no dictionary has is taken apart so. */
function closedParts({ word, category, senses }: Known): string[] {
  const cuts = Array.from(word, (_, at) => at).slice(SHORTEST.opening, 1 - SHORTEST.head);
  const cut =
    category === "N" &&
    senses.every(({ entry }) => entry?.isByModel) &&
    cuts.find((at) => frequency(word.slice(at), "noun") > 0);
  return cut ? [word.slice(0, cut), word.slice(cut)] : [];
}

/** A "fire hose" is most likely a hose, and a "chest of drawers" a chest. */
function partsOf(known: Known): Clue[] {
  const { word, category } = known;
  if (category === "V") return [];
  const words = /[ -]/.test(word) ? (word.split(/ (?:of|in|for) /)[0] ?? "").split(/[ -]/) : closedParts(known);
  const clue = (part: string, tie: string): Clue => ({ words: part, source: "ontology", tie, strength: 1 });
  return [
    ...words.map((_, at) => clue(words.slice(at).join(" "), "spelling: its head")),
    ...words.slice(0, -1).map((part) => clue(part, "spelling: another part")),
  ];
}

/** The glossary and the model's entry stand in for WordNet, and their ties have the same weights. */
const weighedAs = (source: string): string => (source === "glossary" || source === "model" ? "wordnet" : source);

function cluesOf(known: Known): Clue[] {
  const fromDictionaries = known.senses
    .filter(({ chance }) => chance >= LEAST_CHANCE)
    .flatMap(({ source, ties, chance }) =>
      Object.entries(ties).flatMap(([tie, some]) =>
        unique(some).map((words) => ({ words, source, tie: `${weighedAs(source)}: ${tie}`, strength: chance })),
      ),
    );
  const fromModel = known.paraphrases.map(
    (words, rank): Clue => ({ words, source: "model", tie: PARAPHRASE, strength: 2 / (2 + rank) }),
  );
  const own = wordsOf(known.word, known.category);
  const denied = (isModifying(known.category) ? deniedBy(known.word) : []).map(
    (words): Clue => ({ words, source: "ontology", tie: "spelling: opposite", strength: 1 }),
  );
  const others = [...fromDictionaries, ...fromModel, ...partsOf(known), ...denied].filter(({ words }) => words !== own);
  return [...ownClues(known), ...others];
}

/** A word with many senses points less to each, and more to the concept that is named after it. */
function pointersFrom({ words, source, tie, strength }: Clue, seeds: Seed[]): Pointer[] {
  if (tie.endsWith("opposite"))
    return seeds
      .flatMap((seed) => oppositeOf(seed) ?? [])
      .map((seed) => ({ seed, source, tie, strength: strength / seeds.length }));
  const isKin = /sister|narrower/.test(tie);
  const named = seeds.filter(({ concept }) => !isKin && inWords(concept) === words).slice(0, 1);
  const group = tie === PARAPHRASE ? "model" : "dictionaries";
  return [
    ...seeds.map((seed) => ({ seed, source, tie, strength: strength / Math.sqrt(seeds.length) })),
    ...named.map((seed) => ({ seed, source, tie: `${group}: names the concept`, strength })),
  ];
}

/** The seeds whose definitions use the word or, for a verb, one of the model's paraphrases. */
async function byDefinition({ word, category }: Known, clues: Clue[], library: Library): Promise<Pointer[]> {
  const paraphrases = clues.filter(({ tie }) => tie === PARAPHRASE && category === "V");
  const defining = [
    { words: wordsOf(word, category), tie: "definition: uses the word", strength: 1 },
    ...paraphrases.map((clue) => ({ ...clue, tie: "model: in the definition" })),
  ];
  const found = await library.seedsDefinedBy(
    defining.map(({ words }) => words),
    category,
  );
  return defining.flatMap(({ tie, strength }, at) =>
    (found[at] ?? []).map((seed, _, all): Pointer => {
      return { seed, source: "definition", tie, strength: strength / Math.sqrt(all.length) };
    }),
  );
}

async function bySameHead({ word, category }: Known, library: Library): Promise<Pointer[]> {
  const compounds = category === "N" ? await library.compoundsOf(word.split(/[ -]/).at(-1) ?? word) : [];
  const tie = "spelling: the same head";
  return compounds.map((seed) => ({ seed, source: "ontology", tie, strength: 1 / Math.sqrt(compounds.length) }));
}

/** The seeds that are spelled like the word, or defined as its likeliest senses are. */
async function byKinship({ word, category, senses }: Known, library: Library): Promise<Pointer[]> {
  const searches = [
    ...(category === "N" ? [{ text: word, by: "spelling" as const, chance: 1 }] : []),
    ...senses
      .slice(0, GLOSSES_SEARCHED)
      .map(({ gloss, chance }) => ({ text: gloss, by: "definition" as const, chance })),
  ];
  const pointers: Pointer[] = [];
  for (const { text, by, chance } of searches)
    for (const { seed, likeness } of await library.kinOf(text, by, category))
      pointers.push({ seed, source: "definition", tie: `${by}: alike`, strength: chance * likeness ** 2 });
  return pointers;
}

/** A concept may be named by a wider word and have no noun of that name, or no noun at all. */
export async function byConceptName(known: Known, library: Library): Promise<Pointer[]> {
  const clues = cluesOf(known).filter(({ tie }) => /wider|opens|head|paraphrase/.test(tie));
  const nouns = await library.nounsFor(unique(clues.map(({ words }) => words.toUpperCase().replaceAll(" ", "-"))));
  return clues.flatMap(({ words, ...clue }) =>
    nouns.filter(({ concept }) => inWords(concept) === words).map((seed) => ({ ...clue, seed })),
  );
}

/** The senses that the word's synonyms, wider words and paraphrases have or define in the lexicon. */
export async function pointersOf(known: Known, library: Library): Promise<Pointer[]> {
  const clues = cluesOf(known);
  const words = unique(clues.map((clue) => clue.words));
  const seeds = await library.seedsOf(words, known.category);
  return [
    ...clues.flatMap((clue) => pointersFrom(clue, seeds[words.indexOf(clue.words)] ?? [])),
    ...(await byDefinition(known, clues, library)),
    ...(await bySameHead(known, library)),
    ...(await byKinship(known, library)),
    ...(known.category === "N" ? await conceptPointers(known.senses.slice(0, GLOSSES_SEARCHED), library) : []),
  ];
}

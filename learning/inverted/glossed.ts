// The meanings that an entry of the glossary names: its synonyms', its parents, and its property.
import { uniqueBy } from "../../common/collections.js";
import type { GlossaryEntry } from "../../english/glossary.js";
import type { Category } from "../../english/pattern.js";
import { asConceptName } from "../../lexicon/derive.js";
import type { Features } from "../../models/scorer.js";
import { senseOf } from "../candidate.js";
import type { Composition, Library, Seed } from "../types.js";
import { type Choice, readingsOf } from "./choice.js";
import { asComposed } from "./composed.js";
import { conceptsFor, isSure, type Tied } from "./concepts.js";
import type { Known, WordSense } from "./inquiry.js";
import { underParent } from "./new-concept.js";
import { describeConcept } from "./noun-features.js";
import { oppositeOf } from "./opposite.js";
import { describeReading } from "./readings.js";
import { asShared, fromConcept } from "./shared.js";

type Glossed = WordSense & { entry: GlossaryEntry };

/** So many concepts are kept for one word, those that are most like the reading. */
const CONCEPTS_KEPT = 3;
/** A filler of these properties is an event, and so is given as a verb. */
const OF_AN_EVENT = /^(agent|theme|beneficiary|experiencer) of$|^purpose$/;

const isNamed = ({ ties }: Tied): number =>
  Number("named by the word" in ties || "named, with its kind, by the word" in ties);

const withFeatures = (choice: Choice, reading: Glossed, features: Features): Choice => ({
  ...choice,
  reading,
  sources: [reading.source],
  features: { ...choice.features, "glossary: names it": 1, ...features },
});

/** The concepts that some words stand for or, where there is none, that are partly named by them. The best come first. */
async function conceptsNamed(word: string, categories: Category[], reading: Glossed, library: Library) {
  const found = (await Promise.all(categories.map((category) => conceptsFor({ word, category }, library)))).flat();
  const above = await library.namesAbove(found.map(({ concept }) => concept));
  // MINE is a place, and so is not what "to mine" means.
  const all = found.filter((_, at) => categories.includes("N") || above[at]?.includes("event"));
  const tied = uniqueBy(all.some(isSure) ? all.filter(isSure) : all, ({ concept }) => concept);
  const described = tied.map(({ seed }) => describeConcept(seed));
  const [likeness = []] = (await library.compare([`${word}; ${describeReading(reading)}`], described)).likeness;
  const best = Math.max(...likeness);
  const featuresOf = (tied: Tied, own = 0): Features => ({
    "glossary: the concept's name": isNamed(tied),
    "glossary: only a part of the name": Number(!all.some(isSure)),
    "glossary: likeness, below the best of the word's concepts": own - best,
  });
  return tied
    .map((one, at) => ({ ...one, likeness: likeness[at] ?? 0, features: featuresOf(one, likeness[at]) }))
    .sort((a, b) => isNamed(b) - isNamed(a) || b.likeness - a.likeness)
    .slice(0, CONCEPTS_KEPT);
}

/** A noun has the concept of its own name, of a synonym, or of the verb whose event it names. */
async function sameConcepts(known: Known, reading: Glossed, library: Library): Promise<Choice[]> {
  const { word, synonyms, verbs } = reading.entry;
  const choices: Choice[] = [];
  const sought = [
    { words: word, category: "N", tie: "its own name" } as const,
    ...synonyms.map((words) => ({ words, category: "N", tie: "a synonym" }) as const),
    ...verbs.map((words) => ({ words, category: "V", tie: "its verb" }) as const),
  ];
  for (const { words, category, tie } of sought)
    for (const tied of (await conceptsNamed(words, [category], reading, library)).filter(isSure)) {
      const choice = await fromConcept(known, tied, library);
      if (choice) choices.push(withFeatures(choice, reading, { ...tied.features, [`glossary: ${tie}`]: 1 }));
    }
  return choices;
}

/** The senses of its synonyms that are more than a concept, and those of its opposites at the other end of their scale. */
async function clones(known: Known, reading: Glossed, library: Library): Promise<Choice[]> {
  const { synonyms, opposites, category } = reading.entry;
  const found = await library.modelsFor([...synonyms, ...opposites], category);
  const usable = found.map((seeds, at): Seed[] =>
    at < synonyms.length
      ? seeds.filter((seed) => category !== "N" || !senseOf(seed).meaning.plain)
      : seeds.flatMap((seed) => oppositeOf(seed) ?? []),
  );
  return usable
    .filter(({ length }) => length > 0)
    .flatMap((seeds, place) =>
      seeds.map((seed, at) =>
        withFeatures(asShared(known, { seed, sources: [], features: {} }), reading, {
          "glossary: a synonym": 1,
          "glossary: earlier words are held": place,
          "glossary: senses of the synonym": Math.log(seeds.length),
          "glossary: the synonym's first sense": Number(at === 0),
        }),
      ),
    );
}

async function parents(known: Known, reading: Glossed, library: Library): Promise<Choice[]> {
  const choices: Choice[] = [];
  let held = 0;
  for (const wider of reading.entry.wider) {
    const named = await conceptsNamed(wider, ["N"], reading, library);
    for (const { seed, features } of named) {
      const choice = await underParent(known, reading, { seed, sources: [], features: {} }, library);
      if (choice)
        choices.push(withFeatures(choice, reading, { ...features, "glossary: earlier words are held": held }));
    }
    held += Number(named.some(isSure));
  }
  return choices;
}

/** The entry's property in the lexicon's shape for it, with a place on its scale, a literal, or a concept. */
async function withProperty({ word, category }: Known, reading: Glossed, library: Library): Promise<Choice[]> {
  const { property, modality, field = 0, synonyms } = reading.entry;
  const composed = (composition: Composition | undefined, features: Features): Choice[] =>
    composition ? [withFeatures(asComposed(composition, reading), reading, features)] : [];
  if (!property) {
    const naming = category === "N" ? await library.nounOfProperty(word, [word, ...synonyms]) : undefined;
    return composed(naming, { "glossary: a property's name": 1 });
  }
  const { name, filler } = property;
  const valued =
    category === "N"
      ? undefined
      : ((await library.wrapped(word, category, { name, value: filler })) ??
        (await library.withValue(word, category, name, filler)));
  if (valued) return composed(valued, { "glossary: a value": 1 });
  const choices: Choice[] = [];
  const categories: Category[] = OF_AN_EVENT.test(name) ? ["V"] : ["N", "V"];
  const around = (concept: string): Promise<Composition | undefined> => {
    if (modality) {
      const event = { concept, role: asConceptName(name.replace(/ of$/, "")) };
      return library.wrapped(word, category, { name: modality.name, value: modality.filler, event });
    }
    return category === "N" && OF_AN_EVENT.test(name)
      ? library.stockShape({ word, category, field, from: "V" }, concept)
      : library.withRelation(word, category, name, concept);
  };
  for (const { concept, seed, features } of await conceptsNamed(filler, categories, reading, library))
    choices.push(
      ...composed(await around(concept), features).map((one) => ({ ...one, described: describeConcept(seed) })),
    );
  return choices;
}

/** A verb's entry gives only leads, since its synonyms' senses may have other arguments. */
const FINDERS = {
  N: [sameConcepts, clones, parents, withProperty],
  ADJ: [clones, withProperty],
  ADV: [clones, withProperty],
  V: [],
};

export async function glossedChoices(known: Known, library: Library): Promise<Choice[]> {
  const choices: Choice[] = [];
  for (const reading of readingsOf(known).filter((one): one is Glossed => !!one?.entry))
    for (const find of FINDERS[known.category]) choices.push(...(await find(known, reading, library)));
  return choices;
}

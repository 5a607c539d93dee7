// What speaks for a meaning when meanings of every kind are compared.
import { sum } from "../../common/collections.js";
import { usages } from "../../english/usage.js";
import { PART_OF_SPEECH, related } from "../../english/word-senses.js";
import { type Features, probability } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import type { Library } from "../types.js";
import { type Choice, isShared } from "./choice.js";
import type { Known, WordSense } from "./inquiry.js";
import { PLACED } from "./placing.js";
import { describeReading, fieldOf } from "./readings.js";
import { likenessToUses } from "./uses.js";

const LEAST_CHANCE = 0.01;

/** Likenesses and shares differ little. In larger units, a fit holds their weights back no more than the others'. */
const inUnits = (features: Features): Features =>
  Object.fromEntries(
    Object.entries(features).map(([name, value]) => [name, /likeness|field/.test(name) ? 3 * value : value]),
  );

/** Features that mean the same for every kind have one weight. */
const prefixed = (kind: string, features: Features): Features =>
  Object.fromEntries(Object.entries(features).map(([name, value]) => [`${kind}: ${name}`, value]));

function readingFeatures({ word, category, senses }: Known, reading?: WordSense): Features {
  if (!reading) return {};
  const tagged = reading.entry ? [] : usages(word, PART_OF_SPEECH[category]);
  const own = tagged.find(({ offset }) => offset === reading.synset?.offset)?.count ?? 0;
  return {
    "reading: chance": reading.chance - 1,
    "reading: log of its chance": Math.log(Math.max(LEAST_CHANCE, reading.chance)),
    "reading: is not listed first": Number(
      tagged.length > 0 && !!reading.synset && reading.synset.offset !== tagged[0]?.offset,
    ),
    "reading: is not the likeliest": Number(reading !== senses[0]),
    "reading: share of tagged uses": tagged.length && (own + 1) / sum(tagged.map(({ count }) => count + 1)) - 1,
  };
}

/** Whether the concept lies among things of the reading's sort: a person is no kind of event. */
async function placeFeatures({ word }: Known, { kind, reading, concept }: Choice, library: Library): Promise<Features> {
  const field = fieldOf(reading);
  if (!reading || !field || (kind !== "noun" && kind !== "new concept")) return {};
  const [share = 0] = await library.fieldShares(word, field, [concept]);
  const [above = []] = await library.namesAbove([concept]);
  const wider = [...(reading.ties.wider ?? []), ...(reading.ties["two steps wider"] ?? [])];
  return {
    "share of the reading's field": Math.sqrt(share) - 1,
    "lies under a wider word": Number(above.some((name) => wider.includes(name))),
    "lies near the top": 1 / Math.max(1, above.length),
  };
}

/** A word whose meaning the ontology has needs no new concept, and no shape. */
function rivalFeatures({ kind, reading }: Choice, choices: Choice[]): Features {
  if (isShared(kind)) return {};
  const shared = choices.filter((other) => isShared(other.kind));
  const most = (strengthOf: (features: Features) => number): number =>
    Math.max(0, ...shared.map(({ features }) => strengthOf(features)));
  return {
    "a known meaning is likely": most((features) => probability(features["earlier odds"] ?? 0)),
    "glossary: names a known meaning": Number(
      shared.some((other) => other.reading === reading && other.features["glossary: names it"]),
    ),
    "a concept has the word's name": most(
      (features) => (features["named by the word"] ?? 0) + (features["named, with its kind, by the word"] ?? 0),
    ),
  };
}

/** "dental" only points at teeth, and so has no place on a scale. */
const isRelational = ({ reading }: Choice): number =>
  Number(!!reading?.synset && related(reading.synset, ["\\"], "n").length > 0);

export async function describeChoices(known: Known, choices: Choice[], library: Library): Promise<Choice[]> {
  const described = choices.map((choice) => choice.described);
  const sentences = known.uses.map(({ sentence }) => sentence);
  const { likeness } = await library.compare(known.senses.map(describeReading), described);
  const [toUses = []] = (await likenessToUses(sentences, described, library)).likeness;
  const toReading = choices.map(({ reading }, at) =>
    reading ? (likeness[known.senses.indexOf(reading)]?.[at] ?? 0) : 0,
  );
  const names = choices.map(({ concept, kind, seed }) => (kind === "modifier" ? seed.word : inWords(concept)));
  const [toWord = []] = (await library.compare([known.word], names)).likeness;
  const earlierOdds = choices.map(({ features }) => features["earlier odds"] ?? 0);
  const all = choices.map(async (choice, at) => {
    const belowBest = (values: number[]): number =>
      (values[at] ?? 0) - Math.max(...values.filter((_, other) => choices[other]?.kind === choice.kind));
    // The earlier rankings were fitted on WordNet's senses, and tell less where the glossary has spoken.
    const earlier = choice.reading?.entry ? "glossary: earlier odds" : "earlier odds";
    const { "earlier odds": odds = 0, [PLACED]: isPlaced = 0, ...found } = choice.features;
    const own = {
      bias: 1,
      ...found,
      [earlier]: odds,
      ...rivalFeatures(choice, choices),
      ...(await placeFeatures(known, choice, library)),
      "likeness to the reading": choice.reading ? (toReading[at] ?? 0) - 0.5 : 0,
      "likeness to the word": (toWord[at] ?? 0) - 0.5,
      "the reading is relational": isRelational(choice),
      "glossary: has the reading": Number(!!choice.reading?.entry),
      "no dictionary has the word": Number(!choice.reading),
    };
    const features = {
      ...prefixed(choice.kind, own),
      ...readingFeatures(known, choice.reading),
      [PLACED]: isPlaced,
      "the model wrote the reading": Number(!!choice.reading?.entry?.isByModel),
      "likeness to the reading, below another's":
        (toReading[at] ?? 0) - Math.max(0, ...likeness.map((row) => row[at] ?? 0)),
      [`${earlier}, below the best`]: belowBest(earlierOdds),
      "likeness to the word, below the best": belowBest(toWord),
      "likeness to the reading, below the best": belowBest(toReading),
      "likeness to the uses, below the best": belowBest(toUses),
    };
    return { ...choice, features: inUnits(features) };
  });
  return Promise.all(all);
}

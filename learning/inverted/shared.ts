// The meanings that the lexicon or the ontology has already, and that an unknown word may share.
import { groupBy, sum } from "../../common/collections.js";
import { type Base, basesOf } from "../../english/bases.js";
import { wordsOf } from "../../english/pattern.js";
import { variablesIn } from "../../lexicon/lab-sense.js";
import type { Features } from "../../models/scorer.js";
import { senseOf } from "../candidate.js";
import { BY_CATEGORY } from "../categories.js";
import { describeSeed } from "../dictionary/describe.js";
import type { Library, Seed, Tools } from "../types.js";
import { type Choice, earlier, readingsOf } from "./choice.js";
import { conceptsFor, isSure, type Tied } from "./concepts.js";
import type { Known, WordSense } from "./inquiry.js";
import { meaningOf } from "./leads.js";
import { describeConcept } from "./noun-features.js";
import { type Ranked, rankMeanings } from "./rank.js";
import { describeReading } from "./readings.js";

const LEADS_KEPT = 7;
const KINDS = { V: "verb", N: "noun", ADJ: "modifier", ADV: "modifier" } as const;
/** In choosing a meaning's reading, likeness counts as in `rank`, and a synonym as much as 0.2 of it. */
const TRUST = { likeness: 10, synonym: 2 };

/** A sense that asks for a certain kind of noun or verb, or for further words, suits fewer uses. */
function demandsOf({ sense }: Seed): Features {
  const meaning = sense["SEM-STRUC"];
  return {
    "has a constraint": Number(/"SEM":(?!"(EVENT|OBJECT)")/.test(JSON.stringify(meaning))),
    "has further variables": Number(variablesIn(meaning).some((variable) => variable > 1)),
  };
}

export function asShared({ category }: Known, lead: Ranked): Choice {
  const { seed, features, odds } = lead;
  return {
    ...lead,
    kind: KINDS[category],
    derivation: { kind: seed.isOpposite ? "opposite" : "same" },
    concept: senseOf(seed).meaning.concept,
    described: category === "N" ? describeConcept(seed) : describeSeed(seed),
    features: {
      ...earlier(odds),
      ...(category !== "V" && demandsOf(seed)),
      "has several parts": features["has several parts"] ?? 0,
    },
  };
}

/** A noun for an event has its verb's concept, and a verb may have its noun's. */
async function tiedTo(
  { word, category, paraphrases }: Known,
  reading: WordSense | undefined,
  library: Library,
): Promise<Tied[]> {
  const synset = reading?.synset;
  const own = await conceptsFor({ word: wordsOf(word, category), category, synset }, library, paraphrases);
  const isOther = (base: Base): boolean => base.category === (category === "V" ? "N" : "V");
  const bases = synset ? basesOf(word, category, synset).filter(isOther) : [];
  const ofBases = (await Promise.all(bases.map((base) => conceptsFor(base, library)))).flat();
  return [...own, ...ofBases.filter(isSure).map((tied) => ({ ...tied, ties: { "its base has it": 1 } }))];
}

/** The concepts that a search of the ontology finds. A tie counts by the chances of the readings that have it. */
async function searched(known: Known, library: Library): Promise<Tied[]> {
  const found: (Tied & { chance: number })[] = [];
  for (const reading of readingsOf(known))
    for (const tied of await tiedTo(known, reading, library)) found.push({ ...tied, chance: reading?.chance ?? 1 });
  return [...groupBy(found, ({ concept }) => concept).values()].flatMap((own) => {
    const strengthOf = (tie: string): number =>
      Math.min(1, sum(own.map(({ ties, chance }) => (ties[tie] ?? 0) * chance)));
    const ties: Features = Object.fromEntries(
      own.flatMap(({ ties }) => Object.keys(ties)).map((tie) => [tie, strengthOf(tie)]),
    );
    return own.slice(0, 1).map(({ concept, seed }) => ({ concept, seed, ties }));
  });
}

/** A concept that no lead has, as a noun or a verb. */
export async function fromConcept(
  known: Known,
  { concept, seed }: Tied,
  library: Library,
): Promise<Choice | undefined> {
  const choice = { ...asShared(known, { seed, sources: ["ontology"], features: {} }), concept };
  // Where a concept's definition is a mere mark, such as "nd", the reading's gloss takes its place.
  const definition = seed.conceptDefinition?.includes(" ") ? seed.conceptDefinition : "";
  if (known.category === "N")
    return {
      ...choice,
      features: { ...choice.features, "has no noun": Number(senseOf(seed).meaning.concept !== concept) },
      derivation: { kind: "concept's noun", concept, definition },
    };
  const verb = await library.verbFor(known.word, concept, known.hasObject);
  return verb && { ...choice, seed: verb.seed, derivation: { kind: "composed", meaning: verb.meaning, definition } };
}

const wordsFor = ({ word, synonyms }: Seed): string[] => [word, ...synonyms];

/** Gives each meaning the sense of the word that it suits best. */
export async function withReadings({ senses }: Known, choices: Choice[], library: Library): Promise<Choice[]> {
  const described = choices.map((choice) => choice.described);
  const { likeness } = await library.compare(senses.map(describeReading), described);
  return choices.map((choice, at) => {
    const isTied = (sense: WordSense, tie: string): number =>
      Number(wordsFor(choice.seed).some((word) => sense.ties[tie]?.includes(word)));
    const meritOf = (sense: WordSense): number =>
      Math.log(sense.chance) +
      TRUST.likeness * (likeness[senses.indexOf(sense)]?.[at] ?? 0) +
      TRUST.synonym * isTied(sense, "synonym");
    const [reading] = senses.toSorted((a, b) => meritOf(b) - meritOf(a));
    if (!reading) return choice;
    const features = {
      "a synonym in the reading": isTied(reading, "synonym"),
      "wider than the reading": isTied(reading, "wider"),
    };
    return {
      ...choice,
      reading,
      features: { ...choice.features, ...features },
    };
  });
}

export async function sharedChoices(known: Known, tools: Tools): Promise<Choice[]> {
  const { library } = tools;
  const ranked = await rankMeanings(known, BY_CATEGORY[known.category].goal, tools);
  const choices = new Map(ranked.slice(0, LEADS_KEPT).map((lead) => [lead, asShared(known, lead)]));
  const others: Choice[] = [];
  for (const tied of KINDS[known.category] === "modifier" ? [] : await searched(known, library)) {
    const lead = ranked.find(({ seed }) => meaningOf(seed) === tied.seed.concept);
    const choice = lead ? asShared(known, lead) : await fromConcept(known, tied, library);
    if (!choice) continue;
    const withTies = { ...choice, features: { ...choice.features, ...tied.ties } };
    if (lead) choices.set(lead, withTies);
    else others.push(withTies);
  }
  return withReadings(known, [...choices.values(), ...others], library);
}

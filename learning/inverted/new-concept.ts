// A noun or a verb as a concept of its own. Its parent and its definition come from one reading.
import { unique } from "../../common/collections.js";
import { fieldName } from "../../english/glossary.js";
import { isModifying } from "../../english/pattern.js";
import type { Synset } from "../../english/synsets.js";
import { ancestorsOf, membersOf } from "../../english/word-senses.js";
import type { Features } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import { describe } from "../dictionary/describe.js";
import type { Library, Seed, Tools } from "../types.js";
import { type Choice, earlier, IN_FIELD, readingsOf } from "./choice.js";
import type { Known, WordSense } from "./inquiry.js";
import { describeConcept } from "./noun-features.js";
import { type Ranked, rankMeanings } from "./rank.js";
import { fieldOf } from "./readings.js";

/** The likeliest parents are kept: of all, of those in the right part of the ontology, and of those that a wider word names. */
const KEPT = { any: 3, inField: 4, named: 2 };
/** The words that are wider than "throughput" name properties, which a concept cannot stand under. */
const LAST_RESORTS: Record<string, string[]> = { attribute: ["CHARACTERISTIC"], quantity: ["ABSTRACT-OBJECT"] };
const IS_LAST_RESORT = "is a last resort";
const NEAR_STEPS = 2;
const STEPS_UP = 4;

/** The nearest sense above a reading that has one of a concept's words. */
function namingAncestor({ seed }: Ranked, synset: Synset | undefined) {
  const names = [inWords(seed.concept), ...seed.synonyms];
  const ancestors = synset ? ancestorsOf(synset, STEPS_UP) : [];
  return ancestors.find(({ ancestor }) => membersOf([ancestor], Infinity).some((word) => names.includes(word)));
}

/** A concept may have a wider word's name and another of its meanings: ALCOHOL may be the drink, or the compound. */
async function ancestry(lead: Ranked, synset: Synset | undefined, library: Library): Promise<Features> {
  const nearest = namingAncestor(lead, synset);
  if (!nearest) return {};
  const { words, definition } = nearest.ancestor;
  const [[likeness = 0] = []] = (await library.compare([describe(words, definition)], [describeConcept(lead.seed)]))
    .likeness;
  return { "named by a wider sense": 1 / nearest.steps, "likeness to that wider sense": likeness };
}

async function parentsFor(known: Known, reading: WordSense | undefined, tools: Tools): Promise<Ranked[]> {
  const ranked = await rankMeanings({ ...known, senses: reading ? [{ ...reading, chance: 1 }] : [] }, "parent", tools);
  const concepts = ranked.map(({ seed }) => seed.concept);
  const field = fieldOf(reading);
  const shares = field ? await tools.library.fieldShares(known.word, field, concepts) : [];
  const inField = ranked.filter((_, at) => (shares[at] ?? 1) >= IN_FIELD);
  const named = ranked.filter((lead) => (namingAncestor(lead, reading?.synset)?.steps ?? Infinity) <= NEAR_STEPS);
  const lastResorts = (await tools.library.nounsFor(LAST_RESORTS[fieldName(field)] ?? [])).map(
    (seed): Ranked => ({ seed, sources: ["ontology"], features: { [IS_LAST_RESORT]: 1 } }),
  );
  // "cattle" is no kind of CATTLE. It is the noun that this concept has lacked.
  return unique([
    ...ranked.slice(0, KEPT.any),
    ...inField.slice(0, KEPT.inField),
    ...named.slice(0, KEPT.named),
    ...lastResorts,
  ]).filter(({ seed }) => inWords(seed.concept) !== known.word);
}

/** The events that a verb is likeliest a way of, in one reading. */
async function eventsFor(known: Known, reading: WordSense | undefined, tools: Tools): Promise<Ranked[]> {
  const wider = reading
    ? await rankMeanings({ ...known, senses: [{ ...reading, chance: 1 }] }, "wider verb", tools)
    : [];
  const others = wider.filter(({ seed }) => inWords(seed.concept) !== known.word).slice(0, KEPT.any);
  const events = await Promise.all(others.map(({ seed }) => tools.library.nounsFor([seed.concept])));
  return others.flatMap((lead, at) => (events[at] ?? []).map((seed) => ({ ...lead, seed })));
}

/** An event's nearest verb, with that event as its meaning. */
async function verbSeed({ word, hasObject }: Known, event: string, library: Library): Promise<Seed | undefined> {
  const verb = await library.verbFor(word, event, hasObject);
  return verb && { ...verb.seed, sense: { ...verb.seed.sense, "SEM-STRUC": verb.meaning } };
}

/** Undefined for a verb whose parent is no event. */
export async function underParent(
  known: Known,
  reading: WordSense | undefined,
  lead: Ranked,
  library: Library,
): Promise<Choice | undefined> {
  const { word, category } = known;
  const { seed, odds } = lead;
  const parent = seed.concept;
  const cloned = category === "V" ? await verbSeed(known, parent, library) : seed;
  if (!cloned) return undefined;
  const definition = reading?.gloss ?? `a kind of ${inWords(parent)}`;
  return {
    ...lead,
    seed: cloned,
    kind: category === "V" ? "new event" : "new concept",
    derivation: { kind: "new concept", concept: { name: await library.freeName(word, parent), parent, definition } },
    reading,
    concept: parent,
    described: describeConcept(seed),
    features: {
      ...earlier(odds),
      ...(await ancestry(lead, reading?.synset, library)),
      "number of kinds": Math.log1p(seed.children.length),
      [IS_LAST_RESORT]: lead.features[IS_LAST_RESORT] ?? 0,
      "has no kinds": Number(seed.children.length === 0),
    },
  };
}

export async function newConceptChoices(known: Known, tools: Tools): Promise<Choice[]> {
  const choices: Choice[] = [];
  const leadsFor = known.category === "V" ? eventsFor : parentsFor;
  for (const reading of isModifying(known.category) ? [] : readingsOf(known))
    for (const lead of await leadsFor(known, reading, tools)) {
      const choice = await underParent(known, reading, lead, tools.library);
      if (choice) choices.push(choice);
    }
  return choices;
}

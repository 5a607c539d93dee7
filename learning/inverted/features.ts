import { sum } from "../../common/collections.js";
import { membersOf, related } from "../../english/word-senses.js";
import type { Features } from "../../models/scorer.js";
import { inWords } from "../../ontology/concept.js";
import { describe, describeSeed } from "../dictionary/describe.js";
import type { Library, Seed } from "../types.js";
import type { Known, WordSense } from "./inquiry.js";
import { dictionaryPointing, type Lead, meaningOf } from "./leads.js";
import { describeConcept, nounFeatures } from "./noun-features.js";
import { describeReading } from "./readings.js";

/** The encoder reads only the leads that are pointed to most. */
const MAX_LEADS = 50;

const pointing = ({ features }: Lead): number => sum(Object.values(features));

/** The likeness of each lead to the word's senses, of which the likelier count for more. */
function expected(senses: WordSense[], likeness: number[][], at: number): number {
  const weighed = senses.map(({ chance }, row) => chance * (likeness[row]?.[at] ?? 0));
  return sum(weighed) / (sum(senses.map(({ chance }) => chance)) || 1);
}

/** Meanings compete: each value is given as its distance below the best among the leads. */
function belowBest(values: number[]): number[] {
  const best = Math.max(...values);
  return values.map((value) => value - best);
}

const verbFeatures = ({ hasObject }: Known, seed: Seed): Features => ({
  "has an object where the sentence has": Number(seed.hasObject === hasObject),
  "is a mere event": Number(seed.concept === "EVENT"),
  "is an expression": Number(seed.word.includes(" ")),
});

/** WordNet ties "hot" to "temperature" as its attribute, and "loyal" to "loyalty" as its noun. */
function adjectiveFeatures({ word, senses }: Known, { scale }: Seed, leads: Lead[]): Features {
  const property = inWords(scale?.property ?? "");
  const naming = senses.filter(({ synset }) => {
    const own = synset ? [synset, ...related(synset, ["&"]).slice(0, 1)] : [];
    const withOpposites = [...own, ...own.flatMap((one) => related(one, ["!"]))];
    return membersOf(withOpposites.flatMap((one) => related(one, ["=", "+"], "n"))).includes(property);
  });
  const onScale = leads.filter(({ seed }) => scale && seed.scale?.property === scale.property);
  return {
    "names the property": sum(naming.map(({ chance }) => chance)),
    "pointers to the property": Math.log1p(sum(onScale.map(dictionaryPointing))),
    "is spelled like the property": Number(property.length > 3 && word.includes(property.slice(0, 4))),
    "is the middle of a scale": Number(scale?.end === "middle"),
  };
}

/** "coup" is no coupon, but spelling is good evidence for a word that no dictionary has. */
function spellingOfUnlisted({ senses }: Known, { features }: Lead): Features {
  const spelled = senses.length ? [] : Object.entries(features).filter(([name]) => name.startsWith("spelling:"));
  return Object.fromEntries(spelled.map(([name, value]) => [`${name}, of an unlisted word`, value]));
}

const OWN_FEATURES = { V: verbFeatures, N: nounFeatures, ADJ: adjectiveFeatures, ADV: adjectiveFeatures };

/** A second view of a lead, beside its whole description. */
const IN_SHORT = {
  V: ({ word, definition }: Seed): string => describe([word], definition),
  N: describeConcept,
  ADJ: ({ word }: Seed): string => word,
  ADV: ({ word }: Seed): string => word,
};

/** A paraphrase that is no word of the lexicon still tells what kind of meaning to look for. */
async function likenessToParaphrases({ paraphrases }: Known, texts: string[], library: Library): Promise<number[]> {
  if (paraphrases.length === 0) return [];
  const [likeness = []] = (await library.compare([paraphrases.join(", ")], texts)).likeness;
  return belowBest(likeness);
}

/** Adds how near each lead's meaning is to the sentence and to the dictionaries' senses of the word. */
export async function describeLeads(
  known: Known,
  found: Lead[],
  library: Library,
): Promise<{ described: Lead[]; encoded: boolean }> {
  const { word, sentence, category, senses } = known;
  const leads = found.toSorted((a, b) => pointing(b) - pointing(a)).slice(0, MAX_LEADS);
  const isVerb = category === "V";
  const wholes = await library.compare(
    [sentence, ...senses.map(describeReading)],
    leads.map(({ seed }) => describeSeed(seed)),
  );
  const inShort = leads.map(({ seed }) => IN_SHORT[category](seed));
  const glosses = await library.compare([isVerb ? `to ${word}` : word, ...senses.map(({ gloss }) => gloss)], inShort);
  const [toSentence = [], ...toSenses] = wholes.likeness;
  const [toWord = [], ...toGlosses] = glosses.likeness;
  const toParaphrases = await likenessToParaphrases(known, inShort, library);
  const columns = Object.entries({
    "likeness to the sentence": toSentence,
    "likeness to the word": toWord,
    "likeness to the word's senses": leads.map((_, at) => expected(senses, toSenses, at)),
    "likeness to the word's glosses": leads.map((_, at) => expected(senses, toGlosses, at)),
    "all pointers": leads.map(dictionaryPointing).map(Math.log1p),
  }).map(([name, values]) => ({ name, values, relative: belowBest(values) }));

  const described = leads.map((lead, at) => {
    const { seed } = lead;
    const features: Features = {
      bias: 1,
      ...lead.features,
      ...lead.priors,
      ...spellingOfUnlisted(known, lead),
      ...OWN_FEATURES[category](known, seed, leads),
      "model: likeness to the paraphrases, below the best": toParaphrases[at] ?? 0,
      "has several parts": Number(!seed.scale && meaningOf(seed) !== seed.concept),
      "number of synonyms": Math.log1p(seed.synonyms.length),
    };
    for (const { name, values, relative } of columns) {
      features[name] = values[at] ?? 0;
      features[`${name}, below the best`] = relative[at] ?? 0;
    }
    return { ...lead, features };
  });
  return { described, encoded: wholes.encoded };
}

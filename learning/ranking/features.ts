import { mean, unique } from "../../common/collections.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import { phrasebookSenses, type WordnetSense, wordnetSenses } from "../../english/listed-senses.js";
import { mweOf, verbOf, withoutLastPhrase, wordsOf } from "../../english/pattern.js";
import { similarity, stems } from "../../english/words.js";
import type { Features } from "../../models/scorer.js";
import type { Placed } from "../candidate.js";
import { describe, describeSeed, describeSense } from "../dictionary/describe.js";
import { conceptVerb, type Neighbourhood } from "../dictionary/neighbourhood.js";
import { fitToSeed } from "../seeds/places.js";
import { wordTiesTo } from "../sources/phrasebook.js";
import type { Comparers, Seed } from "../types.js";
import { formFeatures } from "./form.js";
import { frameFeatures } from "./frame.js";
import { inThesaurus } from "./thesaurus-features.js";
import { synsetFeatures, usageFeatures } from "./wordnet-features.js";

/** A proposal with all that is known of it before a model is asked. */
export interface Described extends Placed {
  features: Features;
  /** The dictionary's sense of the expression that is nearest to the seed's. */
  listed?: DictionarySense;
}

/** How near a listed sense is to the seed, by the encoder. */
interface Nearness {
  /** With the verbs and the seed's example. */
  whole: number;
  glosses: number;
  /** To the dictionaries' gloss for the seed. */
  listedGloss: number;
  /** The likeness to the nearest other sense of the seed's verb. */
  rival: number;
}

const SENSES_COMPARED = 2;
const FAR: Nearness = { whole: 0, glosses: 0, listedGloss: 0, rival: 0 };

async function measure(
  seed: Seed,
  { gloss = seed.word }: Neighbourhood,
  senses: DictionarySense[],
  { compare }: Comparers,
) {
  const rivals = seed.rivals.map((rival) => describe([seed.word], rival));
  const [wholes, glosses] = await Promise.all([
    compare([describeSeed(seed), ...rivals], senses.map(describeSense)),
    compare(
      [seed.definition || seed.word, gloss],
      senses.map(({ gloss }) => gloss),
    ),
  ]);
  const [own = [], ...others] = wholes.likeness;
  const nearness = senses.map((_, at) => ({
    whole: own[at] ?? 0,
    glosses: glosses.likeness[0]?.[at] ?? 0,
    listedGloss: glosses.likeness[1]?.[at] ?? 0,
    rival: Math.max(0, ...others.map((row) => row[at] ?? 0)),
  }));
  return { nearness: new Map(senses.map((sense, at) => [sense, nearness[at] ?? FAR])), encoded: wholes.encoded };
}

function phrasebookFeatures(
  seed: Seed,
  { lemma, words }: Neighbourhood,
  sense: DictionarySense,
  near: Nearness,
): Features {
  const rank = sense.words.indexOf(lemma);
  const others = sense.words.filter((verb) => verb !== lemma);
  const hasVerb = Number(rank >= 0);
  const synonyms = mean(others.map((verb) => words.get(verb) ?? 0));
  return {
    "phrasebook: listed": 1,
    "phrasebook: has the verb": hasVerb,
    "phrasebook: the verb's rank": hasVerb / (1 + Math.max(0, rank)),
    "phrasebook: has the verb, which has one sense": hasVerb / (1 + seed.rivals.length),
    // A sense that few verbs can replace says more than any of them.
    "phrasebook: breadth": Math.log1p(sense.words.length),
    "phrasebook: share of synonyms": synonyms,
    "phrasebook: share of an expression's synonyms": lemma.includes(" ") ? synonyms : 0,
    "phrasebook: first verb is a synonym": words.get(sense.words[0] ?? "") ?? 0,
    "phrasebook: has the concept's name": Number(others.includes(conceptVerb(seed))),
    "phrasebook: shared words": similarity(stems(seed.definition), stems(`${others} ${sense.gloss}`)),
    "phrasebook: likeness": near.whole,
    "phrasebook: likeness of glosses": near.glosses,
    "phrasebook: likeness to the listed gloss": near.listedGloss,
    "phrasebook: a rival sense is nearer": Math.max(0, near.rival - near.whole),
    "phrasebook: slang or archaic": Number(sense.registers.some((it) => ["vulgar", "slang", "archaic"].includes(it))),
  };
}

function wordFeatures(seed: Seed, word: string, sense: WordnetSense, near: Nearness): Features {
  return {
    "wordnet: likeness": near.whole,
    "wordnet: likeness of glosses": near.glosses,
    ...usageFeatures(seed, word, sense),
    "wordnet: a rival sense is nearer": Math.max(0, near.rival - near.whole),
    "wordnet: has the lexicon's synonyms": Number(
      sense.words.some((other) => other !== seed.word && seed.synonyms.includes(other)),
    ),
    "the seed's number of synonyms": Math.log1p(seed.synonyms.length),
  };
}

/** A pattern's senses that can take the seed's arguments. "hand over X to Y" is listed as "hand over X". */
function listedSenses(seed: Seed, pattern: string): { inPhrasebook: DictionarySense[]; inWordnet: WordnetSense[] } {
  if (seed.category !== "V") return { inPhrasebook: [], inWordnet: wordnetSenses(pattern, false, seed.category) };
  const forms = unique([pattern, withoutLastPhrase(pattern)]);
  return {
    inPhrasebook: forms.flatMap(phrasebookSenses).filter((sense) => fitToSeed(seed, sense.pattern)),
    inWordnet: wordnetSenses(forms.at(-1) ?? pattern, seed.hasObject, "V"),
  };
}

/** Looks each proposal up in the dictionaries, and weighs its senses there against the seed's. */
export async function describeProposals(
  seed: Seed,
  neighbourhood: Neighbourhood,
  proposals: Placed[],
  comparers: Comparers,
): Promise<{ described: Described[]; encoded: boolean }> {
  const { category } = seed;
  const tiesOf = wordTiesTo(seed, neighbourhood);
  const closest = <Sense extends DictionarySense>(senses: Sense[]): Sense[] =>
    senses.toSorted((a, b) => tiesOf(b) - tiesOf(a)).slice(0, SENSES_COMPARED);
  const lookedUp = proposals.map((proposal) => {
    const { inPhrasebook, inWordnet } = listedSenses(seed, proposal.pattern);
    return { proposal, inPhrasebook: closest(inPhrasebook), inWordnet: closest(inWordnet) };
  });
  // For a verb, WordNet's glosses add nothing to the phrasebook's, so the encoder is spared them.
  const senses = unique(
    lookedUp.flatMap(({ inPhrasebook, inWordnet }) => (category === "V" ? inPhrasebook : inWordnet)),
  );
  const { nearness, encoded } = await measure(seed, neighbourhood, senses, comparers);
  const near = (sense: DictionarySense): Nearness => nearness.get(sense) ?? FAR;
  const merit = (sense: DictionarySense): number => near(sense).whole + near(sense).glosses + tiesOf(sense) / 4;
  const nearest = <Sense extends DictionarySense>(some: Sense[]): Sense | undefined =>
    some.toSorted((a, b) => merit(b) - merit(a))[0];
  const bestLikeness = Math.max(0, ...senses.map((sense) => near(sense).whole));
  const thesaurusOn = inThesaurus(neighbourhood);

  const described = lookedUp.map(({ proposal, inPhrasebook, inWordnet }): Described => {
    const { pattern } = proposal;
    const [booked, netted] = [nearest(inPhrasebook), nearest(inWordnet)];
    const [mwe, words] = [mweOf(pattern, category), wordsOf(pattern, category)];
    const thesaurus = thesaurusOn(pattern);
    const compared = category === "V" ? booked : netted;
    const listed = compared ?? thesaurus.listed ?? netted;
    const features = {
      bias: 1,
      "proposed by the model": proposal.scores.model ?? 0,
      "the seed has no definition": Number(!seed.definition),
      "in the seed's definition": Number(seed.definition.includes(mwe)),
      "has the seed's verb": Number(verbOf(pattern) === verbOf(seed.word)),
      "another sense of the pool is nearer": compared ? bestLikeness - near(compared).whole : 0,
      ...formFeatures(seed, words, !!listed),
      ...(category === "V" && frameFeatures(seed, pattern, [booked, thesaurus.listed])),
      ...thesaurus.features,
      ...(booked && phrasebookFeatures(seed, neighbourhood, booked, near(booked))),
      ...(netted && {
        ...synsetFeatures(neighbourhood, inWordnet),
        ...(category !== "V" && wordFeatures(seed, mwe, netted, near(netted))),
      }),
    };
    return { ...proposal, features, listed };
  });
  return { described, encoded };
}

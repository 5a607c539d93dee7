import { mean, unique } from "../../common/collections.js";
import { phrasebookSenses, type WordnetSense, wordnetSenses } from "../../english/listed-senses.js";
import { mweOf, verbOf, wordsOf } from "../../english/pattern.js";
import type { ListedSense } from "../../english/phrasebook.js";
import { similarity, stems } from "../../english/words.js";
import { describe, describeListed, describeSeed } from "../seeds/describe.js";
import { conceptVerb, type Neighbourhood } from "../seeds/neighbourhood.js";
import { fitToSeed, placesLacking } from "../seeds/places.js";
import { wordTies } from "../sources/phrasebook.js";
import type { Features, Library, Proposal, Seed } from "../types.js";
import { formFeatures } from "./form.js";
import { inThesaurus } from "./thesaurus-features.js";
import { synsetFeatures, usageFeatures } from "./wordnet-features.js";

/** A proposal with all that is known of it before a model is asked. */
export interface Described extends Proposal {
  features: Features;
  /** The dictionary's sense of the expression that is nearest to the seed's. */
  listed?: ListedSense;
}

/** How near a listed sense is to the seed, by the encoder. */
interface Nearness {
  /** With the verbs and the seed's example. */
  whole: number;
  glosses: number;
  /** The likeness to the nearest other sense of the seed's verb. */
  rival: number;
}

const SENSES_COMPARED = 2;
const FAR: Nearness = { whole: 0, glosses: 0, rival: 0 };

async function measure(seed: Seed, senses: ListedSense[], library: Library) {
  const rivals = seed.rivals.map((rival) => describe([seed.verb], rival));
  const wholes = await library.compare([describeSeed(seed), ...rivals], senses.map(describeListed));
  const glosses = await library.compare(
    [seed.definition || seed.verb],
    senses.map(({ gloss }) => gloss),
  );
  const [own = [], ...others] = wholes.likeness;
  const nearness = senses.map((_, at) => ({
    whole: own[at] ?? 0,
    glosses: glosses.likeness[0]?.[at] ?? 0,
    rival: Math.max(0, ...others.map((row) => row[at] ?? 0)),
  }));
  return { nearness: new Map(senses.map((sense, at) => [sense, nearness[at] ?? FAR])), encoded: wholes.encoded };
}

function phrasebookFeatures(seed: Seed, { verbs }: Neighbourhood, sense: ListedSense, near: Nearness): Features {
  const rank = sense.verbs.indexOf(seed.verb);
  const others = sense.verbs.filter((verb) => verb !== seed.verb);
  const hasVerb = Number(rank >= 0);
  return {
    "phrasebook: listed": 1,
    "phrasebook: has the verb": hasVerb,
    "phrasebook: the verb's rank": hasVerb / (1 + Math.max(0, rank)),
    "phrasebook: has the verb, which has one sense": hasVerb / (1 + seed.rivals.length),
    // A sense that few verbs can replace says more than any of them.
    "phrasebook: breadth": Math.log1p(sense.verbs.length),
    "phrasebook: share of synonyms": mean(others.map((verb) => verbs.get(verb) ?? 0)),
    "phrasebook: first verb is a synonym": verbs.get(sense.verbs[0] ?? "") ?? 0,
    "phrasebook: has the concept's name": Number(others.includes(conceptVerb(seed))),
    "phrasebook: shared words": similarity(stems(seed.definition), stems(`${others} ${sense.gloss}`)),
    "phrasebook: likeness": near.whole,
    "phrasebook: likeness of glosses": near.glosses,
    "phrasebook: a rival sense is nearer": Math.max(0, near.rival - near.whole),
    "phrasebook: slang or archaic": Number(sense.registers.some((it) => it !== "informal" && it !== "british")),
  };
}

function wordnetFeatures(seed: Seed, word: string, sense: WordnetSense, near: Nearness): Features {
  const likeness = { "wordnet: likeness": near.whole, "wordnet: likeness of glosses": near.glosses };
  if (seed.category === "V") return likeness;
  return {
    ...likeness,
    ...usageFeatures(seed, word, sense),
    "wordnet: a rival sense is nearer": Math.max(0, near.rival - near.whole),
    "wordnet: has the lexicon's synonyms": Number(
      sense.verbs.some((other) => other !== seed.verb && seed.synonyms.includes(other)),
    ),
    "the seed's number of synonyms": Math.log1p(seed.synonyms.length),
  };
}

/** Looks each proposal up in the dictionaries, and weighs its senses there against the seed's. */
export async function describeProposals(
  seed: Seed,
  neighbourhood: Neighbourhood,
  proposals: Proposal[],
  library: Library,
): Promise<{ described: Described[]; encoded: boolean }> {
  const { category } = seed;
  const closest = <Sense extends ListedSense>(senses: readonly Sense[]): Sense[] =>
    senses
      .filter((sense) => "synset" in sense || fitToSeed(seed, sense.pattern))
      .map((sense) => ({ sense, ties: wordTies(seed, neighbourhood, sense) }))
      .sort((a, b) => b.ties - a.ties)
      .slice(0, SENSES_COMPARED)
      .map(({ sense }) => sense);
  const lookedUp = proposals.map((proposal) => ({
    proposal,
    inPhrasebook: closest(category === "V" ? phrasebookSenses(proposal.pattern) : []),
    inWordnet: closest(wordnetSenses(proposal.pattern, seed.hasObject, category)),
  }));
  const senses = unique(lookedUp.flatMap(({ inPhrasebook, inWordnet }) => [...inPhrasebook, ...inWordnet]));
  const { nearness, encoded } = await measure(seed, senses, library);
  const near = (sense: ListedSense): Nearness => nearness.get(sense) ?? FAR;
  const merit = (sense: ListedSense): number =>
    near(sense).whole + near(sense).glosses + wordTies(seed, neighbourhood, sense) / 4;
  const nearest = <Sense extends ListedSense>(some: Sense[]): Sense | undefined =>
    some.toSorted((a, b) => merit(b) - merit(a))[0];
  const bestLikeness = Math.max(0, ...senses.map((sense) => near(sense).whole));

  const described = lookedUp.map(({ proposal, inPhrasebook, inWordnet }): Described => {
    const [booked, netted] = [nearest(inPhrasebook), nearest(inWordnet)];
    const [mwe, words] = [mweOf(proposal.pattern, category), wordsOf(proposal.pattern, category)];
    const thesaurus = inThesaurus(seed, neighbourhood, proposal.pattern);
    const compared = booked ?? netted;
    const listed = compared ?? thesaurus.listed;
    const features = {
      bias: 1,
      "proposed by the model": proposal.scores.model ?? 0,
      "the seed has no definition": Number(!seed.definition),
      "in the seed's definition": Number(seed.definition.includes(mwe)),
      "has the seed's verb": Number(verbOf(proposal.pattern) === verbOf(seed.verb)),
      "another sense of the pool is nearer": compared ? bestLikeness - near(compared).whole : 0,
      ...formFeatures(seed, words, !!listed),
      ...thesaurus.features,
      ...(listed && placesLacking(seed, listed.pattern).length > 0 && { "form: not listed": 1 }),
      ...(booked && phrasebookFeatures(seed, neighbourhood, booked, near(booked))),
      ...(netted && {
        ...synsetFeatures(neighbourhood, inWordnet),
        ...wordnetFeatures(seed, mwe, netted, near(netted)),
      }),
    };
    return { ...proposal, features, listed };
  });
  return { described, encoded };
}

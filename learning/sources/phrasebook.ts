import { sum, unique } from "../../common/collections.js";
import { wordsOf } from "../../english/pattern.js";
import { type ListedSense, sensesGlossedWith, sensesReplacedBy } from "../../english/phrasebook.js";
import { similarity, stems } from "../../english/words.js";
import type { Neighbourhood } from "../seeds/neighbourhood.js";
import { fitToSeed } from "../seeds/places.js";
import type { Proposal, Seed, Source } from "../types.js";

const MAX_PROPOSALS = 24;
/** A word that more glosses than this have tells nothing. */
const COMMON_IN_GLOSSES = 150;

/** How many words tie a listed sense to a seed. It costs nothing, so it picks the senses that the ranker weighs. */
export function wordTies(seed: Seed, { verbs }: Neighbourhood, sense: ListedSense): number {
  const synonyms = sum(sense.verbs.map((verb) => verbs.get(verb) ?? 0));
  const sharedWords = similarity(stems(`${seed.verb} ${seed.definition}`), stems(`${sense.verbs} ${sense.gloss}`));
  return Number(sense.verbs.includes(seed.verb)) + synonyms / (1 + sense.verbs.length) + 1.5 * sharedWords;
}

/** The expressions that the seed's verb or its synonyms can replace, or whose gloss is like the seed's. */
export const fromPhrasebook: Source = async ({ seed, neighbourhood, single }) => {
  const definitionWords = seed.definition.toLowerCase().split(/\W+/);
  const glossed = [...stems(`${seed.verb} ${seed.definition}`)].map(sensesGlossedWith);
  const senses = unique([
    ...[seed.verb, ...neighbourhood.verbs.keys(), ...definitionWords].flatMap(sensesReplacedBy),
    ...glossed.filter(({ length }) => length < COMMON_IN_GLOSSES).flat(),
  ]);
  const proposals = senses.flatMap((sense): Proposal[] => {
    const fitted = fitToSeed(seed, sense.pattern);
    if (!fitted) return [];
    const score = wordTies(seed, neighbourhood, sense);
    return (single ? sense.verbs : [fitted]).map((pattern) => ({ pattern, scores: { phrasebook: score } }));
  });
  return proposals
    .filter(({ pattern }) => wordsOf(pattern) !== wordsOf(seed.verb))
    .sort((a, b) => (b.scores.phrasebook ?? 0) - (a.scores.phrasebook ?? 0))
    .slice(0, MAX_PROPOSALS);
};

import { remembered, sum, unique } from "../../common/collections.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import { sensesGlossedWith, sensesReplacedBy } from "../../english/phrasebook.js";
import { similarity, stems } from "../../english/words.js";
import type { Neighbourhood } from "../dictionary/neighbourhood.js";
import { fitToSeed } from "../seeds/places.js";
import type { Proposal, Seed } from "../types.js";
import type { Source } from "./pool.js";

const MAX_PROPOSALS = 12;
/** A word that more glosses than this have tells nothing. */
const COMMON_IN_GLOSSES = 150;

const stemsOfSenses = new WeakMap<DictionarySense, Set<string>>();

const stemsOf = (sense: DictionarySense): Set<string> =>
  remembered(stemsOfSenses, sense, () => stems(`${sense.words} ${sense.gloss}`));

/** How many words tie a listed sense to a seed. It costs nothing, so it picks the senses that the ranker weighs. */
export function wordTiesTo(seed: Seed, { lemma, words }: Neighbourhood): (sense: DictionarySense) => number {
  const own = stems(`${seed.word} ${seed.definition}`);
  return (sense) => {
    const synonyms = sum(sense.words.map((word) => words.get(word) ?? 0)) / (1 + sense.words.length);
    return Number(sense.words.includes(lemma)) + synonyms + 1.5 * similarity(own, stemsOf(sense));
  };
}

/** The expressions that the seed's verb or its synonyms can replace, or whose gloss is like the seed's. */
export const fromPhrasebook: Source = async ({ seed, neighbourhood, single }) => {
  const definitionWords = seed.definition.toLowerCase().split(/\W+/);
  const glossed = [...stems(`${seed.word} ${seed.definition}`)].map(sensesGlossedWith);
  const senses = unique([
    ...[neighbourhood.lemma, ...neighbourhood.words.keys(), ...definitionWords].flatMap(sensesReplacedBy),
    ...glossed.filter(({ length }) => length < COMMON_IN_GLOSSES).flat(),
  ]);
  const tiesOf = wordTiesTo(seed, neighbourhood);
  const proposals: Proposal[] = [];
  for (const { sense, score } of senses
    .map((sense) => ({ sense, score: tiesOf(sense) }))
    .sort((a, b) => b.score - a.score)) {
    const fitted = fitToSeed(seed, sense.pattern);
    if (fitted)
      proposals.push(
        ...(single ? sense.words : [fitted]).map((pattern) => ({ pattern, scores: { phrasebook: score } })),
      );
    if (proposals.length >= MAX_PROPOSALS) break;
  }
  return proposals;
};

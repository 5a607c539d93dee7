import { sum } from "../../common/collections.js";
import type { WordnetSense } from "../../english/listed-senses.js";
import type { Synset } from "../../english/synsets.js";
import { usages } from "../../english/usage.js";
import { narrower, PART_OF_SPEECH, wider } from "../../english/word-senses.js";
import type { Features } from "../../models/scorer.js";
import type { Neighbourhood } from "../dictionary/neighbourhood.js";
import { akinTo } from "../sources/wordnet.js";
import type { Seed } from "../types.js";

/** How a candidate's synsets stand to the seed's. */
export function synsetFeatures({ synsets }: Neighbourhood, senses: WordnetSense[]): Features {
  const own = senses.map(({ synset }) => synset);
  const chanceBy = (tied: (synset: Synset) => Synset[]): number =>
    sum([...synsets].map(([synset, chance]) => (tied(synset).some((other) => own.includes(other)) ? chance : 0)));
  return {
    "wordnet: listed": 1,
    "wordnet: breadth": Math.log1p(Math.max(...senses.map(({ words }) => words.length))),
    "wordnet: same synset": chanceBy((synset) => [synset]),
    "wordnet: akin synset": chanceBy(akinTo),
    "wordnet: wider synset": chanceBy(wider),
    "wordnet: narrower synset": chanceBy(narrower),
  };
}

/** A synset also holds words that have its sense only rarely, as "shaft" has that of "ray". */
export function usageFeatures(
  { category, word: seedWord }: Seed,
  word: string,
  { synset, registers }: WordnetSense,
): Features {
  const senses = usages(word, PART_OF_SPEECH[category]);
  const rank = Math.max(
    0,
    senses.findIndex(({ offset }) => offset === synset.offset),
  );
  const place = synset.words.indexOf(word);
  return {
    "wordnet: its commonest sense": Number(rank === 0),
    "wordnet: the sense's rank": Math.log1p(rank),
    "wordnet: number of senses": Math.log1p(senses.length),
    "wordnet: times tagged": Math.log1p(senses[rank]?.count ?? 0),
    "wordnet: its place in the synset": Math.log1p(Math.max(0, place)),
    "wordnet: the seed heads the synset": Number(synset.words[0] === seedWord),
    "wordnet: slang or archaic": Number(registers.length > 0),
  };
}

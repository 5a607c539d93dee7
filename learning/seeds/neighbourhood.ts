import { sum } from "../../common/collections.js";
import { allowsObject } from "../../english/listed-senses.js";
import { type Synset, synsetsOfVerb } from "../../english/synsets.js";
import type { Library, Seed } from "../types.js";

/** Where a seed's meaning lies in the dictionaries. */
export interface Neighbourhood {
  /** For each of WordNet's senses of the seed's verb, the chance that it is the seed's. */
  synsets: Map<Synset, number>;
  /** Other verbs that may have the meaning, each with how sure that is, from 0 to 1. */
  verbs: Map<string, number>;
}

/** A sense whose likeness is higher by this much is e times as likely. */
const LIKENESS_SCALE = 0.07;
const MAX_SYNSETS = 16;

/** A meaning as the encoder reads it: "employ, hire: to pay for a person's services". */
export const describe = (verbs: string[], gloss: string): string => `${verbs.join(", ")}: ${gloss}`;

/** Without a definition, the example has to show the meaning. */
export const describeSeed = (seed: Seed): string =>
  describe([seed.verb], [seed.definition, seed.example].filter(Boolean).join("; "));

export const conceptVerb = ({ concept }: Seed): string => concept.toLowerCase().replace(/\.\w\.\d+$|-.*/, "");

async function likelySynsets(seed: Seed, library: Library): Promise<Map<Synset, number>> {
  const synsets = synsetsOfVerb(seed.verb)
    .filter((synset) => allowsObject(synset, seed.verb, seed.hasObject))
    .slice(0, MAX_SYNSETS);
  const texts = synsets.map(({ words, definition, examples }) =>
    describe(words.slice(0, 5), [definition, ...examples.slice(0, 1)].join("; ")),
  );
  const {
    likeness: [likeness = []],
  } = await library.compare([describeSeed(seed)], texts);
  // WordNet lists a verb's commonest sense first.
  const weights = likeness.map((value, rank) => Math.exp(value / LIKENESS_SCALE) / Math.sqrt(1 + rank));
  return new Map(synsets.map((synset, at) => [synset, (weights[at] ?? 0) / sum(weights)]));
}

export async function neighbourhoodOf(seed: Seed, library: Library): Promise<Neighbourhood> {
  const synsets = await likelySynsets(seed, library);
  const verbs = new Map<string, number>();
  for (const [{ words }, chance] of synsets) for (const word of words) verbs.set(word, (verbs.get(word) ?? 0) + chance);
  for (const synonym of [...seed.synonyms, conceptVerb(seed)]) verbs.set(synonym, 1);
  verbs.delete(seed.verb);
  return { synsets, verbs };
}

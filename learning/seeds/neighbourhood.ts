import { allowsObject } from "../../english/listed-senses.js";
import type { Synset } from "../../english/synsets.js";
import { synsetsOf } from "../../english/word-senses.js";
import type { Library, Seed } from "../types.js";
import { chancesFrom, describeSeed, describeSynset } from "./describe.js";
import { type NearSense, verbSensesOf } from "./verb-senses.js";

/** Where a seed's meaning lies in the dictionaries. */
export interface Neighbourhood {
  /** For each of WordNet's senses of the seed's word, the chance that it is the seed's. */
  synsets: Map<Synset, number>;
  /** Other words that may have the meaning, each with how sure that is, from 0 to 1. */
  verbs: Map<string, number>;
  /** A verb's senses in the thesaurus, and those of its synonyms. */
  verbSenses: NearSense[];
}

const MAX_SYNSETS = 16;

export const conceptVerb = ({ concept }: Seed): string => concept.toLowerCase().replace(/\.\w\.\d+$|-.*/, "");

async function likelySynsets(seed: Seed, library: Library): Promise<Map<Synset, number>> {
  const synsets = synsetsOf(seed.verb, seed.category)
    .filter((synset) => allowsObject(synset, seed.verb, seed.hasObject))
    .slice(0, MAX_SYNSETS);
  const [likeness = []] = (await library.compare([describeSeed(seed)], synsets.map(describeSynset))).likeness;
  const chances = chancesFrom(likeness);
  return new Map(synsets.map((synset, at) => [synset, chances[at] ?? 0]));
}

export async function neighbourhoodOf(seed: Seed, library: Library): Promise<Neighbourhood> {
  const synsets = await likelySynsets(seed, library);
  const isVerb = seed.category === "V";
  const synonyms = isVerb ? [conceptVerb(seed), ...seed.synonyms] : seed.synonyms;
  const verbs = new Map<string, number>();
  for (const [{ words }, chance] of synsets) for (const word of words) verbs.set(word, (verbs.get(word) ?? 0) + chance);
  for (const synonym of synonyms) verbs.set(synonym, 1);
  verbs.delete(seed.verb);
  return { synsets, verbs, verbSenses: isVerb ? await verbSensesOf(seed, synonyms, library) : [] };
}

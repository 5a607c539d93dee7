import { wordnetSenses } from "../../english/listed-senses.js";
import { elementsOf, mweOf, variantsOf, verbOf } from "../../english/pattern.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import type { Synset } from "../../english/synsets.js";
import { ADVERB_PARTICLES, PREPOSITIONS } from "../../english/words.js";
import { sameFrame } from "../seeds/places.js";
import type { Comparers, Seed } from "../types.js";
import { describeSeed } from "./describe.js";
import { commonestFirst, rank } from "./match.js";
import { type NearSense, thesaurusSensesOf } from "./thesaurus-senses.js";

/** Where a seed's meaning lies in the dictionaries. */
export interface Neighbourhood {
  /** The word that the dictionaries know the seed by: "add" for "add X to Y", and "give up" for "give up X". */
  lemma: string;
  /** For each of WordNet's senses of that word, the chance that it is the seed's. */
  synsets: Map<Synset, number>;
  /** Other words that may have the meaning, each with how sure that is, from 0 to 1. */
  words: Map<string, number>;
  /** A verb's senses in the thesaurus, and those of its synonyms. */
  thesaurus: NearSense[];
  /** The dictionaries' likeliest gloss for the seed, which is often plainer than its own definition. */
  gloss?: string;
}

const MAX_SYNSETS = 16;
const LIKELY = 0.25;

export const conceptVerb = ({ concept }: Seed): string => concept.toLowerCase().replace(/\.\w\.\d+$|-.*/, "");

/** The verb of a seed whose other words only mark its places: "admit to X", "add X to Y". */
function bareVerbOf({ pattern }: Seed): string | undefined {
  const marksPlace = elementsOf(pattern).every((element, at, all) => {
    if (element.kind === "place" || element.optional) return true;
    return PREPOSITIONS.has(element.word) && !ADVERB_PARTICLES.has(element.word) && all[at + 1]?.kind === "place";
  });
  return marksPlace ? verbOf(pattern) : undefined;
}

/** The phrasebook's senses of a seed that is an expression, in its own frame. */
const inPhrasebook = ({ pattern }: Seed) =>
  variantsOf(pattern).flatMap((variant) => sensesOfExpression(variant).filter((it) => sameFrame(it.pattern, variant)));

export async function neighbourhoodOf(seed: Seed, comparers: Comparers): Promise<Neighbourhood> {
  const isVerb = seed.category === "V";
  const context = { text: describeSeed(seed) };
  const bareVerb = isVerb ? bareVerbOf(seed) : undefined;
  const booked = await rank(context, commonestFirst(isVerb ? inPhrasebook(seed) : []), comparers);
  const lemma =
    bareVerb && (booked.length === 0 || seed.word === bareVerb) ? bareVerb : mweOf(seed.pattern, seed.category);
  const senses = wordnetSenses(lemma, seed.hasObject, seed.category).slice(0, MAX_SYNSETS);
  const netted = await rank(context, commonestFirst(senses), comparers);

  const synonyms = isVerb ? [conceptVerb(seed), ...seed.synonyms] : seed.synonyms;
  const words = new Map<string, number>();
  for (const { words: some, chance } of [...netted, ...booked])
    for (const word of some) words.set(word, Math.min(1, (words.get(word) ?? 0) + chance));
  for (const synonym of synonyms) words.set(synonym, 1);
  words.delete(lemma);

  const replacing = booked.flatMap((sense) => (sense.chance >= LIKELY ? sense.words.slice(0, 2) : []));
  const related = { bareVerb, synonyms: [...replacing, ...synonyms] };
  const thesaurus = isVerb ? await thesaurusSensesOf(seed, related, comparers) : [];
  const [nearest] = [...thesaurus.filter(({ isOwn }) => isOwn), ...booked, ...netted];
  const synsets = new Map(netted.map(({ synset, chance }) => [synset, chance]));
  return { lemma, synsets, words, thesaurus, gloss: nearest?.gloss };
}

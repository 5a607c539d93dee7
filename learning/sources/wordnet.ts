import { allowsObject } from "../../english/listed-senses.js";
import { expressionsByVerb, type Synset, synsetsOfVerb } from "../../english/synsets.js";
import { related } from "../../english/word-senses.js";
import { ADVERB_PARTICLES } from "../../english/words.js";
import { BY_CATEGORY } from "../categories.js";
import type { Proposal } from "../types.js";
import { isWanted, type Source } from "./pool.js";

/** The synsets that WordNet calls broader or akin. */
export const akinTo = (synset: Synset): Synset[] => related(synset, ["@", "$", "^", "&"]);

/**
 * The members of the seed's likely synsets, each scored by the chance of its synset. Behind them come those of akin
 * synsets, and the seed's own verb with a particle.
 */
export const fromWordnet: Source = async ({ seed, neighbourhood, single }) => {
  const membersOf = (synset: Synset, score: number): Proposal[] =>
    synset.words
      .filter((word) => word === word.toLowerCase() && word !== neighbourhood.lemma && isWanted(seed, word, single))
      .filter((word) => seed.category !== "V" || !/^\S+-\S+ /.test(word)) // it also has "give-up the ghost"
      .filter((word) => allowsObject(synset, word, seed.hasObject))
      .map((pattern) => ({ pattern, scores: { wordnet: score } }));
  const likeliestFirst = [...neighbourhood.synsets].sort(([, a], [, b]) => b - a).slice(0, 3);
  const withParticle = (single || seed.category !== "V" ? [] : (expressionsByVerb().get(seed.word) ?? []))
    .filter((expression) => ADVERB_PARTICLES.has(expression.slice(seed.word.length + 1)))
    .filter((expression) => synsetsOfVerb(expression).some((it) => allowsObject(it, expression, seed.hasObject)));
  return [
    ...likeliestFirst.flatMap(([synset, chance]) => membersOf(synset, chance)),
    ...likeliestFirst.slice(0, 1).flatMap(([synset]) => akinTo(synset).flatMap((akin) => membersOf(akin, 0))),
    ...withParticle.map((pattern) => ({ pattern, scores: { wordnet: 0 } })),
  ].slice(0, BY_CATEGORY[seed.category].fromWordnet);
};

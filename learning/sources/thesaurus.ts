import { wordsOf } from "../../english/pattern.js";
import { fitToSeed } from "../seeds/places.js";
import type { Source } from "../types.js";

const MAX_PROPOSALS = 18;
/** A sense that is less likely than this to be the seed's proposes nothing. */
const LEAST_CHANCE = 0.04;

/** What the thesaurus lists under the seed's own verb and under its synonyms, the likeliest senses first. */
export const fromThesaurus: Source = async ({ seed, neighbourhood, single }) => {
  const proposals = neighbourhood.verbSenses
    .filter(({ chance }) => chance >= LEAST_CHANCE)
    .flatMap(({ sense, chance, isOwn }) => {
      const patterns = single
        ? [sense.verb, ...sense.synonyms]
        : sense.expressions.flatMap((one) => fitToSeed(seed, one) ?? []);
      return patterns.map((pattern) => ({ pattern, scores: { thesaurus: isOwn ? chance : chance / 4 } }));
    });
  return proposals
    .filter(({ pattern }) => wordsOf(pattern) !== wordsOf(seed.verb))
    .sort((a, b) => b.scores.thesaurus - a.scores.thesaurus)
    .filter((proposal, at, all) => all.findIndex(({ pattern }) => pattern === proposal.pattern) === at)
    .slice(0, MAX_PROPOSALS);
};

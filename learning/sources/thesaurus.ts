import { groupBy, sum } from "../../common/collections.js";
import { wordsOf } from "../../english/pattern.js";
import type { Source } from "./pool.js";

const MAX_PROPOSALS = 18;
/** A sense that is less likely than this to be the seed's proposes nothing. */
const LEAST_CHANCE = 0.02;
const UNDER_A_SYNONYM = 0.2;

/** What the thesaurus lists with the seed's own words and under its synonyms, what it lists most often first. */
export const fromThesaurus: Source = async ({ neighbourhood, single }) => {
  const listed = neighbourhood.thesaurus
    .filter(({ chance }) => chance >= LEAST_CHANCE)
    .flatMap(({ synonyms, expressions, chance, isOwn }) =>
      (single ? synonyms : expressions).map((pattern) => ({
        pattern,
        score: isOwn ? chance : chance * UNDER_A_SYNONYM,
      })),
    );
  return [...groupBy(listed, ({ pattern }) => wordsOf(pattern)).values()]
    .map((same) => ({ pattern: same[0]?.pattern ?? "", scores: { thesaurus: sum(same.map(({ score }) => score)) } }))
    .sort((a, b) => b.scores.thesaurus - a.scores.thesaurus)
    .slice(0, MAX_PROPOSALS);
};

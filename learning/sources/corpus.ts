import { verbOf } from "../../english/pattern.js";
import type { Source } from "./pool.js";

const MAX_PROPOSALS = 2;

/** The seed's own verb with the particles that the corpus likes it with. */
export const fromCorpus: Source = async ({ seed, single }, { library }) => {
  const expressions = single ? [] : await library.collocates(verbOf(seed.word));
  return expressions.slice(0, MAX_PROPOSALS).map((pattern, rank) => ({ pattern, scores: { corpus: 1 / (1 + rank) } }));
};

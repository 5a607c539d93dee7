import { isOpen } from "../candidate.js";
import { proposeAndRank } from "../ranking/rank.js";
import { shippedWeights } from "../ranking/weights.js";
import type { Candidate, Work } from "../types.js";
import { confirmBest, sourcesFor } from "./ranked.js";

/** With no model: the dictionaries and the corpus propose, and the ranker's best reach review with corpus sentences. */
export async function withoutModel(work: Work): Promise<Candidate[]> {
  const ranked = await proposeAndRank(work, sourcesFor(work.seed));
  const least = work.given.only ? 0 : shippedWeights(work.seed.category).accept;
  return confirmBest(
    work,
    ranked,
    ranked.filter((candidate) => isOpen(candidate) && (candidate.score ?? 0) >= least),
  );
}

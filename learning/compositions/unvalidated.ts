import { isOpen } from "../candidate.js";
import { proposeAndRank, rankerWeights } from "../ranking/rank.js";
import type { Candidate, Work } from "../types.js";
import { confirmBest, sourcesFor } from "./ranked.js";

/** With no model: the dictionaries and the corpus propose, and the ranker's best reach review with corpus sentences. */
export async function withoutModel(work: Work): Promise<Candidate[]> {
  const ranked = await proposeAndRank(work, sourcesFor(work.seed));
  const { accept } = await rankerWeights(work.seed, work.tools.library);
  const least = work.given.only ? 0 : accept;
  return confirmBest(
    work,
    ranked,
    ranked.filter((candidate) => isOpen(candidate) && (candidate.score ?? 0) >= least),
  );
}

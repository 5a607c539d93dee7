import { isOpen } from "../candidate.js";
import { belowAcceptance, proposeAndRank, worthReporting } from "../ranking/rank.js";
import { shippedWeights } from "../ranking/weights.js";
import { attest } from "../sentences/attest.js";
import type { Candidate, Work } from "../types.js";
import { MAX_ACCEPTED, SOURCES } from "./ranked.js";

async function withSentences(work: Work, candidate: Candidate): Promise<Candidate> {
  const sentences = await attest(work, candidate);
  const verdicts = sentences.map((sentence) => ({ ...sentence, same: null, score: null, lessons: [] }));
  return { ...candidate, verdicts, reason: "Not validated: no model was used." };
}

/** With no model: the dictionaries and the corpus propose, and the ranker's best reach review with corpus sentences. */
export async function withoutModel(work: Work): Promise<Candidate[]> {
  const ranked = await proposeAndRank(work, SOURCES);
  const least = work.given.only ? 0 : shippedWeights().accept;
  const best = ranked
    .filter((candidate) => isOpen(candidate) && (candidate.score ?? 0) >= least)
    .slice(0, MAX_ACCEPTED);
  const others = ranked.filter((candidate) => !best.includes(candidate));
  return [
    ...(await Promise.all(best.map((candidate) => withSentences(work, candidate)))),
    ...others.map((candidate) => (isOpen(candidate) ? belowAcceptance(candidate) : candidate)).filter(worthReporting),
  ];
}

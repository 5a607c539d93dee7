import { counted } from "../common/wording.js";
import { isForReview } from "../learning/candidate.js";
import type { Candidate, CandidateStatus } from "../learning/types.js";

type Ended = Pick<Candidate, "status" | "reason">;

const FATES: [CandidateStatus, string][] = [
  ["worth-a-look", "worth a look"],
  ["duplicate", "already in the lexicon or in review"],
  ["rejected-before", "rejected before"],
  ["turned-down", "turned down"],
  ["unattested", "not found in the corpus"],
  ["unreadable", "with a reply that could not be read"],
];

/** Why a seed added nothing to the review queue, if it did not. */
export function whyNothingFromSeed(candidates: Ended[]): string | undefined {
  if (candidates.some(isForReview)) return undefined;
  if (candidates.length === 0) return "No source proposed anything for this meaning.";
  const fates = FATES.flatMap(([fate, words]) => {
    const { length } = candidates.filter(({ status }) => status === fate);
    return length ? `${length} ${words}` : [];
  });
  return `It had ${counted(candidates.length, "candidate")}: ${fates.join(", ")}.`;
}

/** Saving may find that an unknown word's best meaning is one that it already has, or that was rejected. */
export function whyNothingFromWord(candidates: Ended[], whileLearning?: string): string | undefined {
  if (candidates.some(isForReview)) return undefined;
  const [best] = candidates;
  const wasSettled = best?.status === "duplicate" || best?.status === "rejected-before";
  return wasSettled ? best.reason : whileLearning;
}

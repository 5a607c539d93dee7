import { probability } from "../../models/scorer.js";
import { candidateOf, ended, isOpen, WORTH_A_LOOK } from "../candidate.js";
import type { Candidate } from "../types.js";
import type { Ranked } from "./rank.js";

export const LIKELY = 0.5;
/** A meaning with less of a chance is not shown in Review, even if it is the best. A new concept is: its parent can be changed. */
const FAR_FETCHED = 0.03;

export function candidateFor(word: string, { seed, sources, features, odds }: Ranked): Candidate {
  const scores = Object.fromEntries(sources.map((source) => [source, 1]));
  const score = odds === undefined ? null : probability(odds);
  return { ...candidateOf(seed, { pattern: word, scores }), score, features };
}

/** A candidate that adds to its seed's meaning, so that the seed's own words do not settle it. */
export const derivedFor = (word: string, lead: Ranked): Candidate =>
  candidateFor(word, { ...lead, seed: { ...lead.seed, settled: {} } });

export const forReview = (candidate: Candidate, hasModel: boolean): Candidate =>
  hasModel ? ended(candidate, "accepted", "") : ended(candidate, "not-validated", "Not validated: no model was used.");

/** Only the best of a word's meanings goes to review, and only from the score `accept`. A guess is worth a look. */
export function settled(candidate: Candidate, isBest: boolean, hasModel: boolean, accept: number): Candidate {
  const { score, features = {} } = candidate;
  if (!isOpen(candidate)) return candidate;
  if (score === null) return ended(candidate, "unreadable", "The validator's reply could not be read.");
  const isDenied = (features["judge: odds"] ?? 0) < 0 && score < WORTH_A_LOOK;
  if (isDenied) return ended(candidate, "turned-down", "The sentence does not seem to have this meaning.");
  if (!isBest) return ended(candidate, "turned-down", "Another meaning fits better.");
  if (score < FAR_FETCHED && candidate.derivation.kind !== "new concept")
    return ended(
      candidate,
      "turned-down",
      "The lexicon seems to have no meaning like it. Add a sense for it yourself.",
    );
  if (score < accept) return ended(candidate, "worth-a-look", "It is the likeliest meaning, but far from sure.");
  return forReview(candidate, hasModel);
}

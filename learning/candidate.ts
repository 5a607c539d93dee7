import { remembered } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { mweOf, readPattern, wordsOf } from "../english/pattern.js";
import type { LabSense } from "../lexicon/lab-sense.js";
import { completePattern } from "../lexicon/placement.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import type { Candidate, CandidateStatus, Proposal, Seed, SourceName } from "./types.js";

const SOURCES: SourceName[] = [
  "engineer",
  "model",
  "phrasebook",
  "thesaurus",
  "glossary",
  "wordnet",
  "corpus",
  "ontology",
  "definition",
];

/** Below this chance of being right, a candidate is not even worth a look. */
export const WORTH_A_LOOK = 0.3;

export const ended = (candidate: Candidate, status: CandidateStatus, reason: string): Candidate => ({
  ...candidate,
  status,
  reason,
});

export const isOpen = ({ status }: Candidate): boolean => status === "not-validated";

export const isForReview = ({ status }: Pick<Candidate, "status">): boolean =>
  status === "accepted" || status === "not-validated";

export const byScore = (a: Candidate, b: Candidate): number => (b.score ?? -1) - (a.score ?? -1);

const parsed = new WeakMap<LabSense, Sense>();

export const senseOf = ({ sense }: Pick<Seed, "sense">): Sense => remembered(parsed, sense, () => parseSense(sense));

/** A proposal whose pattern `placed` has been through. */
export type Placed = Proposal & { problem?: string };

/** A pattern with a place for each of the seed's arguments, or the reason why it can have none. */
export function placed(seed: Seed, pattern: string): { pattern: string; problem?: string } {
  try {
    return {
      pattern: seed.category === "V" ? completePattern(senseOf(seed), pattern) : readPattern(pattern, seed.category),
    };
  } catch (error) {
    if (error instanceof UserError) return { pattern, problem: error.message };
    throw error;
  }
}

/** A candidate that waits to be validated, or one that is settled already. */
export const candidateOf = (seed: Seed, { pattern, scores }: Proposal): Candidate =>
  placedCandidate(seed, { ...placed(seed, pattern), scores });

export function placedCandidate(seed: Seed, { pattern, problem, scores }: Placed): Candidate {
  const candidate: Candidate = {
    mwe: mweOf(pattern, seed.category),
    pattern,
    sources: SOURCES.filter((source) => source in scores),
    seed,
    derivation: { kind: seed.isOpposite ? "opposite" : "same" },
    status: "not-validated",
    reason: "",
    score: null,
    verdicts: [],
    sense: null,
  };
  const words = wordsOf(pattern, seed.category);
  const settled = Object.hasOwn(seed.settled, words) && seed.settled[words];
  if (settled === "rejected") return ended(candidate, "rejected-before", "The engineer rejected it for this meaning.");
  if (settled)
    return ended({ ...candidate, sense: settled }, "duplicate", `${settled} has these words and this meaning.`);
  return problem ? ended({ ...candidate, isOnlyNamed: true }, "turned-down", problem) : candidate;
}

import { UserError } from "../common/errors.js";
import { mweOf, OBJECT, tokensOf, wordsOf } from "../english/pattern.js";
import { cloneSense } from "../lexicon/clone.js";
import { joinExamples } from "../lexicon/sense.js";
import { movableParticle } from "../lexicon/shape.js";
import type { LearnedSense } from "../review/entries.js";
import type { Candidate, CandidateStatus, Library, Proposal, Seed, Verdict } from "./types.js";

/** A candidate with its clone, waiting to be validated, or one that is settled already. */
export function candidateOf(seed: Seed, { pattern, sources }: Proposal): Candidate {
  const candidate: Candidate = {
    mwe: mweOf(pattern),
    pattern,
    sources,
    seed: seed.id,
    status: "not-validated",
    reason: "",
    score: null,
    verdicts: [],
    sense: null,
  };
  const settled = Object.hasOwn(seed.settled, wordsOf(pattern)) && seed.settled[wordsOf(pattern)];
  if (settled === "rejected")
    return { ...candidate, status: "rejected-before", reason: "The engineer rejected it for this meaning." };
  if (settled)
    return {
      ...candidate,
      status: "duplicate",
      sense: settled,
      reason: `${settled} has these words and this meaning.`,
    };
  try {
    const clone = cloneSense(seed.sense, pattern) as LearnedSense;
    return { ...candidate, pattern: clone.PROVENANCE.pattern, clone: { ...clone, DEF: seed.definition } };
  } catch (error) {
    if (error instanceof UserError) return { ...candidate, status: "turned-down", reason: error.message };
    throw error;
  }
}

export const lacksPlace = (seed: Seed, { status, clone, pattern }: Candidate): boolean =>
  seed.hasObject && status === "turned-down" && !clone && !tokensOf(pattern).includes(OBJECT);

export const ended = (candidate: Candidate, status: CandidateStatus, reason: string): Candidate => ({
  ...candidate,
  status,
  reason,
});

/**
 * One sentence with the seed's meaning is enough, since the expression may have others too. The score is the geometric
 * mean of `plausibility` and the best sentence's score or, for a candidate that fails, the lower of the two.
 */
export function concluded(candidate: Candidate, verdicts: Verdict[], plausibility?: number): Candidate {
  const scores = verdicts.flatMap(({ score }) => score ?? []);
  if (scores.length === 0)
    return { ...ended(candidate, "unreadable", "The validator's replies could not be read."), verdicts };
  const agreed = verdicts.filter(({ same }) => same).length;
  const best = Math.max(...scores);
  const score =
    plausibility === undefined
      ? agreed / scores.length
      : agreed
        ? Math.sqrt(plausibility * best)
        : Math.min(plausibility, best);
  const [status, reason] = agreed
    ? (["accepted", ""] as const)
    : (["turned-down", "No sentence had the seed's meaning."] as const);
  return { ...candidate, status, reason, verdicts, score: Number(score.toFixed(3)) };
}

/** Step 5's last touches: the validated sentences as examples, and what the corpus says of the particle. */
export async function finished(candidate: Candidate, library: Library): Promise<Candidate> {
  const { clone, status, pattern, verdicts } = candidate;
  if (!clone) return candidate;
  const kept = status === "accepted" || status === "not-validated";
  const separation = kept && movableParticle(pattern) ? ((await library.separation(pattern)) ?? undefined) : undefined;
  const examples = verdicts.filter(({ same }) => same).map(({ sentence }) => sentence);
  const shownApart = tokensOf(pattern)[1] === OBJECT && separation?.verdict !== "required";
  const separable = movableParticle(pattern) && {
    SEPARABLE: shownApart ? "optional" : (separation?.verdict ?? "unknown"),
  };
  return { ...candidate, separation, clone: { ...clone, EX: joinExamples(examples), ...separable } as LearnedSense };
}

export const bestFirst = (candidates: Candidate[]): Candidate[] =>
  candidates.toSorted(
    (a, b) => Number(b.status === "accepted") - Number(a.status === "accepted") || (b.score ?? -1) - (a.score ?? -1),
  );

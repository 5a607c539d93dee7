// Step 5: a candidate's sense, built once its fate is known.
import { UserError } from "../common/errors.js";
import { cloneSense } from "../lexicon/clone.js";
import { narrowed, withNewConcept } from "../lexicon/derive.js";
import { joinExamples } from "../lexicon/examples.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { movableParticle } from "../lexicon/shape.js";
import { separabilityOf } from "../lexicon/syntax/link.js";
import { isForReview, senseOf } from "./candidate.js";
import type { Candidate, CorpusLookUps, Derivation, Finding } from "./types.js";

function derived(clone: LearnedSense, derivation: Derivation): LearnedSense {
  switch (derivation.kind) {
    case "narrower":
      return { ...narrowed(clone, derivation.addition), DEF: derivation.definition };
    case "new concept":
      return withNewConcept(clone, derivation.concept);
    case "concept's noun":
      return { ...clone, "SEM-STRUC": derivation.concept };
    default:
      return clone; // an opposite's seed stands at the other end already
  }
}

/** A clone with the validated sentences as its examples, its register, and whether its particle can move. */
async function buildSense(candidate: Candidate, corpus: CorpusLookUps): Promise<Pick<Finding, "clone" | "separation">> {
  const { seed, derivation, pattern, verdicts, registers, example } = candidate;
  const sense = derived({ ...cloneSense(senseOf(seed), pattern), DEF: seed.definition }, derivation);
  const particle = seed.category === "V" ? movableParticle(pattern) : undefined;
  const separation = (particle && isForReview(candidate) && (await corpus.separation(pattern))) || undefined;
  const validated = verdicts.filter(({ same }) => same).map(({ sentence }) => sentence);
  const clone = {
    ...sense,
    EX: joinExamples(candidate.status === "not-validated" && example ? [example] : validated),
    PROVENANCE: { ...sense.PROVENANCE, ...(registers?.length ? { registers } : {}) },
    ...(particle && { SEPARABLE: separabilityOf(pattern, candidate.gloss, separation?.verdict) }),
  };
  return { clone, separation };
}

export async function findingOf(candidate: Candidate, corpus: CorpusLookUps): Promise<Finding> {
  const { seed, example, isOnlyNamed, ...rest } = candidate;
  const finding = { ...rest, seed: seed.id };
  if (isOnlyNamed || ["duplicate", "rejected-before"].includes(candidate.status)) return finding;
  try {
    return { ...finding, ...(await buildSense(candidate, corpus)) };
  } catch (error) {
    if (error instanceof UserError) return { ...finding, status: "turned-down", reason: error.message };
    throw error;
  }
}

// Step 5: a candidate's sense, built once its fate is known.
import { UserError } from "../common/errors.js";
import type { Separation } from "../corpus/evidence.js";
import { cloneSense } from "../lexicon/clone.js";
import { asNounOf, narrowed, withNewConcept } from "../lexicon/derive.js";
import { joinExamples } from "../lexicon/examples.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { movableParticle } from "../lexicon/shape.js";
import { separabilityOf } from "../lexicon/syntax/link.js";
import { isForReview, senseOf } from "./candidate.js";
import { derivationInWords, framesInWords } from "./inverted/wording.js";
import type { Candidate, CorpusLookUps, Derivation, Finding, OfferedMeaning } from "./types.js";

function derived(clone: LearnedSense, derivation: Derivation): LearnedSense {
  switch (derivation.kind) {
    case "narrower":
      return { ...narrowed(clone, derivation.addition), DEF: derivation.definition };
    case "new concept":
      return withNewConcept(clone, derivation.concept);
    case "concept's noun":
      return asNounOf(clone, derivation.concept, derivation.definition);
    case "composed":
      return {
        ...clone,
        "SEM-STRUC": derivation.meaning,
        DEF: derivation.definition || framesInWords(derivation.meaning),
      };
    default:
      return clone; // an opposite's seed stands at the other end already
  }
}

/** A candidate's words and meaning, without its evidence. */
export const bareSense = ({
  seed,
  derivation,
  pattern,
}: Pick<Candidate, "seed" | "derivation" | "pattern">): LearnedSense =>
  derived({ ...cloneSense(senseOf(seed), pattern), DEF: seed.definition }, derivation);

/** A clone with the validated sentences as its examples, its register, and whether its particle can move. */
async function buildSense(
  candidate: Candidate,
  corpus: CorpusLookUps,
): Promise<{ clone: LearnedSense; separation?: Separation }> {
  const { seed, pattern, verdicts, registers, example, uses } = candidate;
  const sense = bareSense(candidate);
  const particle = seed.category === "V" ? movableParticle(pattern) : undefined;
  const separation = (particle && isForReview(candidate) && (await corpus.separation(pattern))) || undefined;
  const validated = verdicts.filter(({ same }) => same).map(({ sentence }) => sentence);
  const clone = {
    ...sense,
    EX: joinExamples(uses ?? (candidate.status === "not-validated" && example ? [example] : validated)),
    PROVENANCE: { ...sense.PROVENANCE, ...(registers?.length ? { registers } : {}) },
    ...(particle && { SEPARABLE: separabilityOf(pattern, candidate.gloss, separation?.verdict) }),
  };
  return { clone, separation };
}

const offerOf = (candidate: Candidate, sense: LearnedSense): OfferedMeaning => ({
  inWords: derivationInWords(candidate),
  isComposed: candidate.derivation.kind === "composed",
  sense,
});

export async function findingOf(candidate: Candidate, corpus: CorpusLookUps): Promise<Finding> {
  const { seed, example, isOnlyNamed, uses, isOffered, ...rest } = candidate;
  const finding = { ...rest, seed: seed.id };
  if ((isOnlyNamed && !isOffered) || ["duplicate", "rejected-before"].includes(candidate.status)) return finding;
  try {
    const built = await buildSense(candidate, corpus);
    return { ...finding, ...(!isOnlyNamed && built), ...(isOffered && { offer: offerOf(candidate, built.clone) }) };
  } catch (error) {
    if (error instanceof UserError) return { ...finding, status: "turned-down", reason: error.message };
    throw error;
  }
}

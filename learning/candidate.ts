import { UserError } from "../common/errors.js";
import type { Separation } from "../corpus/evidence.js";
import { categoryOf, mweOf, OBJECT, tokensOf, verbOf, wordsOf } from "../english/pattern.js";
import { separability } from "../english/word-kinds.js";
import { cloneSense } from "../lexicon/clone.js";
import { joinExamples } from "../lexicon/examples.js";
import type { Separability } from "../lexicon/lab-sense.js";
import { parseSense } from "../lexicon/sense.js";
import { movableParticle } from "../lexicon/shape.js";
import type { Candidate, CandidateStatus, Library, Proposal, Seed, SourceName } from "./types.js";

const SOURCES: SourceName[] = [
  "engineer",
  "model",
  "phrasebook",
  "thesaurus",
  "wordnet",
  "corpus",
  "ontology",
  "definition",
];

export const ended = (candidate: Candidate, status: CandidateStatus, reason: string): Candidate => ({
  ...candidate,
  status,
  reason,
});

export const isOpen = ({ status }: Candidate): boolean => status === "not-validated";

/** A candidate with its clone, waiting to be validated, or one that is settled already. */
export function candidateOf(seed: Seed, { pattern, scores }: Proposal): Candidate {
  const candidate: Candidate = {
    mwe: mweOf(pattern, seed.category),
    pattern,
    sources: SOURCES.filter((source) => source in scores),
    seed: seed.id,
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
  try {
    const clone = cloneSense(parseSense(seed.sense), pattern);
    return { ...candidate, pattern: clone.PROVENANCE.pattern, clone: { ...clone, DEF: seed.definition } };
  } catch (error) {
    if (error instanceof UserError) return ended(candidate, "turned-down", error.message);
    throw error;
  }
}

/** By the pattern itself, then the phrasebook, then the corpus. */
function separabilityOf(pattern: string, particle: string, separation: Separation | undefined): Separability {
  const listed = separability(verbOf(pattern), particle);
  if (tokensOf(pattern)[1] === OBJECT) return separation?.verdict === "required" ? "required" : "optional";
  if (listed === "separable") return "optional";
  return listed === "inseparable" ? "never" : (separation?.verdict ?? "unknown");
}

/** Step 5's last touches: the validated sentences as examples, the register, and whether the particle can move. */
export async function finished(candidate: Candidate, library: Library): Promise<Candidate> {
  const { clone, status, pattern, verdicts, registers } = candidate;
  if (!clone) return candidate;
  const particle = categoryOf(clone.CAT) === "V" ? movableParticle(pattern) : undefined;
  const isKept = status === "accepted" || status === "not-validated";
  const separation = isKept && particle ? ((await library.separation(pattern)) ?? undefined) : undefined;
  const touched = {
    ...clone,
    EX: joinExamples(
      verdicts
        .filter(({ same }) => same ?? (status === "accepted" && verdicts.length === 1))
        .map(({ sentence }) => sentence),
    ),
    PROVENANCE: { ...clone.PROVENANCE, ...(registers?.length ? { registers } : {}) },
    ...(particle && { SEPARABLE: separabilityOf(pattern, particle, separation) }),
  };
  return { ...candidate, separation, clone: touched };
}

const TIERS: CandidateStatus[] = ["worth-a-look", "not-validated", "accepted"];

export const bestFirst = (candidates: Candidate[]): Candidate[] =>
  candidates.toSorted((a, b) => TIERS.indexOf(b.status) - TIERS.indexOf(a.status) || (b.score ?? -1) - (a.score ?? -1));

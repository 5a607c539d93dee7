import { withNewConcept } from "../../lexicon/derive.js";
import { parseSense } from "../../lexicon/sense.js";
import { inWords } from "../../ontology/concept.js";
import { ended } from "../candidate.js";
import type { InvertedWeights } from "../fitted.js";
import type { Candidate, Library, Tools } from "../types.js";
import type { Known } from "./pointers.js";
import { type Ranked, rankMeanings, rejudged, SHORTLIST } from "./rank.js";
import { candidateFor, sameMeanings, settled } from "./same.js";

const PARENTS_REPORTED = 3;
/** A pointer's strength is about the root of its reading's chance. */
const SURE_TIE = 0.5;

/** WordNet's gloss, which says what sets the noun apart from its parent. */
function definitionOf({ readings }: Known, parent: string): string {
  const [likeliest] = readings.toSorted((a, b) => b.chance - a.chance);
  return likeliest?.gloss ?? `a kind of ${inWords(parent)}`;
}

async function underParent(known: Known, lead: Ranked, library: Library): Promise<Candidate> {
  const parent = lead.seed.concept;
  const name = await library.freeName(known.word, parent);
  const candidate = candidateFor(known.word, { ...lead, seed: { ...lead.seed, settled: {} } });
  const clone =
    candidate.clone && withNewConcept(candidate.clone, { name, parent, definition: definitionOf(known, parent) });
  return { ...candidate, relation: "narrower", parent, clone };
}

/** "cattle" is no kind of CATTLE. It is the noun that this concept has lacked. */
function namingItsParent({ parent = "", clone, ...kind }: Candidate): Candidate {
  if (!clone) return kind;
  const { newConcept, ...provenance } = clone.PROVENANCE;
  return { ...kind, relation: "same", clone: { ...clone, "SEM-STRUC": parent, PROVENANCE: provenance } };
}

/** One entry stands for the new concept, and the engineer can change its parent. The next best are only named. */
async function newConcepts(known: Known, tools: Tools, weights: InvertedWeights): Promise<Candidate[]> {
  const ranked = (await rankMeanings(known, "parent", tools, weights)).slice(0, SHORTLIST);
  const judged = (await rejudged(known, ranked, "parent", tools, weights)).slice(0, PARENTS_REPORTED);
  const isNamed = ({ seed }: Ranked): number => Number(inWords(seed.concept) === known.word);
  const namedFirst = judged.toSorted((a, b) => isNamed(b) - isNamed(a));
  const candidates = await Promise.all(namedFirst.map((lead) => underParent(known, lead, tools.library)));
  return candidates.map((candidate, rank) =>
    rank === 0
      ? settled(candidate, true, !!tools.ask)
      : ended({ ...candidate, clone: undefined }, "turned-down", `${candidate.parent} is a less likely parent.`),
  );
}

const isSynonym = ({ status, features = {} }: Candidate): boolean =>
  status === "duplicate" || (features["wordnet: synonym"] ?? 0) >= SURE_TIE;

/** Whether a known concept is likelier than the best parent, and is not itself that parent. */
function outscores({ score, clone }: Candidate, kind?: Candidate): boolean {
  const isParent = !!clone && parseSense(clone).meaning.concept === kind?.parent;
  return !isParent && (score ?? 0) > (kind?.score ?? 0);
}

const inReview = ({ status }: Candidate): boolean => status === "accepted" || status === "not-validated";

function secondBest(candidate: Candidate, reason: string): Candidate {
  return inReview(candidate) ? ended(candidate, "worth-a-look", reason) : candidate;
}

/** A noun shares the concept of a synonym. Where it is only a kind of something, it gets a concept of its own. */
export async function nounMeanings(known: Known, tools: Tools, weights: InvertedWeights): Promise<Candidate[]> {
  const same = await sameMeanings(known, tools, weights);
  const kinds = await newConcepts(known, tools, weights);
  const [best] = same;
  const [kind, ...otherKinds] = kinds;
  const isNamed = inWords(kind?.parent ?? "") === known.word;
  if (best && (isSynonym(best) || (!isNamed && outscores(best, kind)))) {
    const needless = (one: Candidate): Candidate =>
      ended({ ...one, clone: undefined }, "turned-down", "A concept of the ontology fits.");
    return [...same, ...kinds.map(needless)];
  }
  if (!kind?.clone) return [...same, ...kinds];
  return [
    isNamed ? namingItsParent(kind) : kind,
    ...otherKinds,
    ...same.map((candidate) => secondBest(candidate, "It seems to be a kind of this, and no synonym.")),
  ];
}

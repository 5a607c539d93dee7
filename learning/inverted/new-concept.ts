import { inWords } from "../../ontology/concept.js";
import { ended, isForReview, senseOf } from "../candidate.js";
import type { Candidate, LexiconLookUps, Tools } from "../types.js";
import type { Known } from "./inquiry.js";
import { type Ranked, rankMeanings, rejudged, SHORTLIST } from "./rank.js";
import { derivedFor, sameMeanings, settled } from "./same.js";

const PARENTS_REPORTED = 3;
/** A pointer's strength is about the root of its sense's chance. */
const SURE_TIE = 0.5;

/** Its definition is WordNet's gloss, which says what sets the noun apart from its parent. */
async function underParent({ word, senses }: Known, lead: Ranked, lexicon: LexiconLookUps): Promise<Candidate> {
  const parent = lead.seed.concept;
  const definition = senses[0]?.gloss ?? `a kind of ${inWords(parent)}`;
  const concept = { name: await lexicon.freeName(word, parent), parent, definition };
  return { ...derivedFor(word, lead), relation: "narrower", derivation: { kind: "new concept", concept } };
}

const onlyNamed = (candidate: Candidate, reason: string): Candidate =>
  ended({ ...candidate, isOnlyNamed: true }, "turned-down", reason);

/** One entry stands for the new concept, and the engineer can change its parent. The next best are only named. */
async function newConcepts(known: Known, tools: Tools): Promise<Candidate[]> {
  const ranked = (await rankMeanings(known, "parent", tools)).slice(0, SHORTLIST);
  const judged = (await rejudged(known, ranked, "parent", tools)).slice(0, PARENTS_REPORTED);
  const isNamed = ({ seed }: Ranked): number => Number(inWords(seed.concept) === known.word);
  const namedFirst = judged.toSorted((a, b) => isNamed(b) - isNamed(a));
  const candidates = await Promise.all(namedFirst.map((lead) => underParent(known, lead, tools.library)));
  return candidates.map((candidate, rank) =>
    rank === 0
      ? settled(candidate, true, !!tools.ask)
      : onlyNamed(candidate, `${candidate.seed.concept} is a less likely parent.`),
  );
}

const isSynonym = ({ status, features = {} }: Candidate): boolean =>
  status === "duplicate" || (features["wordnet: synonym"] ?? 0) >= SURE_TIE;

/** Whether a known concept is likelier than the best parent, and is not itself that parent. */
const outscores = ({ score, seed }: Candidate, kind?: Candidate): boolean =>
  senseOf(seed).meaning.concept !== kind?.seed.concept && (score ?? 0) > (kind?.score ?? 0);

const secondBest = (candidate: Candidate): Candidate =>
  isForReview(candidate)
    ? ended(candidate, "worth-a-look", "It seems to be a kind of this, and no synonym.")
    : candidate;

/** A noun shares the concept of a synonym. Where it is only a kind of something, it gets a concept of its own. */
export async function nounMeanings(known: Known, tools: Tools): Promise<Candidate[]> {
  const same = await sameMeanings(known, tools);
  const kinds = await newConcepts(known, tools);
  const [best] = same;
  const [kind, ...otherKinds] = kinds;
  const isNamed = inWords(kind?.seed.concept ?? "") === known.word;
  if (best && (isSynonym(best) || (!isNamed && outscores(best, kind))))
    return [...same, ...kinds.map((one) => onlyNamed(one, "A concept of the ontology fits."))];
  if (!kind || kind.isOnlyNamed) return [...same, ...kinds];
  // "cattle" is no kind of CATTLE. It is the noun that this concept has lacked.
  const naming: Candidate = {
    ...kind,
    relation: "same",
    derivation: { kind: "concept's noun", concept: kind.seed.concept },
  };
  return [isNamed ? naming : kind, ...otherKinds, ...same.map(secondBest)];
}

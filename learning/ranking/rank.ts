import { movedScore, movesOf, whyLowered } from "../../experience/rules.js";
import { type Experience, NO_STYLE } from "../../experience/types.js";
import { byScore, ended, isOpen, type Placed, placedCandidate, WORTH_A_LOOK } from "../candidate.js";
import { BY_CATEGORY } from "../categories.js";
import type { Neighbourhood } from "../dictionary/neighbourhood.js";
import { comparisonBasis, type Features, probability, type Scorer, weigh, weightsFor } from "../scorer.js";
import type { Candidate, Relation, Seed, Tools } from "../types.js";
import { describeProposals } from "./features.js";
import { DOUBTS } from "./form.js";

/** Weighs what the dictionaries say of a candidate. */
export const rankerFor = ({ category }: Pick<Seed, "category">): Scorer => ({ name: BY_CATEGORY[category].ranker });

/** A candidate with a scorer's log-odds, which the workspace's lessons and decisions then move. */
export function scored(
  candidate: Candidate,
  features: Features,
  odds: number,
  { style = NO_STYLE }: Experience,
): Candidate {
  const { seed } = candidate;
  const weighed = { ...features, odds };
  const moves = movesOf(style, { ...candidate, category: seed.category, seed: seed.id, features: weighed });
  return { ...candidate, features: weighed, score: movedScore(odds, moves), ...(moves.length > 0 && { moves }) };
}

/** Whether only a lesson keeps a candidate from being worth a look. It is reported, so that nothing goes unseen. */
export const wasLowered = ({ moves, features }: Candidate): boolean =>
  !!whyLowered(moves) && probability(features?.odds ?? 0) >= WORTH_A_LOOK;

/** Candidates for some proposals, the likeliest first by the dictionaries' evidence alone. */
export async function rankProposals(
  seed: Seed,
  neighbourhood: Neighbourhood,
  proposals: Placed[],
  { library, experience }: Pick<Tools, "library" | "experience">,
): Promise<Candidate[]> {
  const { described, encoded } = await describeProposals(seed, neighbourhood, proposals, library);
  const weights = weightsFor(rankerFor(seed), comparisonBasis(encoded), await library.fits());
  const candidates = described.map(({ features, listed, ...proposal }) => {
    const { gloss, registers, example } = listed ?? {};
    const candidate = { ...placedCandidate(seed, proposal), gloss, registers, example };
    return isOpen(candidate) ? scored(candidate, features, weigh(weights, features), experience) : candidate;
  });
  return candidates.sort(byScore);
}

/** How a candidate that is not accepted stands to its seed, by WordNet and the score that it had before any lesson. */
function relationOf({ features = {} }: Candidate): Relation {
  const chanceOf = (tie: string): number => features[`wordnet: ${tie} synset`] ?? 0;
  const tie = (["narrower", "wider"] as const).find((one) => chanceOf(one) > Math.max(WORTH_A_LOOK, chanceOf("same")));
  return tie ?? (probability(features.odds ?? 0) >= WORTH_A_LOOK ? "same" : "unrelated");
}

/** Whether the thesaurus more likely has it as a near miss for the seed's meaning than as an equal. */
export function isNearMiss({ features = {} }: Candidate): boolean {
  const chanceOf = (name: string): number => features[`thesaurus: ${name}`] ?? 0;
  const near = Math.max(chanceOf("only nearly right"), chanceOf("listed with a near miss"));
  return near > Math.max(chanceOf("the same"), WORTH_A_LOOK);
}

function doubtAbout(candidate: Candidate): string {
  const { features = {}, gloss, relation } = candidate;
  const [, doubt] = Object.entries(DOUBTS).find(([name]) => features[name]) ?? [];
  if (relation === "narrower" || relation === "wider") return `WordNet has it as a ${relation} word.`;
  if (isNearMiss(candidate)) return "The thesaurus has it as only nearly the same.";
  return doubt ?? `Its nearest sense in the dictionaries is "${gloss}".`;
}

/** Ends a candidate whose score is too low for it to be accepted. */
export function belowAcceptance(candidate: Candidate): Candidate {
  const related = { ...candidate, relation: relationOf(candidate) };
  return ended(
    related,
    (candidate.score ?? 0) >= WORTH_A_LOOK ? "worth-a-look" : "turned-down",
    whyLowered(candidate.moves) ?? doubtAbout(related),
  );
}

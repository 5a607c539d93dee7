import type { Experience } from "../../experience/types.js";
import { candidateOf, ended, isOpen } from "../candidate.js";
import { type RankerWeights, rankerFor } from "../fitted.js";
import { type Neighbourhood, neighbourhoodOf } from "../seeds/neighbourhood.js";
import { propose } from "../sources/pool.js";
import type { Candidate, Features, Library, Proposal, Relation, Seed, Source, Work } from "../types.js";
import { describeProposals } from "./features.js";
import { DOUBTS } from "./form.js";
import { probability, weigh } from "./weights.js";

/** Below this chance of being right, a candidate is not even worth a look. */
export const WORTH_A_LOOK = 0.3;

/** A candidate with the ranker's log-odds, which the workspace's own decisions then move. */
export function scored(candidate: Candidate, features: Features, odds: number, { adjustment }: Experience): Candidate {
  const weighed = { ...features, odds };
  return { ...candidate, features: weighed, score: probability(odds + weigh(adjustment ?? {}, weighed)) };
}

export const byScore = (a: Candidate, b: Candidate): number => (b.score ?? -1) - (a.score ?? -1);

export const rankerWeights = async ({ category }: Seed, library: Library): Promise<RankerWeights> =>
  (await library.weights())[rankerFor(category)];

export interface Ranking {
  library: Library;
  experience: Experience;
}

/** Candidates for some proposals, the likeliest first by the dictionaries' evidence alone. */
export async function rank(
  seed: Seed,
  neighbourhood: Neighbourhood,
  proposals: Proposal[],
  ranking: Ranking,
): Promise<Candidate[]> {
  const { library, experience } = ranking;
  const weights = await rankerWeights(seed, library);
  const { described, encoded } = await describeProposals(seed, neighbourhood, proposals, library);
  const candidates = described.map(({ features, listed, ...proposal }) => {
    const { gloss, registers, example } = listed ?? {};
    const candidate = { ...candidateOf(seed, proposal), gloss, registers, example };
    const odds = weigh(encoded ? weights.encoded : weights.unencoded, features);
    return isOpen(candidate) ? scored(candidate, features, odds, experience) : candidate;
  });
  return candidates.sort(byScore);
}

export async function proposeAndRank(work: Work, sources: Source[]): Promise<Candidate[]> {
  const neighbourhood = await neighbourhoodOf(work.seed, work.tools.library);
  return rank(work.seed, neighbourhood, await propose(work, neighbourhood, sources), work.tools);
}

/** How a candidate that is not accepted stands to its seed, by WordNet and its score. */
function relationOf({ features = {}, score }: Candidate): Relation {
  const chanceOf = (tie: string): number => features[`wordnet: ${tie} synset`] ?? 0;
  const tie = (["narrower", "wider"] as const).find((one) => chanceOf(one) > Math.max(WORTH_A_LOOK, chanceOf("same")));
  return tie ?? ((score ?? 0) >= WORTH_A_LOOK ? "same" : "unrelated");
}

function doubtAbout({ features = {}, gloss, relation }: Candidate): string {
  const [, doubt] = Object.entries(DOUBTS).find(([name]) => features[name]) ?? [];
  if (relation === "narrower" || relation === "wider") return `WordNet has it as a ${relation} word.`;
  return doubt ?? `Its nearest sense in the dictionaries is "${gloss}".`;
}

/** Ends a candidate whose score is too low for it to be accepted. */
export function belowAcceptance(candidate: Candidate): Candidate {
  const related = { ...candidate, relation: relationOf(candidate) };
  return ended(related, (candidate.score ?? 0) >= WORTH_A_LOOK ? "worth-a-look" : "turned-down", doubtAbout(related));
}

/** The dictionaries offer dozens of far-fetched candidates. Only those that someone named are worth reporting. */
export function worthReporting(candidate: Candidate): boolean {
  const { sources, status, features } = candidate;
  const wasNamed = sources.length === 0 || sources.includes("model") || sources.includes("engineer");
  return wasNamed || status !== "turned-down" || features?.["judge: odds"] !== undefined;
}

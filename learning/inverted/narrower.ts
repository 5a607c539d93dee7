import { isOpen } from "../candidate.js";
import type { InvertedWeights } from "../fitted.js";
import { withAddition } from "../narrower/candidate.js";
import { chooseAddition } from "../narrower/rank.js";
import { byScore } from "../ranking/rank.js";
import type { Candidate, Tools } from "../types.js";
import type { Known } from "./pointers.js";
import { rankMeanings, rejudged, SHORTLIST } from "./rank.js";
import { candidateFor, settled } from "./same.js";

const CONCEPTS_TRIED = 2;
const ADDITIONS_REPORTED = 2;

/** The concepts that a verb may be a kind of, each with what the verb adds to it. */
export async function narrowerMeanings(known: Known, tools: Tools, weights: InvertedWeights): Promise<Candidate[]> {
  const ranked = (await rankMeanings(known, "wider verb", tools, weights)).slice(0, SHORTLIST);
  const [likeliest] = known.readings.toSorted((a, b) => b.chance - a.chance);
  const candidates: Candidate[] = [];
  for (const lead of (await rejudged(known, ranked, "wider verb", tools, weights)).slice(0, CONCEPTS_TRIED)) {
    const candidate = candidateFor(known.word, { ...lead, seed: { ...lead.seed, settled: {} } });
    const additions = isOpen(candidate) ? await chooseAddition(known, lead.seed, tools, weights) : [];
    candidates.push(
      ...additions.slice(0, ADDITIONS_REPORTED).map((one) => withAddition(candidate, one, likeliest?.gloss)),
    );
  }
  return candidates.sort(byScore).map((candidate, rank) => settled(candidate, rank === 0, !!tools.ask));
}

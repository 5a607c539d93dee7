import { candidateOf, ended, isOpen, WORTH_A_LOOK } from "../candidate.js";
import { BY_CATEGORY } from "../categories.js";
import { probability } from "../scorer.js";
import type { Candidate, Tools } from "../types.js";
import type { Known } from "./inquiry.js";
import { type Ranked, rankMeanings, rejudged, SHORTLIST } from "./rank.js";

export const LIKELY = 0.5;
/** A meaning with less of a chance is not shown in Review, even if it is the best. A new concept is: its parent can be changed. */
const FAR_FETCHED = 0.03;

export function candidateFor(word: string, { seed, sources, features, odds }: Ranked): Candidate {
  const scores = Object.fromEntries(sources.map((source) => [source, 1]));
  const score = odds === undefined ? null : probability(odds);
  return { ...candidateOf(seed, { pattern: word, scores }), score, features };
}

/** A candidate that adds to its seed's meaning, so that the seed's own words do not settle it. */
export const derivedFor = (word: string, lead: Ranked): Candidate =>
  candidateFor(word, { ...lead, seed: { ...lead.seed, settled: {} } });

/** A meaning that was rejected for the word, or that cannot be cloned for it, is out of the running. */
const isRunning = (candidate: Candidate): boolean => isOpen(candidate) || candidate.status === "duplicate";

/** Only the best of a word's meanings goes to review. */
export function settled(candidate: Candidate, isBest: boolean, hasModel: boolean): Candidate {
  const { score, features = {} } = candidate;
  if (!isOpen(candidate)) return candidate;
  if (score === null) return ended(candidate, "unreadable", "The validator's reply could not be read.");
  if (isBest && score < FAR_FETCHED && candidate.derivation.kind !== "new concept")
    return ended(
      candidate,
      "turned-down",
      "The lexicon seems to have no meaning like it. Add a sense for it yourself.",
    );
  if (!hasModel && isBest) return ended(candidate, "not-validated", "Not validated: no model was used.");
  if (!hasModel) return ended(candidate, "turned-down", "The dictionaries point more to another sense.");
  const isDenied = (features["judge: odds"] ?? 0) < 0 && score < WORTH_A_LOOK;
  if (isDenied) return ended(candidate, "turned-down", "The sentence does not seem to have this meaning.");
  if (!isBest) return ended(candidate, "turned-down", "Another sense fits the sentence better.");
  if (score < LIKELY) return ended(candidate, "worth-a-look", "It is the likeliest meaning, but far from sure.");
  return ended(candidate, "accepted", "");
}

/** The known senses that the word may share, best first. */
export async function sameMeanings(known: Known, tools: Tools): Promise<Candidate[]> {
  const goal = BY_CATEGORY[known.category].goal;
  const ranked = await rankMeanings(known, goal, tools);
  const shortlist = ranked.filter((lead) => isRunning(candidateFor(known.word, lead))).slice(0, SHORTLIST);
  const passedOver = ranked.slice(0, SHORTLIST).filter((lead) => !shortlist.includes(lead));
  const judged = await rejudged(known, shortlist, goal, tools);
  return [...judged, ...passedOver].map((lead, rank) =>
    settled(candidateFor(known.word, lead), rank === 0, !!tools.ask),
  );
}

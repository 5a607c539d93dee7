import { queryOf } from "../corpus/query.js";
import { candidateOf, ended, finished, isOpen } from "./candidate.js";
import { type Ranked, rankMeanings, rejudged, SHORTLIST } from "./inverted/rank.js";
import type { Inquiry } from "./inverted/readings.js";
import { shippedInvertedWeights } from "./inverted/weights.js";
import { WORTH_A_LOOK } from "./ranking/rank.js";
import { probability } from "./ranking/weights.js";
import type { Candidate, Outcome, Tools } from "./types.js";

export type { Inquiry };

const LIKELY = 0.5;

function candidateFor(word: string, { seed, sources, features, odds }: Ranked): Candidate {
  const scores = Object.fromEntries(sources.map((source) => [source, 1]));
  const score = odds === undefined ? null : probability(odds);
  return { ...candidateOf(seed, { pattern: word, scores }), score, features };
}

/** The given sentence is the evidence, and becomes the example of a meaning that a model's answers speak for. */
function withSentence(candidate: Candidate, { word, sentence }: Inquiry, hasModel: boolean): Candidate {
  const score = hasModel ? candidate.score : null;
  const same = score === null ? null : score >= LIKELY || candidate.status === "worth-a-look";
  const spans = queryOf(word).decide(sentence)?.spans ?? [];
  return { ...candidate, verdicts: [{ sentence, spans, source: "the given sentence", lessons: [], same, score }] };
}

/** A meaning that was rejected for the word, or that cannot be cloned for it, is out of the running. */
const isRunning = (candidate: Candidate): boolean => isOpen(candidate) || candidate.status === "duplicate";

function settled(candidate: Candidate, isBest: boolean, hasModel: boolean): Candidate {
  const { score, features = {} } = candidate;
  if (!isOpen(candidate)) return candidate;
  if (score === null) return ended(candidate, "unreadable", "The validator's reply could not be read.");
  if (!hasModel && isBest) return ended(candidate, "not-validated", "Not validated: no model was used.");
  if (!hasModel) return ended(candidate, "turned-down", "The dictionaries point more to another sense.");
  const isDenied = "judge: odds" in features && score < WORTH_A_LOOK;
  if (isDenied) return ended(candidate, "turned-down", "The sentence does not seem to have this meaning.");
  if (!isBest) return ended(candidate, "turned-down", "Another sense fits the sentence better.");
  if (score < LIKELY) return ended(candidate, "worth-a-look", "It is the likeliest meaning, but far from sure.");
  return ended(candidate, "accepted", "");
}

/** Inverted learning: from an unknown word to the known sense that it shares. The candidates come best first. */
export async function invert(inquiry: Inquiry, tools: Tools, weights = shippedInvertedWeights()): Promise<Outcome> {
  const { ask, judge, library } = tools;
  const ranked = await rankMeanings(inquiry, tools, weights);
  const shortlist = ranked.filter((lead) => isRunning(candidateFor(inquiry.word, lead))).slice(0, SHORTLIST);
  const passedOver = ranked.slice(0, SHORTLIST).filter((lead) => !shortlist.includes(lead));
  const judged = ask ? await rejudged(inquiry, shortlist, { ask, judge }, weights) : shortlist;
  const candidates = [...judged, ...passedOver]
    .map((lead, rank) => settled(candidateFor(inquiry.word, lead), rank === 0, !!ask))
    .map((candidate) => finished(withSentence(candidate, inquiry, !!ask), library));
  return {
    seed: inquiry.word,
    sentences: [inquiry.sentence],
    generated: [],
    candidates: await Promise.all(candidates),
  };
}

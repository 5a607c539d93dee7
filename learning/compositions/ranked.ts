import type { Ask } from "../../models/read.js";
import { ended, isOpen } from "../candidate.js";
import { belowAcceptance, byScore, proposeAndRank, scored, worthReporting } from "../ranking/rank.js";
import { shippedWeights, weigh } from "../ranking/weights.js";
import { fromCorpus } from "../sources/corpus.js";
import { fromModel } from "../sources/model.js";
import { fromPhrasebook } from "../sources/phrasebook.js";
import { fromWordnet } from "../sources/wordnet.js";
import type { Candidate, Work } from "../types.js";
import { confirmInCorpus, confirmInWriting } from "../validators/confirm.js";
import { judgeFeatures, judgePatterns, judgeWeights, shortlist } from "../validators/judge.js";

export const SOURCES = [fromPhrasebook, fromWordnet, fromModel, fromCorpus];

/** The most candidates of a seed that get sentences, and so the most that can be accepted. */
export const MAX_ACCEPTED = 8;

/** Asks the model about the likeliest candidates, and scores them again with its answers. */
async function judged({ seed, tools }: Work, candidates: Candidate[], ask: Ask): Promise<Candidate[]> {
  const answers = await judgePatterns(
    seed,
    candidates.map(({ pattern }) => pattern),
    ask,
    tools.judge,
  );
  const weights = await judgeWeights(shippedWeights(), tools.judge);
  return candidates.map((candidate, at) => {
    const odds = answers[at];
    if (odds === undefined)
      return ended({ ...candidate, score: null }, "unreadable", "The model's answer could not be read.");
    const features = judgeFeatures(candidate, odds);
    return scored(candidate, { ...candidate.features, ...features }, weigh(weights, features), tools.experience);
  });
}

/** The engineer's own expression need not be in a dictionary. The model's yes takes it on, and the corpus is always searched. */
function survives({ given, method }: Work, { score, features, sources }: Candidate): boolean {
  const isNamed = !!given.only && sources.includes("engineer");
  if (isNamed && (method.path === "corpus" || (features?.["judge: odds"] ?? 0) > 0)) return true;
  return (score ?? 0) >= shippedWeights().accept;
}

/** The default: sources propose, the ranker orders, the model judges the best at once, and sentences confirm the survivors. */
export async function byRanking(work: Work, ask: Ask): Promise<Candidate[]> {
  const ranked = await proposeAndRank(work, SOURCES);
  const asked = shortlist(ranked.filter(isOpen), work.tools.judge);
  const unasked = ranked.filter((candidate) => !asked.includes(candidate));
  const rescored = (await judged(work, asked, ask)).sort(byScore);

  const survivors = rescored
    .filter((candidate) => isOpen(candidate) && survives(work, candidate))
    .slice(0, MAX_ACCEPTED);
  const confirm = work.method.path === "corpus" ? confirmInCorpus : confirmInWriting;
  const confirmed = await Promise.all(survivors.map((candidate) => confirm(work, candidate, ask)));
  const others = [...rescored, ...unasked].filter((candidate) => !survivors.includes(candidate));
  return [
    ...confirmed,
    ...others.map((candidate) => (isOpen(candidate) ? belowAcceptance(candidate) : candidate)),
  ].filter(worthReporting);
}

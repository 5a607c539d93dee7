import type { Ask } from "../../models/read.js";
import { ended, isOpen } from "../candidate.js";
import { belowAcceptance, byScore, proposeAndRank, rankerWeights, scored, worthReporting } from "../ranking/rank.js";
import { weigh } from "../ranking/weights.js";
import { fromCorpus } from "../sources/corpus.js";
import { fromModel } from "../sources/model.js";
import { fromPhrasebook } from "../sources/phrasebook.js";
import { fromThesaurus } from "../sources/thesaurus.js";
import { fromWordnet } from "../sources/wordnet.js";
import type { Candidate, Seed, Source, Work } from "../types.js";
import { confirm } from "../validators/confirm.js";
import { judgeFeatures, judgePatterns, judgeWeights, shortlist } from "../validators/judge.js";

export const sourcesFor = ({ category }: Seed): Source[] =>
  category === "V" ? [fromPhrasebook, fromThesaurus, fromWordnet, fromModel, fromCorpus] : [fromWordnet, fromModel];

/** The most candidates of a seed that get sentences, and so the most that can be accepted. */
const MAX_ACCEPTED = 10;

/** So many candidates with such a score are enough for the embedded model to be spared proposing. */
const ENOUGH = { count: 2, score: 0.5 };

/**
 * The embedded model takes a third of a seed's time to propose, and seldom adds a right expression to the dictionaries'.
 * So it is asked for a verb's expressions only where they have few.
 */
async function rankedCandidates(work: Work): Promise<Candidate[]> {
  const { seed, method, tools } = work;
  const sources = sourcesFor(seed);
  if (tools.judge.embedded && seed.category === "V" && method.find === "expressions") {
    const dictionaries = sources.filter((source) => source !== fromModel);
    const listed = await proposeAndRank(work, dictionaries);
    const likely = listed.filter((candidate) => isOpen(candidate) && (candidate.score ?? 0) >= ENOUGH.score);
    if (likely.length >= ENOUGH.count) return listed;
  }
  return proposeAndRank(work, sources);
}

/** Asks the model about the likeliest candidates, and scores them again with its answers. */
async function judged({ seed, tools }: Work, candidates: Candidate[], ask: Ask): Promise<Candidate[]> {
  const answers = await judgePatterns(
    seed,
    candidates.map(({ pattern }) => pattern),
    ask,
    tools.judge,
  );
  const weights = await judgeWeights(await rankerWeights(seed, tools.library), seed.category, tools.judge);
  return candidates.map((candidate, at) => {
    const odds = answers[at];
    if (odds === undefined)
      return ended({ ...candidate, score: null }, "unreadable", "The model's answer could not be read.");
    const features = judgeFeatures(candidate, odds);
    return scored(candidate, { ...candidate.features, ...features }, weigh(weights, features), tools.experience);
  });
}

/** The engineer's own expression need not be in a dictionary. The model's yes takes it on, and the corpus is always searched. */
function survives({ given, method }: Work, { score, features, sources }: Candidate, accept: number): boolean {
  const isNamed = !!given.only && sources.includes("engineer");
  if (isNamed && (method.path === "corpus" || (features?.["judge: odds"] ?? 0) > 0)) return true;
  return (score ?? 0) >= accept;
}

/** Confirms the first of the survivors in sentences, and ends all other candidates. */
export async function confirmBest(work: Work, all: Candidate[], survivors: Candidate[]): Promise<Candidate[]> {
  const best = survivors.slice(0, MAX_ACCEPTED);
  const confirmed = await Promise.all(best.map((candidate) => confirm(work, { ...candidate, relation: "same" })));
  const others = all.filter((candidate) => !best.includes(candidate));
  return [...confirmed, ...others.map((one) => (isOpen(one) ? belowAcceptance(one) : one))].filter(worthReporting);
}

/** The default: sources propose, the ranker orders, the model judges the best at once, and sentences confirm the survivors. */
export async function byRanking(work: Work, ask: Ask): Promise<Candidate[]> {
  const ranked = await rankedCandidates(work);
  const asked = shortlist(ranked.filter(isOpen), work.tools.judge);
  const unasked = ranked.filter((candidate) => !asked.includes(candidate));
  const rescored = (await judged(work, asked, ask)).sort(byScore);
  const { accept } = await rankerWeights(work.seed, work.tools.library);
  const survivors = rescored.filter((candidate) => isOpen(candidate) && survives(work, candidate, accept));
  return confirmBest(work, [...rescored, ...unasked], survivors);
}

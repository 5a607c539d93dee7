import { comparisonBasis, fitFor, weightsFor } from "../../models/scorer.js";
import { byScore, isOpen } from "../candidate.js";
import { type Neighbourhood, neighbourhoodOf } from "../dictionary/neighbourhood.js";
import { belowAcceptance, isNearMiss, rankerFor, rankProposals, wasLowered } from "../ranking/rank.js";
import { fromCorpus } from "../sources/corpus.js";
import { fromModel } from "../sources/model.js";
import { fromPhrasebook } from "../sources/phrasebook.js";
import { engineersOwn, pooled, proposalsFrom, type Source } from "../sources/pool.js";
import { fromThesaurus } from "../sources/thesaurus.js";
import { fromWordnet } from "../sources/wordnet.js";
import type { Candidate, Judge, Proposal, Seed, Work } from "../types.js";
import { judged, judgeFor, shortlist } from "../validators/judge.js";
import { lastFitFor, WORTH_A_SENTENCE } from "../validators/last-score.js";

export const dictionariesFor = ({ category }: Seed): Source[] =>
  category === "V" ? [fromThesaurus, fromPhrasebook, fromWordnet, fromCorpus] : [fromWordnet];

/** The most candidates of a seed that get sentences, and so the most that can be accepted. */
const MAX_ACCEPTED = 10;
/** The score to accept from, for a model that has no fit. */
const UNFITTED_ACCEPT = 0.68;
/** The dictionaries are silent where none of their candidates has this score. */
const LIKELY = 0.4;

/** The least weight at which a model's having proposed a candidate says anything for it. */
const TELLING = 0.3;

/** The embedded model proposes slowly. It is asked only where the dictionaries are silent, and its fit shows that it can help. */
async function isWorthAsking({ seed, tools: { judge, library } }: Work, listed: Candidate[]): Promise<boolean> {
  const weights = weightsFor(judgeFor(seed), await judge.identity(), await library.fits());
  return (weights["proposed by the model"] ?? 0) >= TELLING && listed.every(({ score }) => (score ?? 0) < LIKELY);
}

async function proposeAndRank(work: Work, neighbourhood: Neighbourhood): Promise<Candidate[]> {
  const { seed, tools, given } = work;
  const ranked = (proposals: Proposal[]) => rankProposals(seed, neighbourhood, pooled(work, proposals), tools);
  if (given.only) return ranked([engineersOwn(seed, given.only)]);
  const listed = await proposalsFrom(dictionariesFor(seed), work, neighbourhood);
  if (tools.judge.embedded) {
    const candidates = await ranked(listed);
    if (!(await isWorthAsking(work, candidates))) return candidates;
  }
  return ranked([...listed, ...(await proposalsFrom([fromModel], work, neighbourhood))]);
}

/** The score from which a candidate is tried in sentences. */
async function leastScoreFor(work: Work): Promise<number> {
  if (await lastFitFor(work)) return WORTH_A_SENTENCE;
  const { seed, tools } = work;
  const { ask, judge, library } = tools;
  const fits = await library.fits();
  const fit = ask
    ? fitFor(judgeFor(seed), await judge.identity(), fits)
    : fitFor(rankerFor(seed), comparisonBasis((await library.compare([], [])).encoded), fits);
  return fit?.accept ?? UNFITTED_ACCEPT;
}

/** The embedded model says yes to "be able to do X" for "may", so its yes does not outweigh the thesaurus's warning. */
export const isWorthASentence = (candidate: Candidate, least: number, { embedded }: Judge): boolean =>
  (candidate.score ?? 0) >= least && !(embedded && isNearMiss(candidate));

/** The engineer's own expression need not be in a dictionary. The model's yes takes it on, and the corpus is always searched. */
function isTakenOnTrust({ method, tools }: Work, { features, sources }: Candidate): boolean {
  return (
    sources.includes("engineer") && (!tools.ask || method.path === "corpus" || (features?.["judge: odds"] ?? 0) > 0)
  );
}

/** The dictionaries offer dozens of far-fetched candidates. Only those that someone named or judged are worth reporting. */
function isWorthReporting({ sources, status, features }: Candidate): boolean {
  const wasNamed = sources.length === 0 || sources.includes("model") || sources.includes("engineer");
  return wasNamed || status !== "turned-down" || features?.["judge: odds"] !== undefined;
}

/** The default: sources propose, the ranker orders, and the model judges the best. Those that score high enough stay open. */
export async function stepwiseCandidates(work: Work): Promise<Candidate[]> {
  const { seed, tools } = work;
  const ranked = await proposeAndRank(work, await neighbourhoodOf(seed, tools.library));
  const open = ranked.filter(isOpen);
  const asked = tools.ask ? shortlist(open, tools.judge) : open;
  const scored = tools.ask ? (await judged(work, asked, tools.ask)).sort(byScore) : asked;
  const least = await leastScoreFor(work);
  const survivors = scored
    .filter((one) => isOpen(one) && (isWorthASentence(one, least, tools.judge) || isTakenOnTrust(work, one)))
    .slice(0, MAX_ACCEPTED);
  const others = [...scored.filter((one) => !survivors.includes(one)), ...ranked.filter((one) => !asked.includes(one))];
  return [
    ...survivors.map((one): Candidate => ({ ...one, relation: "same" })),
    ...others
      .map((one) => (isOpen(one) ? belowAcceptance(one) : one))
      .filter((one) => isWorthReporting(one) || wasLowered(one)),
  ];
}

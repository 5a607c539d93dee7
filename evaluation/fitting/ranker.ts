import { groupBy, unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { wordsOf } from "../../english/pattern.js";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { byScore, isOpen, placed } from "../../learning/candidate.js";
import { openingFor } from "../../learning/conversation.js";
import { neighbourhoodOf } from "../../learning/dictionary/neighbourhood.js";
import { rankerFor, rankProposals, scored } from "../../learning/ranking/rank.js";
import { illustrate } from "../../learning/sentences/illustrate.js";
import { pooled, proposalsFrom } from "../../learning/sources/pool.js";
import { dictionariesFor, isWorthASentence } from "../../learning/strategies/stepwise.js";
import type { Candidate, Comparers, Method, Seed, Tools } from "../../learning/types.js";
import { judgeFeatures, judgeFor, judgePatterns, shortlist } from "../../learning/validators/judge.js";
import { VALIDATED, validatedFeatures, WORTH_A_SENTENCE } from "../../learning/validators/last-score.js";
import { validate } from "../../learning/validators/sentence.js";
import { bySharedWords } from "../../models/likeness.js";
import type { Fit, Scorer } from "../../models/scorer.js";
import { offerFor, readySeed, type Stores, toolsFor } from "../../runs/job.js";
import type { RunSettings } from "../../runs/settings.js";
import type { Label } from "../entries.js";
import { measured, type OnProgress, share } from "../measure.js";
import { type Basis, basisOf, comparisonToFit, type Example, fitScorer } from "./fit.js";

/** A labelled candidate. Its group is the number of its seed. */
export type LabelledCandidate = Example & { candidate: Candidate };

export interface HeldOut {
  /** The score from which candidates are accepted. */
  accept: number;
  precision: number;
  rightPerSeed: number;
}

export interface RankerFit {
  fits: Fit[];
  /** Only verbs are weighed again with their sentences. */
  heldOut: Record<"unencoded" | "encoded" | "judged", HeldOut> & { validated?: HeldOut };
}

const DEFAULT_METHOD: Method = { path: "llm", strategy: "stepwise", find: "expressions" };
const PRIOR = { penalty: 0.5 };
/** Above the goal of 0.85, since the lowest score that reaches a precision does so partly by chance. */
const WANTED_PRECISION = 0.86;

/** The features of a seed's labelled candidates, within the pool that a run would have. */
async function describeLabelled(
  seed: Seed,
  labels: Label[],
  tools: Tools,
): Promise<Omit<LabelledCandidate, "group">[]> {
  const neighbourhood = await neighbourhoodOf(seed, tools.library);
  const work = { seed, method: DEFAULT_METHOD, tools, given: {} };
  const labelled = labels.flatMap(({ pattern, proposed, right }) =>
    pattern ? [{ pattern: placed(seed, pattern).pattern, scores: proposed ? { model: proposed } : {}, right }] : [],
  );
  const proposals = [...labelled, ...(await proposalsFrom(dictionariesFor(seed), work, neighbourhood))];
  const candidates = await rankProposals(seed, neighbourhood, pooled(work, proposals), tools);
  return candidates.filter(isOpen).flatMap((candidate) => {
    const words = wordsOf(candidate.pattern, seed.category);
    const label = labelled.find(({ pattern }) => wordsOf(pattern, seed.category) === words);
    // Whether the model proposed it is weighed with the model's other answers.
    const { odds: _odds, "proposed by the model": _proposed, ...features } = candidate.features ?? {};
    return label ? [{ candidate, features, right: label.right }] : [];
  });
}

/**
 * The lowest score, in hundredths from one half up, at which the accepted candidates are right often enough. It is never
 * above the wanted precision, which a score that high promises by itself.
 */
function acceptanceFor(examples: LabelledCandidate[], seeds: number): HeldOut {
  const at = (accept: number): HeldOut => {
    const accepted = examples.filter(({ candidate }) => (candidate.score ?? 0) >= accept).map(({ right }) => right);
    return { accept, precision: share(accepted).rate, rightPerSeed: accepted.filter(Boolean).length / seeds };
  };
  const tried = Array.from({ length: Math.round(100 * WANTED_PRECISION) - 50 }, (_, step) => at((50 + step) / 100));
  return tried.find(({ precision }) => precision >= WANTED_PRECISION) ?? at(WANTED_PRECISION);
}

/** One stage's fit, with the score to accept from. Each candidate gets the score that it had while its seed was held out. */
function fitStage(scorer: Scorer, basis: Basis, examples: LabelledCandidate[], seeds: number) {
  const { fit, heldOut } = fitScorer(scorer, basis, examples, PRIOR);
  const rescored = heldOut.map(({ odds, candidate, ...example }) => ({
    ...example,
    candidate: scored(candidate, { ...candidate.features, ...example.features }, odds, NO_EXPERIENCE),
  }));
  const figures = acceptanceFor(rescored, seeds);
  return { fit: { ...fit, accept: figures.accept }, rescored, figures };
}

async function judgeShortlist(
  seed: Seed,
  examples: LabelledCandidate[],
  { ask, judge, experience }: Tools,
): Promise<LabelledCandidate[]> {
  if (!ask) throw new UserError("Fitting the ranker needs a model. Choose one other than none.");
  const asked = shortlist(examples.map(({ candidate }) => candidate).sort(byScore), judge);
  const own = examples.filter(({ candidate }) => asked.includes(candidate));
  const answers = await judgePatterns(
    openingFor(seed, experience),
    own.map(({ candidate }) => candidate.pattern),
    ask,
    judge,
  );
  return own.flatMap((example, at) => {
    const odds = answers[at];
    return odds === undefined ? [] : [{ ...example, features: judgeFeatures(example.candidate, odds) }];
  });
}

/** The judged candidates that a run would try in a sentence, with the verdict on their first. */
async function validateLikely(seed: Seed, examples: LabelledCandidate[], tools: Tools): Promise<LabelledCandidate[]> {
  const work = { seed, method: DEFAULT_METHOD, tools, given: {} };
  const tried = examples
    .filter(({ candidate }) => isWorthASentence(candidate, WORTH_A_SENTENCE, tools.judge))
    .map(async (example) => {
      const { candidate } = example;
      const { pattern, gloss } = candidate;
      const first = tools.ask && (await illustrate(work, candidate, tools.ask).next()).value;
      const verdict = first && (await validate({ seed, pattern, gloss }, first, tools));
      return verdict?.answer === undefined ? [] : [{ ...example, features: validatedFeatures(candidate, verdict) }];
    });
  return (await Promise.all(tried)).flat();
}

/**
 * Fits the dictionaries' weights, then the chosen model's for patterns and for sentences, each with the score to accept
 * from. The model is asked about the first `limit` seeds only. Cached replies cost nothing.
 */
export async function fitRanker(
  stores: Stores,
  settings: RunSettings,
  labels: Label[],
  { limit = Infinity, progress }: { limit?: number; progress?: OnProgress } = {},
): Promise<RankerFit> {
  const bySeed = [...groupBy(labels, ({ seed }) => seed)].map(([id, own]) => ({
    seed: readySeed(stores.lexicon, id),
    own,
  }));
  const [first] = bySeed;
  if (!first || unique(bySeed.map(({ seed }) => rankerFor(seed).name)).length > 1)
    throw new UserError("Give labels either for verbs, or for nouns and adjectives. Each have weights of their own.");
  if ((await comparisonToFit(stores.likeness)) !== "encoded")
    throw new UserError("Fitting the ranker needs the sentence encoder. Unset LEXWRIGHT_ENCODER.");

  const offer = offerFor(await stores.memory.read(), settings);
  type Step = (item: (typeof bySeed)[number], tools: Tools, group: number) => Promise<LabelledCandidate[]>;
  const overSeeds = async (seeds: typeof bySeed, step: Step): Promise<LabelledCandidate[]> => {
    const work: Parameters<typeof measured<(typeof bySeed)[number], LabelledCandidate[]>>[3] = async (
      item,
      performer,
      group,
    ) => step(item, await toolsFor(performer, "fit", offer), group);
    return (await measured(stores, settings, seeds, work, progress)).results.flat();
  };
  const fitDictionaries = async (basis: string, compare: Comparers["compare"]) => {
    const examples = await overSeeds(bySeed, async ({ seed, own }, tools, group) => {
      const described = await describeLabelled(seed, own, { ...tools, library: { ...tools.library, compare } });
      return described.map((example) => ({ ...example, group }));
    });
    return fitStage(rankerFor(first.seed), { basis }, examples, bySeed.length);
  };
  const unencoded = await fitDictionaries("unencoded", bySharedWords);
  const encoded = await fitDictionaries("encoded", (queries, texts) => stores.likeness.compare(queries, texts));

  let basis: Basis = { basis: "" };
  const asked = bySeed.slice(0, limit);
  const answered = await overSeeds(asked, async ({ seed }, tools, group) => {
    basis = await basisOf(tools.judge);
    return judgeShortlist(
      seed,
      encoded.rescored.filter((example) => example.group === group),
      tools,
    );
  });
  const judged = fitStage(judgeFor(first.seed), basis, answered, asked.length);
  const shown = await overSeeds(first.seed.category === "V" ? asked : [], ({ seed }, tools, group) =>
    validateLikely(
      seed,
      judged.rescored.filter((example) => example.group === group),
      tools,
    ),
  );
  const validated = shown.length > 0 ? fitStage(VALIDATED, basis, shown, asked.length) : undefined;
  return {
    fits: [unencoded.fit, encoded.fit, judged.fit, ...(validated ? [validated.fit] : [])],
    heldOut: {
      unencoded: unencoded.figures,
      encoded: encoded.figures,
      judged: judged.figures,
      ...(validated && { validated: validated.figures }),
    },
  };
}

import { groupBy, unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { fitLogistic, type Labelled } from "../../common/logistic.js";
import { wordsOf } from "../../english/pattern.js";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { isOpen } from "../../learning/candidate.js";
import { sourcesFor } from "../../learning/compositions/ranked.js";
import { type RankerWeights, rankerFor } from "../../learning/fitted.js";
import { byScore, rank, scored } from "../../learning/ranking/rank.js";
import { type Weights, weigh } from "../../learning/ranking/weights.js";
import { neighbourhoodOf } from "../../learning/seeds/neighbourhood.js";
import { pooled, propose } from "../../learning/sources/pool.js";
import type { Candidate, Library, Method, Seed, Tools } from "../../learning/types.js";
import { judgeFeatures, judgePatterns, judgePrompt, shortlist } from "../../learning/validators/judge.js";
import { bySharedWords } from "../../models/likeness.js";
import { readySeed, type Stores, toolsOf } from "../../runs/job.js";
import type { RunSettings } from "../../runs/settings.js";
import type { Label } from "../entries.js";
import { measured, type OnProgress, share } from "../measure.js";
import { comparisonToFit } from "./encoder.js";

/** A labelled candidate, with the number of its seed, which decides its fold. */
export interface Example extends Labelled {
  seed: number;
  candidate: Candidate;
}

export interface HeldOut {
  /** At the score from which candidates are accepted. */
  precision: number;
  rightPerSeed: number;
}

export interface RankerFit {
  /** Which ranker the weights are for. */
  ranker: ReturnType<typeof rankerFor>;
  weights: RankerWeights;
  heldOut: Record<"unencoded" | "encoded" | "judged", HeldOut>;
  /** The judged candidates with the odds that they got while their seed was held out. */
  judged: Example[];
}

const DEFAULT_METHOD: Method = { path: "llm", strategy: "stepwise", find: "expressions" };
const FOLDS = 10;
const PENALTY = 0.2;
/** Above the goal of 0.8, since the lowest score that reaches a precision does so partly by chance. */
const WANTED_PRECISION = { V: 0.85, N: 0.84, ADJ: 0.84 };

/** The features of a seed's labelled candidates, within the pool that a run would have. */
async function describeLabelled(seed: Seed, labels: Label[], tools: Tools): Promise<Omit<Example, "seed">[]> {
  const neighbourhood = await neighbourhoodOf(seed, tools.library);
  const work = { seed, method: DEFAULT_METHOD, tools: { ...tools, ask: undefined }, given: {} };
  const labelled = labels.flatMap(({ pattern, proposed }) =>
    pattern ? [{ pattern, scores: proposed ? { model: proposed } : {} }] : [],
  );
  const proposals = [...labelled, ...(await propose(work, neighbourhood, sourcesFor(seed)))];
  const candidates = await rank(seed, neighbourhood, pooled(work, proposals), tools);
  return candidates.filter(isOpen).flatMap((candidate) => {
    const label = labels.find(
      ({ pattern = "" }) => wordsOf(pattern, seed.category) === wordsOf(candidate.pattern, seed.category),
    );
    // Whether the model proposed it is weighed with the model's other answers.
    const { odds: _odds, "proposed by the model": _proposed, ...features } = candidate.features ?? {};
    return label ? [{ candidate, features, right: label.right }] : [];
  });
}

/** Scores each example with weights that were fitted without its seed. */
function crossValidated(examples: Example[]): Example[] {
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fitLogistic(
      examples.filter(({ seed }) => seed % FOLDS !== fold),
      { penalty: PENALTY },
    ),
  );
  return examples.map((example) => {
    const { candidate, features, seed } = example;
    const odds = weigh(folds[seed % FOLDS] ?? {}, features);
    return { ...example, candidate: scored(candidate, { ...candidate.features, ...features }, odds, NO_EXPERIENCE) };
  });
}

function heldOutAt(examples: Example[], accept: number, seeds: number): HeldOut {
  const accepted = examples.filter(({ candidate }) => (candidate.score ?? 0) >= accept).map(({ right }) => right);
  return { precision: share(accepted).rate, rightPerSeed: accepted.filter(Boolean).length / seeds };
}

/**
 * The lowest score, in hundredths from one half up, at which the accepted candidates are right often enough. It is never
 * above the wanted precision, which a score that high promises by itself.
 */
function acceptanceFor(examples: Example[], wanted: number): number {
  const scores = Array.from({ length: Math.round(100 * wanted) - 50 }, (_, step) => (50 + step) / 100);
  return scores.find((accept) => heldOutAt(examples, accept, 1).precision >= wanted) ?? wanted;
}

async function judgeShortlist(seed: Seed, examples: Example[], { ask, judge }: Tools): Promise<Example[]> {
  if (!ask) throw new UserError("Fitting the ranker needs a model. Choose one other than none.");
  const asked = shortlist(examples.map(({ candidate }) => candidate).sort(byScore), judge);
  const own = examples.filter(({ candidate }) => asked.includes(candidate));
  const answers = await judgePatterns(
    seed,
    own.map(({ candidate }) => candidate.pattern),
    ask,
    judge,
  );
  return own.flatMap((example, at) => {
    const odds = answers[at];
    return odds === undefined ? [] : [{ ...example, features: judgeFeatures(example.candidate, odds) }];
  });
}

/**
 * Fits the dictionaries' weights, then the chosen model's, then the score to accept from. The model is asked about the
 * first `limit` seeds only. Cached replies cost nothing.
 */
export async function fitRanker(
  stores: Stores,
  settings: RunSettings,
  labels: Label[],
  { limit = Infinity, progress }: { limit?: number; progress?: OnProgress } = {},
): Promise<RankerFit> {
  const bySeed = [...groupBy(labels, ({ seed }) => seed)].map(([id, own], number) => ({
    seed: readySeed(stores.lexicon, id),
    own,
    number,
  }));
  const [ranker, ...otherRankers] = unique(bySeed.map(({ seed }) => rankerFor(seed.category)));
  if (!ranker || otherRankers.length > 0)
    throw new UserError("Give labels either for verbs, or for nouns and adjectives. Each have weights of their own.");
  const category = bySeed[0]?.seed.category ?? "V";
  const overSeeds = async (
    work: (item: (typeof bySeed)[number], tools: Tools) => Promise<Example[]>,
  ): Promise<Example[]> =>
    (
      await measured(
        stores,
        settings,
        bySeed,
        (item, performer) => work(item, toolsOf(performer, "fit", NO_EXPERIENCE)),
        progress,
      )
    ).results.flat();
  const described = (compare: Library["compare"]): Promise<Example[]> =>
    overSeeds(async ({ seed, own, number }, tools) => {
      const examples = await describeLabelled(seed, own, { ...tools, library: { ...tools.library, compare } });
      return examples.map((example) => ({ ...example, seed: number }));
    });
  if ((await comparisonToFit(stores.likeness)) !== "encoded")
    throw new UserError("Fitting the ranker needs the sentence encoder. Unset LEXWRIGHT_ENCODER.");
  const unencoded = await described(bySharedWords);
  const encoded = await described((queries, texts) => stores.likeness.compare(queries, texts));
  const ranked = crossValidated(encoded);

  let judge = { model: "", identity: "" };
  const judged = await overSeeds(async ({ seed, number }, tools) => {
    judge = { model: tools.judge.name, identity: await tools.judge.identity() };
    return judgeShortlist(
      seed,
      ranked.filter((example) => example.seed === number && number < limit),
      tools,
    );
  });
  if (judged.length === 0)
    throw new UserError(
      "Nothing was fitted: no labelled candidate was likely enough to ask about, or no answer could be read.",
    );
  const rescored = crossValidated(judged);
  const accept = acceptanceFor(rescored, WANTED_PRECISION[category]);
  const fit = (examples: Example[]): Weights => fitLogistic(examples, { penalty: PENALTY });
  const heldOut = (examples: Example[]): HeldOut =>
    heldOutAt(
      examples.filter(({ seed }) => seed < limit),
      accept,
      Math.min(limit, bySeed.length),
    );
  return {
    ranker,
    weights: {
      accept,
      encoded: fit(encoded),
      unencoded: fit(unencoded),
      judges: [{ ...judge, prompt: judgePrompt(category).version(), weights: fit(judged) }],
    },
    heldOut: { unencoded: heldOut(crossValidated(unencoded)), encoded: heldOut(ranked), judged: heldOut(rescored) },
    judged: rescored,
  };
}

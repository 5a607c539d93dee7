// Replays a lab's decisions under a house style, and measures what runs on other seeds then accept.
import { z } from "zod";
import { digest, groupBy, remembered, shuffled, sum } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { addLesson } from "../experience/memory.js";
import { adjustmentFrom } from "../experience/refit.js";
import { movedScore, movesOf } from "../experience/rules.js";
import { NO_OFFER, type Offer, offerOf } from "../experience/select.js";
import { decidedFrom, learnStyle, storedStyle, unmovedOdds } from "../experience/style.js";
import { type Memory, NO_STYLE, type Precedent } from "../experience/types.js";
import { isForReview } from "../learning/candidate.js";
import { learn } from "../learning/learn.js";
import type { Finding, Seed } from "../learning/types.js";
import { readySeed, type Stores, toolsFor } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import type { Label } from "./entries.js";
import { type Cost, measured, type OnProgress } from "./measure.js";

/** A house style relabels some candidates. Its reasons are given in turn, and an empty one is a verdict without any. */
export const houseStyleSchema = z.object({
  name: z.string().min(1),
  /** The verdict on its entries. */
  right: z.boolean(),
  reasons: z.array(z.string()).default([]),
  /** The patterns of each seed. */
  entries: z.record(z.string(), z.array(z.string())),
});
export type HouseStyle = z.infer<typeof houseStyleSchema>;

export const NO_HOUSE_STYLE: HouseStyle = { name: "no style", right: false, reasons: [], entries: {} };
const taughtOf = (seeds: Seed[]): number => Math.round(seeds.length / 3);
/** Given in turn for the entries that are simply wrong. None of them should teach a style. */
const ORDINARY_REASONS = ["Another meaning.", "", "Not quite the same.", "Does not work here.", "", "Not idiomatic."];

/** For a reviewer who explains. These often hold a word that a style's reason might. */
const explanationsOf = ({ mwe, gloss = "do otherwise" }: Finding): string[] => [
  "Another meaning.",
  `That is to ${gloss}.`,
  "",
  "Too weak for this sense.",
  `This is about ${gloss.split(" ").sort((a, b) => b.length - a.length)[0]}, which the seed is not.`,
  "The subject would be different.",
  "",
  `"${mwe}" suggests something else to me.`,
  "Only in special contexts.",
  "Cannot replace it in the example.",
  "Wrong preposition.",
  "We would need a new concept for it.",
];

/** Counts of accepted entries, summed over the draws. */
export interface Tally {
  accepted: number;
  /** Right under the style. */
  right: number;
  /** Those that the style relabels. */
  styled: number;
  /** Of the entries that a run without experience accepts: those that the style relabels, and the others that are right. */
  styledKept: number;
  othersKept: number;
}

export interface StyleResult {
  name: string;
  welcomes: boolean;
  without: Tally;
  refitAlone: Tally;
  /** Lessons, precedents and the refit. */
  experience: Tally;
  /** With no decisions, and the style's name as a typed rule. */
  typed: Tally;
  /** Each draw's. */
  lessons: string[][];
}

export interface ExperienceResult extends Cost {
  taughtSeeds: number;
  testedSeeds: number;
  decisions: number;
  draws: number;
  styles: StyleResult[];
}

export interface ExperienceOptions {
  limit: number;
  decisions: number;
  draws: number;
  /** False replays the verdicts alone. */
  reasons: boolean;
  /** Whether most wrong entries get a reason of their own too. */
  explained?: boolean;
  progress?: OnProgress;
}

const keyOf = ({ seed, pattern }: Pick<Finding, "seed" | "pattern">): string => `${seed} ${pattern}`;

/** A reviewer who follows the labels, except where the style says otherwise. An unlabelled entry is wrong. */
function reviewerFor(style: HouseStyle, labels: Label[]) {
  const labelled = new Map(
    labels.map(({ seed, pattern = "", right }) => [keyOf({ seed: seed.toUpperCase(), pattern }), right]),
  );
  const isStyled = ({ seed, pattern }: Finding): boolean => !!style.entries[seed]?.includes(pattern);
  const isRight = (finding: Finding): boolean => (isStyled(finding) ? style.right : !!labelled.get(keyOf(finding)));
  const tally = (accepted: Finding[], before: Finding[]): Tally => {
    const keys = new Set(before.map(keyOf));
    const kept = accepted.filter((one) => keys.has(keyOf(one)));
    return {
      accepted: accepted.length,
      right: accepted.filter(isRight).length,
      styled: accepted.filter(isStyled).length,
      styledKept: kept.filter(isStyled).length,
      othersKept: kept.filter((one) => !isStyled(one) && isRight(one)).length,
    };
  };
  return { isStyled, isRight, tally, isLabelled: (one: Finding) => isStyled(one) || labelled.has(keyOf(one)) };
}

function total(tallies: Tally[]): Tally {
  const of = (field: keyof Tally): number => sum(tallies.map((tally) => tally[field]));
  return {
    accepted: of("accepted"),
    right: of("right"),
    styled: of("styled"),
    styledKept: of("styledKept"),
    othersKept: of("othersKept"),
  };
}

type Reviewed = { finding: Finding; right: boolean; reason: string };

/** What some reviewed findings teach, with everything and with the refit alone. */
function offersFrom(reviewed: Reviewed[], seeds: Seed[]) {
  const seedOf = ({ seed }: Finding): Seed => seeds.find(({ id }) => id === seed) as Seed;
  const decided = reviewed.flatMap(({ finding, right, reason }, id) => {
    const found = { ...finding, id, category: seedOf(finding).category, path: "", features: finding.features ?? {} };
    return decidedFrom({ found, approved: right, reason });
  });
  const precedents = reviewed.map(({ finding, right, reason }): Precedent => {
    const { word: verb, definition } = seedOf(finding);
    return { seed: { verb, definition, sentences: [] }, mwe: finding.mwe, same: right, reason };
  });
  const adjustments = [...groupBy(decided, ({ category }) => category)]
    .map(([category, own]) => [category, adjustmentFrom(own)] as const)
    .filter(([, weights]) => Object.keys(weights).length > 0);
  return {
    experience: { ...offerOf({ tasks: [] }, learnStyle(decided, [])), precedents },
    refitAlone: adjustments.length
      ? { ...NO_OFFER, style: { ...NO_STYLE, adjustments: Object.fromEntries(adjustments) } }
      : NO_OFFER,
  };
}

function offerOfRule(text: string): Offer {
  const memory: Memory = { version: 1, tasks: [] };
  addLesson(memory, text);
  return offerOf(memory, storedStyle(memory));
}

const isShown = (finding: Finding): boolean => isForReview(finding) || finding.status === "worth-a-look";

/** What runs on some seeds accept, given an offer. */
type Rerun = (seeds: Seed[], offer: Offer) => Promise<Finding[]>;

/**
 * Without a model, experience only moves scores. So the candidates of the run without it are scored again, and held to
 * that run's lowest accepted score and its most entries for a seed.
 */
export function rescoring(plain: Finding[]): Rerun {
  const bySeed = groupBy(plain.filter(isShown), ({ seed }) => seed);
  const least = Math.min(...plain.filter(isForReview).map(({ score }) => score ?? 1));
  const most = Math.max(...[...bySeed.values()].map((own) => own.filter(isForReview).length));
  return async (seeds, { style = NO_STYLE }) =>
    seeds.flatMap(({ id, category }) =>
      (bySeed.get(id) ?? [])
        .map((finding) => {
          const found = { ...finding, category, features: finding.features ?? {} };
          return { ...finding, score: movedScore(unmovedOdds(found) ?? 0, movesOf(style, found)) };
        })
        .filter(({ score }) => score >= least)
        .sort((a, b) => b.score - a.score)
        .slice(0, most),
    );
}

/** Teaches a style on a third of the seeds and counts on the others, for each draw. `plain` is the run without experience. */
export async function replayStyle(
  style: HouseStyle,
  labels: Label[],
  { seeds, plain, rerun }: { seeds: Seed[]; plain: Finding[]; rerun: Rerun },
  { decisions, draws, reasons, explained }: ExperienceOptions,
): Promise<StyleResult> {
  const { isStyled, isRight, isLabelled, tally } = reviewerFor(style, labels);
  const review = (finding: Finding, at: number, all: Finding[]): Reviewed => {
    const right = isRight(finding);
    const ifWrong = explained ? explanationsOf(finding) : ORDINARY_REASONS;
    const ifOrdinary = right ? [] : ifWrong;
    const given = isStyled(finding) ? style.reasons : ifOrdinary;
    const turn = all.slice(0, at).filter((one) => isStyled(one) === isStyled(finding) && isRight(one) === right).length;
    return { finding, right, reason: (reasons && given[turn % given.length]) || "" };
  };
  const trials = [];
  for (let draw = 0; draw < draws; draw++) {
    const tested = shuffled(seeds, draw).slice(taughtOf(seeds));
    const testedIds = new Set(tested.map(({ id }) => id));
    const queue = plain.filter((one) => !testedIds.has(one.seed) && isLabelled(one) && isShown(one));
    const offers = offersFrom(shuffled(queue, draw).slice(0, decisions).map(review), seeds);
    const before = plain.filter((one) => testedIds.has(one.seed) && isForReview(one));
    const tallyWith = async (offer: Offer): Promise<Tally> => tally(await rerun(tested, offer), before);
    trials.push({
      without: tally(before, before),
      refitAlone: await tallyWith(offers.refitAlone),
      experience: await tallyWith(offers.experience),
      typed: await tallyWith(style === NO_HOUSE_STYLE ? NO_OFFER : offerOfRule(style.name)),
      lessons: offers.experience.style?.rulings.map(({ text }) => text) ?? [],
    });
  }
  return {
    name: style.name,
    welcomes: style.right,
    without: total(trials.map(({ without }) => without)),
    refitAlone: total(trials.map(({ refitAlone }) => refitAlone)),
    experience: total(trials.map(({ experience }) => experience)),
    typed: total(trials.map(({ typed }) => typed)),
    lessons: trials.map(({ lessons }) => lessons),
  };
}

/** The workspace's own decisions and lessons play no part, and nothing is saved but the model's replies. */
export async function evaluateExperience(
  stores: Stores,
  settings: RunSettings,
  labels: Label[],
  houseStyles: HouseStyle[],
  options: ExperienceOptions,
): Promise<ExperienceResult> {
  const { limit, decisions, draws, progress = () => {} } = options;
  const ids = [...groupBy(labels, ({ seed }) => seed.toUpperCase()).keys()].slice(0, limit);
  const seeds = ids.map((id) => readySeed(stores.lexicon, id));
  if (taughtOf(seeds) === 0 || draws === 0) throw new UserError("It takes at least two labelled seeds, and one draw.");
  const costs: Cost[] = [];
  // Draws often teach the same. Only the run without experience is reviewed, so the others keep just what they accept.
  const learned = new Map<string, Promise<Finding[]>>();
  const run = async (some: Seed[], offer: Offer): Promise<Finding[]> => {
    const offered = digest(offer);
    const { results, cost } = await measured(stores, settings, some, (seed, performer) =>
      remembered(learned, `${seed.id} ${offered}`, async () => {
        const tools = await toolsFor(performer, `eval ${seed.id}`, offer, seed);
        const { candidates } = await learn(seed, settings, tools);
        return offer === NO_OFFER ? candidates : candidates.filter(isForReview);
      }),
    );
    costs.push(cost);
    return results.flat();
  };
  const plain = await run(seeds, NO_OFFER);
  const withModel: Rerun = async (some, offer) => (await run(some, offer)).filter(isForReview);
  const rerun = stores.models(settings) ? withModel : rescoring(plain);

  const styles: StyleResult[] = [];
  for (const style of [...houseStyles, NO_HOUSE_STYLE]) {
    styles.push(await replayStyle(style, labels, { seeds, plain, rerun }, options));
    progress(styles.length, houseStyles.length + 1);
  }
  const spent = (field: "calls" | "cached" | "inputTokens" | "outputTokens" | "seconds"): number =>
    sum(costs.map((cost) => cost[field]));
  return {
    taughtSeeds: taughtOf(seeds),
    testedSeeds: seeds.length - taughtOf(seeds),
    decisions,
    draws,
    styles,
    model: costs[0]?.model ?? "none",
    notices: costs[0]?.notices ?? [],
    ...{ calls: spent("calls"), cached: spent("cached"), seconds: spent("seconds") },
    ...{ inputTokens: spent("inputTokens"), outputTokens: spent("outputTokens") },
  };
}

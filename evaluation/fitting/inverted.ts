// Fits the weights of inverted learning, on hidden words that no figure is reported on, and saves them in the workspace.
import { groupBy } from "../../common/collections.js";
import type { Known } from "../../learning/inverted/inquiry.js";
import {
  type Goal,
  knownOf,
  rankMeanings,
  rejudged,
  SHORTLIST,
  scorersFor,
  type Weighed,
} from "../../learning/inverted/rank.js";
import { chooseAddition, rankAdditions } from "../../learning/narrower/meanings.js";
import type { Seed, Tools } from "../../learning/types.js";
import { parseSense } from "../../lexicon/sense.js";
import { type Fit, type Scorer, type Weights, weightsFor, wordingOf } from "../../models/scorer.js";
import { fitsOf, saveFits } from "../../runs/fits.js";
import type { Stores } from "../../runs/job.js";
import type { RunSettings } from "../../runs/settings.js";
import {
  type Case,
  casesOf,
  complexVerbs,
  type Hidden,
  meaningOfSense,
  narrowerMeaning,
  REPORTED,
} from "../hidden/cases.js";
import { toolsHiding } from "../hidden/hiding.js";
import { measured, share } from "../measure.js";
import { type Basis, basisOf, comparisonToFit, type Example, FOLDS, fitScorer } from "./fit.js";

export interface Fitting {
  stores: Stores;
  settings: RunSettings;
  goal: Goal;
  count: number;
}

type Choices = (known: Known, hidden: Case, tools: Tools) => Promise<(Weighed & { right: boolean })[]>;

const HIDDEN: Record<Goal, Hidden> = {
  verb: "verbs",
  noun: "nouns",
  adjective: "adjectives",
  parent: "concepts",
  "wider verb": "narrower",
  addition: "narrower",
};

function tuningCases({ stores: { lexicon }, goal, count }: Fitting): Case[] {
  const all = casesOf(lexicon, HIDDEN[goal]);
  const reported = all.splice(0, REPORTED[HIDDEN[goal]]).map(({ word }) => word);
  const more = goal === "verb" ? complexVerbs(lexicon) : [];
  return [...all, ...more].filter(({ word }) => !reported.includes(word)).slice(0, count);
}

/** `assumed` fits come before the workspace's own. */
export async function hiddenExamples(fitting: Fitting, choicesFor: Choices, assumed: Fit[] = []): Promise<Example[]> {
  const { stores, settings } = fitting;
  const fits = [...assumed, ...(await fitsOf(stores.fits))];
  const { results } = await measured(stores, settings, tuningCases(fitting), async (hidden, performer, group) => {
    const tools = await toolsHiding(hidden, {
      ...performer,
      library: { ...performer.library, fits: async () => fits },
    });
    const choices = await choicesFor(await knownOf(hidden, tools), hidden, tools);
    return choices.map(({ features, right }) => ({ features, right, group }));
  });
  return results.flat();
}

function isRight({ goal }: Fitting, { answers, concept }: Case, seed: Seed): boolean {
  if (goal === "parent") return answers.includes(seed.concept);
  const meaning = meaningOfSense(parseSense(seed.sense));
  return goal === "wider verb" ? meaning === concept : answers.includes(meaning);
}

/** The choices for a word before the model's verdicts, or after them. An addition is sought under the right concept. */
function choicesOf(fitting: Fitting, withVerdicts: boolean): Choices {
  const { goal } = fitting;
  return async (known, hidden, tools) => {
    const ranked = await rankMeanings(known, goal === "addition" ? "wider verb" : goal, tools);
    if (goal !== "addition") {
      const leads = withVerdicts ? await rejudged(known, ranked.slice(0, SHORTLIST), goal, tools) : ranked;
      return leads.map((lead) => ({ ...lead, right: isRight(fitting, hidden, lead.seed) }));
    }
    const lead = ranked.find(({ seed }) => isRight({ ...fitting, goal: "wider verb" }, hidden, seed));
    const options = lead ? await (withVerdicts ? chooseAddition : rankAdditions)(known, lead.seed, tools) : [];
    return options.map(({ addition: { property, filler }, ...option }) => ({
      ...option,
      right: hidden.answers.includes(narrowerMeaning(hidden.concept, property, filler)),
    }));
  };
}

interface Stage {
  scorer: Scorer;
  basis: Basis;
  start: Weights;
  isUsed(feature: string): boolean;
}

/** Saves a fit, and tells how often a right choice comes first and among the first three for words that were held out. */
async function fitAndSave(fitting: Fitting, { scorer, basis, start, isUsed }: Stage, all: Example[]): Promise<string> {
  const examples = all.map((example) => ({
    ...example,
    features: Object.fromEntries(Object.entries(example.features).filter(([name]) => isUsed(name))),
  }));
  const { fit, heldOut } = fitScorer(scorer, basis, examples, { start, penalty: Object.keys(start).length ? 1 : 0.3 });
  await saveFits(fitting.stores.fits, [fit]);
  const byWord = groupBy(
    heldOut.sort((a, b) => b.odds - a.odds),
    ({ group }) => group,
  );
  const words = tuningCases(fitting).map((_, group) => byWord.get(group) ?? []);
  const within = (places: number): string =>
    share(words.map((own) => own.slice(0, places).some(({ right }) => right))).rate.toFixed(2);
  return `${words.length} words: ${within(1)} first, ${within(3)} among three, ${within(Infinity)} at all`;
}

/** Narrower verbs are few, so their concept starts from the weights of any verb's. */
export async function fitDictionaries(fitting: Fitting): Promise<string> {
  const { stores, goal } = fitting;
  const basis = await comparisonToFit(stores.likeness);
  const start = goal === "wider verb" ? weightsFor(scorersFor("verb").listed, basis, await fitsOf(stores.fits)) : {};
  const isUsed = (name: string): boolean => name !== "dictionaries: odds" && !name.startsWith("model:");
  const examples = await hiddenExamples(fitting, choicesOf(fitting, false));
  return fitAndSave(fitting, { scorer: scorersFor(goal).listed, basis: { basis }, start, isUsed }, examples);
}

/** Each word is taken once more, as if no dictionary had it and no definition used it. */
function alsoUnlisted(choicesFor: Choices): Choices {
  return async (known, hidden, tools) => {
    const seedsDefinedBy: Tools["library"]["seedsDefinedBy"] = async (words, category) =>
      (await tools.library.seedsDefinedBy(words, category)).map((seeds, at) => (words[at] === known.word ? [] : seeds));
    const library = { ...tools.library, seedsDefinedBy };
    return known.senses.length ? choicesFor({ ...known, senses: [] }, hidden, { ...tools, library }) : [];
  };
}

async function fitParaphrases(fitting: Fitting, basis: Basis): Promise<string> {
  const listed = await hiddenExamples(fitting, choicesOf(fitting, false));
  const unlisted = await hiddenExamples(fitting, alsoUnlisted(choicesOf(fitting, false)));
  // Numbered past the listed words, these are fitted on and left out of the figure.
  const examples = [
    ...listed,
    ...unlisted.map((example) => ({ ...example, group: example.group + FOLDS * listed.length })),
  ];
  const isUsed = (name: string): boolean => /^(bias$|dictionaries: odds$|model:)/.test(name);
  const start = { "dictionaries: odds": 1, "model: paraphrase": 1 };
  const scorer = scorersFor(fitting.goal).paraphrased;
  return `with paraphrases, ${await fitAndSave(fitting, { scorer, basis, start, isUsed }, examples)}`;
}

async function fitVerdicts(fitting: Fitting, basis: Basis): Promise<string> {
  const scorer = scorersFor(fitting.goal).judged;
  const start = { bias: 0, "earlier odds": 1, "judge: odds": 0 };
  const assumed = { scorer: scorer.name, ...basis, wording: wordingOf(scorer), weights: start };
  const examples = await hiddenExamples(fitting, choicesOf(fitting, true), [assumed]);
  return `with verdicts, ${await fitAndSave(fitting, { scorer, basis, start, isUsed: (name) => name in start }, examples)}`;
}

/** What the chosen model's paraphrases add and, if it is to be asked for them, its verdicts. */
export async function fitModel(fitting: Fitting, verdicts: boolean): Promise<string> {
  const { stores, settings, goal } = fitting;
  await comparisonToFit(stores.likeness);
  const { results } = await measured(stores, settings, tuningCases(fitting).slice(0, 1), toolsHiding);
  const judge = results[0]?.judge;
  if (!judge) return "no words to fit on";
  const basis = await basisOf(judge);
  const figures = goal === "addition" ? [] : [await fitParaphrases(fitting, basis)];
  // The other goals' verdicts come last, when meanings of every kind are compared. `fitGaps` fits those.
  if (verdicts && HIDDEN[goal] === "narrower") figures.push(await fitVerdicts(fitting, basis));
  return figures.join("; ");
}

// Fits the weights of inverted learning, on hidden words that no figure is reported on, and saves them in the workspace.
import { groupBy } from "../../common/collections.js";
import { fitLogistic, type Labelled } from "../../common/logistic.js";
import type { Goal, GoalWeights, InvertedWeights } from "../../learning/fitted.js";
import type { Known } from "../../learning/inverted/pointers.js";
import { questionsVersion } from "../../learning/inverted/questions.js";
import { knownOf, rankMeanings, rejudged, SHORTLIST, type Weighed } from "../../learning/inverted/rank.js";
import { UNFITTED } from "../../learning/inverted/weights.js";
import { chooseAddition, rankAdditions } from "../../learning/narrower/rank.js";
import { type Weights, weigh } from "../../learning/ranking/weights.js";
import type { Seed, Tools } from "../../learning/types.js";
import { parseSense } from "../../lexicon/sense.js";
import { saveFit } from "../../runs/fits.js";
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
import { comparisonToFit } from "./encoder.js";

export interface Fitting {
  stores: Stores;
  settings: RunSettings;
  goal: Goal;
  /** Changed in place, since each stage is fitted on top of the one before. */
  weights: InvertedWeights;
  count: number;
}

/** `word` is the number of the hidden word, which decides its fold. */
type Example = Labelled & { word: number };
type Choices = (known: Known, hidden: Case, tools: Tools) => Promise<(Weighed & { right: boolean })[]>;

const HIDDEN: Record<Goal, Hidden> = {
  verb: "verbs",
  noun: "nouns",
  adjective: "adjectives",
  parent: "concepts",
  "wider verb": "narrower",
  addition: "narrower",
};
const FOLDS = 5;

function tuningCases({ stores: { lexicon }, goal, count }: Fitting): Case[] {
  const all = casesOf(lexicon, HIDDEN[goal]);
  const reported = all.splice(0, REPORTED[HIDDEN[goal]]).map(({ word }) => word);
  const more = goal === "verb" ? complexVerbs(lexicon) : [];
  return [...all, ...more].filter(({ word }) => !reported.includes(word)).slice(0, count);
}

async function examplesFrom(fitting: Fitting, choicesFor: Choices): Promise<Example[]> {
  const { stores, settings } = fitting;
  const { results } = await measured(stores, settings, tuningCases(fitting), async (hidden, performer, word) => {
    const tools = await toolsHiding(hidden, performer);
    const choices = await choicesFor(await knownOf(hidden, tools), hidden, tools);
    return choices.map(({ features, right }) => ({ features, right, word }));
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
  const { goal, weights } = fitting;
  return async (known, hidden, tools) => {
    const ranked = await rankMeanings(known, goal === "addition" ? "wider verb" : goal, tools, weights);
    if (goal !== "addition") {
      const leads = withVerdicts ? await rejudged(known, ranked.slice(0, SHORTLIST), goal, tools, weights) : ranked;
      return leads.map((lead) => ({ ...lead, right: isRight(fitting, hidden, lead.seed) }));
    }
    const lead = ranked.find(({ seed }) => isRight({ ...fitting, goal: "wider verb" }, hidden, seed));
    const options = lead ? await (withVerdicts ? chooseAddition : rankAdditions)(known, lead.seed, tools, weights) : [];
    return options.map(({ addition: { property, filler }, ...option }) => ({
      ...option,
      right: hidden.answers.includes(narrowerMeaning(hidden.concept, property, filler)),
    }));
  };
}

/** Where examples are few, the weights stay near those of `start`. */
function fitFrom(start: Weights, examples: Example[], penalty: number): Weights {
  const change = fitLogistic(
    examples.map((example) => ({ ...example, offset: weigh(start, example.features) })),
    { penalty },
  );
  const names = Object.keys({ ...start, ...change }).sort();
  return Object.fromEntries(names.map((name) => [name, Number(((start[name] ?? 0) + (change[name] ?? 0)).toFixed(3))]));
}

/** The weights, and how often a right choice comes first and among the first three for words that were held out. */
function fitted(fitting: Fitting, start: Weights, all: Example[], isUsed: (name: string) => boolean) {
  const examples = all.map((example) => ({
    ...example,
    features: Object.fromEntries(Object.entries(example.features).filter(([name]) => isUsed(name))),
  }));
  const penalty = Object.keys(start).length ? 1 : 0.3;
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fitFrom(
      start,
      examples.filter(({ word }) => word % FOLDS !== fold),
      penalty,
    ),
  );
  const odds = ({ word, features }: Example): number => weigh(folds[word % FOLDS] ?? {}, features);
  const byWord = groupBy(
    examples.toSorted((a, b) => odds(b) - odds(a)),
    ({ word }) => word,
  );
  const words = tuningCases(fitting).map((_, word) => byWord.get(word) ?? []);
  const within = (places: number): string =>
    share(words.map((own) => own.slice(0, places).some(({ right }) => right))).rate.toFixed(2);
  const heldOut = `${words.length} words: ${within(1)} first, ${within(3)} among three, ${within(Infinity)} at all`;
  return { weights: fitFrom(start, examples, penalty), heldOut };
}

/** Narrower verbs are few, so their concept starts from the weights of any verb's. */
export async function fitDictionaries(fitting: Fitting): Promise<string> {
  const { stores, goal, weights } = fitting;
  const kind = await comparisonToFit(stores.likeness);
  const examples = await examplesFrom(fitting, choicesOf(fitting, false));
  const start = goal === "wider verb" ? weights.verb[kind] : {};
  const fit = fitted(fitting, start, examples, (name) => name !== "dictionaries: odds" && !name.startsWith("model:"));
  weights[goal][kind] = fit.weights;
  await saveFit(stores.fits, { inverted: { [goal]: { [kind]: fit.weights } } });
  return fit.heldOut;
}

/** Each word is taken once more, as if no dictionary had it and no definition used it. */
function alsoUnlisted(choicesFor: Choices): Choices {
  return async (known, hidden, tools) => {
    const seedsDefinedBy: Tools["library"]["seedsDefinedBy"] = async (words, category) =>
      (await tools.library.seedsDefinedBy(words, category)).map((seeds, at) => (words[at] === known.word ? [] : seeds));
    const library = { ...tools.library, seedsDefinedBy };
    return known.readings.length ? choicesFor({ ...known, readings: [] }, hidden, { ...tools, library }) : [];
  };
}

async function fitParaphrases(fitting: Fitting, own: GoalWeights["models"][number]): Promise<string> {
  const listed = await examplesFrom(fitting, choicesOf(fitting, false));
  const unlisted = await examplesFrom(fitting, alsoUnlisted(choicesOf(fitting, false)));
  // Numbered past the listed words, these are fitted on and left out of the figure.
  const examples = [
    ...listed,
    ...unlisted.map((example) => ({ ...example, word: example.word + FOLDS * listed.length })),
  ];
  const isUsed = (name: string): boolean => /^(bias$|dictionaries: odds$|model:)/.test(name);
  const fit = fitted(fitting, { "dictionaries: odds": 1, "model: paraphrase": 1 }, examples, isUsed);
  own.paraphrased = fit.weights;
  return `with paraphrases, ${fit.heldOut}`;
}

async function fitVerdicts(fitting: Fitting, own: GoalWeights["models"][number]): Promise<string> {
  const start = { bias: 0, "earlier odds": 1, "judge: odds": 0 };
  own.judged = start;
  const fit = fitted(fitting, start, await examplesFrom(fitting, choicesOf(fitting, true)), (name) => name in start);
  own.judged = fit.weights;
  return `with verdicts, ${fit.heldOut}`;
}

/** What the chosen model's paraphrases add and, if it is to be asked for them, its verdicts. */
export async function fitModel(fitting: Fitting, verdicts: boolean): Promise<string> {
  const { stores, settings, goal, weights } = fitting;
  await comparisonToFit(stores.likeness);
  const { results } = await measured(stores, settings, tuningCases(fitting).slice(0, 1), toolsHiding);
  const judge = results[0]?.judge;
  if (!judge) return "no words to fit on";
  const identity = await judge.identity();
  const own = { model: judge.name, identity, prompt: questionsVersion(), paraphrased: UNFITTED.paraphrased };
  weights[goal].models = [own, ...weights[goal].models.filter((other) => other.identity !== identity)];
  const figures = goal === "addition" ? [] : [await fitParaphrases(fitting, own)];
  if (verdicts) figures.push(await fitVerdicts(fitting, own));
  await saveFit(stores.fits, { inverted: { [goal]: { models: [own] } } });
  return figures.join("; ");
}

// Fits data/inverted.json on a workspace that holds the lab's lexicon. docs/unknown-words.md says how to run it.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { fitLogistic, type Labelled } from "../common/logistic.js";
import { complexVerbs, type HiddenVerb, plainVerbs, toolsHiding } from "../evaluation/hidden-verbs.js";
import { measured } from "../evaluation/measure.js";
import { meaningOf } from "../learning/inverted/leads.js";
import { questionsVersion } from "../learning/inverted/questions.js";
import { type Ranked, rankMeanings, rejudged, SHORTLIST } from "../learning/inverted/rank.js";
import { INVERTED_PATH, type InvertedWeights, shippedInvertedWeights, UNFITTED } from "../learning/inverted/weights.js";
import { type Weights, weigh } from "../learning/ranking/weights.js";
import type { Tools } from "../learning/types.js";
import { Workspace } from "../workspace.js";

/** `eval inverted` reports on this many verbs, and nothing is fitted on them. */
const REPORTED = 100;

const { values: options } = parseArgs({
  options: {
    workspace: { type: "string" },
    model: { type: "string", default: "none" },
    count: { type: "string" },
    verdicts: { type: "boolean" },
  },
});
const workspace = new Workspace(options.workspace);
const settings = workspace.environment.runSettings({ model: options.model });
const weights = shippedInvertedWeights();

function tuningVerbs(): HiddenVerb[] {
  const plain = plainVerbs(workspace.lexicon);
  const reported = plain.slice(0, REPORTED).map(({ word }) => word);
  const complex = complexVerbs(workspace.lexicon).filter(({ word }) => !reported.includes(word));
  return [...plain.slice(REPORTED), ...complex].slice(0, Number(options.count) || undefined);
}

async function examplesFrom(leadsFor: (verb: HiddenVerb, tools: Tools) => Promise<Ranked[]>): Promise<Labelled[]> {
  const { results } = await measured(workspace, settings, tuningVerbs(), async (verb, performer) => {
    const leads = await leadsFor(verb, await toolsHiding(verb.word, performer));
    return leads.map(({ seed, features }) => ({ features, right: meaningOf(seed) === verb.meaning }));
  });
  return results.flat();
}

/** Fits the weights that `start` names. Where examples are few, they stay near its values. */
function fitFrom(start: Weights, examples: Labelled[]): Weights {
  const names = Object.keys(start);
  const narrowed = examples.map(({ features, right }) => ({
    features: Object.fromEntries(names.map((name) => [name, features[name] ?? 0])),
    offset: weigh(start, features),
    right,
  }));
  const change = fitLogistic(narrowed, { penalty: 1 });
  return Object.fromEntries(names.map((name) => [name, Number(((start[name] ?? 0) + (change[name] ?? 0)).toFixed(3))]));
}

async function fitDictionaries(): Promise<void> {
  const examples = await examplesFrom((verb, tools) => rankMeanings(verb, tools, weights));
  const isOwn = ([name]: [string, number]): boolean => name !== "dictionaries: odds" && !name.startsWith("model:");
  const own = examples.map(({ features, right }) => ({
    features: Object.fromEntries(Object.entries(features).filter(isOwn)),
    right,
  }));
  const { encoded } = await workspace.likeness.compare([], []);
  weights[encoded ? "encoded" : "unencoded"] = fitLogistic(own, { penalty: 0.3 });
}

/** The leads that a verb would have if no dictionary listed it and no definition used it. */
function asUnlisted(verb: HiddenVerb, { library, ...tools }: Tools): Promise<Ranked[]> {
  const seedsDefinedBy = async (verbs: string[]) =>
    (await library.seedsDefinedBy(verbs)).map((seeds, at) => (verbs[at] === verb.word ? [] : seeds));
  return rankMeanings(verb, { ...tools, library: { ...library, seedsDefinedBy } }, weights, async () => []);
}

async function fitModel(): Promise<void> {
  const { results } = await measured(workspace, settings, [""], (word, performer) => toolsHiding(word, performer));
  const judge = results[0]?.judge;
  if (!judge) return;
  const identity = await judge.identity();
  const fitted: InvertedWeights["models"][number] = {
    model: judge.name,
    identity,
    prompt: questionsVersion(),
    paraphrased: UNFITTED.paraphrased,
  };
  weights.models = [fitted, ...weights.models.filter((other) => other.identity !== identity)];

  const paraphrased = await examplesFrom(async (verb, tools) => [
    ...(await rankMeanings(verb, tools, weights)),
    ...(await asUnlisted(verb, tools)),
  ]);
  const others = ["bias", "model: names the concept", "model: unlisted word", "model: paraphrase of an unlisted word"];
  const start = { ...Object.fromEntries(others.map((name) => [name, 0])), ...UNFITTED.paraphrased };
  fitted.paraphrased = fitFrom(start, paraphrased);
  if (!options.verdicts) return;

  fitted.judged = { bias: 0, "earlier odds": 1, "judge: odds": 0 };
  const judged = await examplesFrom(async (verb, { ask, ...tools }) => {
    const shortlist = (await rankMeanings(verb, { ask, ...tools }, weights)).slice(0, SHORTLIST);
    return ask ? rejudged(verb, shortlist, { ask, judge }, weights) : [];
  });
  fitted.judged = fitFrom(fitted.judged, judged);
}

await (settings.model === "none" ? fitDictionaries() : fitModel());
writeFileSync(INVERTED_PATH, `${JSON.stringify(weights, null, 2)}\n`);
console.log(`Fitted on ${tuningVerbs().length} verbs, and wrote ${INVERTED_PATH}.`);
await workspace.close();

import { showsObject } from "../../corpus/objects.js";
import { queryOf } from "../../corpus/query.js";
import type { Goal, GoalWeights, InvertedWeights } from "../fitted.js";
import { weigh } from "../ranking/weights.js";
import type { Features, Tools } from "../types.js";
import { describeLeads } from "./features.js";
import { type Lead, meaningLeads, parentLeads, widerLeads } from "./leads.js";
import { type Known, pointersOf } from "./pointers.js";
import { judgeMeanings, paraphrasesOf } from "./questions.js";
import { type Inquiry, readingsOf } from "./readings.js";
import { modelWeights } from "./weights.js";

export interface Weighed {
  features: Features;
  /** The log-odds that it is right. Undefined where the model's answer could not be read. */
  odds?: number;
}

export type Ranked = Lead & Weighed;

/** How many meanings are reported, and put to the model. */
export const SHORTLIST = 6;

/** Beyond this, surer is no likelier to be right. */
const SUREST = 6;

const LEADS: Partial<Record<Goal, typeof meaningLeads>> = { parent: parentLeads, "wider verb": widerLeads };

export const byOdds = (a: Weighed, b: Weighed): number => (b.odds ?? -1e6) - (a.odds ?? -1e6);

/** What the sentence, the dictionaries and the model say of a word. */
export async function knownOf(inquiry: Inquiry, { ask, judge, library }: Tools): Promise<Known> {
  const { word, sentence, category = "V" } = inquiry;
  const hasObject = category === "V" && showsObject(sentence, queryOf(word).decide(sentence)?.spans ?? []);
  const readings = await readingsOf(inquiry, hasObject, library);
  const paraphrases = ask ? await paraphrasesOf(inquiry, ask, judge) : [];
  return { word, sentence, category, hasObject, readings, paraphrases };
}

/** Where no dictionary has the word, their silence is no evidence, and the paraphrases count for more. */
const unlisted = ({ features }: Lead): Features => ({
  "model: unlisted word": 1,
  "model: paraphrase of an unlisted word": features["model: paraphrase"] ?? 0,
});

/** The meanings that the word may have or be a kind of, the likeliest first by the dictionaries and the paraphrases. */
export async function rankMeanings(known: Known, goal: Goal, tools: Tools, all: InvertedWeights): Promise<Ranked[]> {
  const { ask, judge, library } = tools;
  const weights = all[goal];
  const pointers = await pointersOf(known, library);
  const leads = await (LEADS[goal] ?? meaningLeads)(known, pointers, library);
  const { described, encoded } = await describeLeads(known, leads, library);
  const withModel = ask && (await modelWeights(weights, judge)).paraphrased;
  const ranked = described.map((lead) => {
    const odds = weigh(encoded ? weights.encoded : weights.unencoded, lead.features);
    const features = { ...lead.features, "dictionaries: odds": odds, ...(!known.readings.length && unlisted(lead)) };
    return { ...lead, features, odds: withModel ? weigh(withModel, features) : odds };
  });
  return ranked.sort(byOdds);
}

/** Weighs some choices again with a model's answers, if there is a model that is trusted with verdicts. */
export async function withVerdicts<Choice extends Weighed>(
  choices: Choice[],
  { ask, judge }: Tools,
  weights: GoalWeights,
  answersFrom: (ask: NonNullable<Tools["ask"]>) => Promise<(number | undefined)[]>,
): Promise<Choice[]> {
  const judged = ask && (await modelWeights(weights, judge)).judged;
  if (!judged) return choices;
  const answers = await answersFrom(ask);
  const weighed = choices.map((choice, at) => {
    const answer = answers[at];
    if (answer === undefined) return { ...choice, odds: undefined };
    const bounded = Math.max(-SUREST, Math.min(SUREST, answer));
    const features = { ...choice.features, "earlier odds": choice.odds ?? 0, "judge: odds": bounded };
    return { ...choice, features, odds: weigh(judged, features) };
  });
  return weighed.sort(byOdds);
}

/** Asks the model about some meanings, and weighs them again with its answers. */
export function rejudged(
  known: Known,
  leads: Ranked[],
  goal: Goal,
  tools: Tools,
  all: InvertedWeights,
): Promise<Ranked[]> {
  const seeds = leads.map(({ seed }) => seed);
  return withVerdicts(leads, tools, all[goal], (ask) => judgeMeanings(known, seeds, ask, tools.judge));
}

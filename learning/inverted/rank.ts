import { showsObject } from "../../corpus/objects.js";
import { queryOf } from "../../corpus/query.js";
import type { Ask } from "../../models/read.js";
import { weigh } from "../ranking/weights.js";
import type { Features, Judge, Tools } from "../types.js";
import { describeLeads } from "./features.js";
import { type Lead, leadsOf } from "./leads.js";
import { judgeMeanings, paraphrasesOf } from "./questions.js";
import { type Inquiry, readingsOf } from "./readings.js";
import { type InvertedWeights, modelWeights } from "./weights.js";

export interface Ranked extends Lead {
  /** The log-odds that the word has this meaning. Undefined where the model's answer could not be read. */
  odds?: number;
}

/** How many meanings are reported, and put to the model. */
export const SHORTLIST = 6;

/** Beyond this, surer is no likelier to be right. */
const SUREST = 6;

export const byOdds = (a: Ranked, b: Ranked): number => (b.odds ?? -1e6) - (a.odds ?? -1e6);

/** Where no dictionary has the word, their silence is no evidence, and the paraphrases count for more. */
const unlisted = ({ features }: Lead): Features => ({
  "model: unlisted word": 1,
  "model: paraphrase of an unlisted word": features["model: paraphrase"] ?? 0,
});

/** The meanings that the word may have, the likeliest first by the dictionaries and the model's paraphrases. */
export async function rankMeanings(
  inquiry: Inquiry,
  tools: Tools,
  weights: InvertedWeights,
  lookUp = readingsOf,
): Promise<Ranked[]> {
  const { word, sentence } = inquiry;
  const { ask, judge, library } = tools;
  const hasObject = showsObject(sentence, queryOf(word).decide(sentence)?.spans ?? []);
  const readings = await lookUp(inquiry, hasObject, library);
  const known = { word, hasObject, readings, paraphrases: ask ? await paraphrasesOf(inquiry, ask, judge) : [] };
  const { described, encoded } = await describeLeads(sentence, known, await leadsOf(known, library), library);
  const withModel = ask && (await modelWeights(weights, judge)).paraphrased;
  const ranked = described.map((lead) => {
    const odds = weigh(encoded ? weights.encoded : weights.unencoded, lead.features);
    const features = { ...lead.features, "dictionaries: odds": odds, ...(readings.length === 0 && unlisted(lead)) };
    return { ...lead, features, odds: withModel ? weigh(withModel, features) : odds };
  });
  return ranked.sort(byOdds);
}

/** Asks the model about some meanings, and weighs them again with its answers. */
export async function rejudged(
  inquiry: Inquiry,
  leads: Ranked[],
  { ask, judge }: { ask: Ask; judge: Judge },
  weights: InvertedWeights,
): Promise<Ranked[]> {
  const { judged } = await modelWeights(weights, judge);
  if (!judged) return leads;
  const seeds = leads.map(({ seed }) => seed);
  const answers = await judgeMeanings(inquiry, seeds, ask, judge);
  const bounded = (odds = -SUREST): number => Math.max(-SUREST, Math.min(SUREST, odds));
  const weighed = leads.map((lead, at) => {
    if (answers[at] === undefined) return { ...lead, odds: undefined };
    const features: Features = {
      ...lead.features,
      "earlier odds": lead.odds ?? 0,
      "judge: odds": bounded(answers[at]),
    };
    return { ...lead, features, odds: weigh(judged, features) };
  });
  return weighed.sort(byOdds);
}

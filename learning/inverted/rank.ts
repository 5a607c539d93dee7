import type { Ask } from "../../models/read.js";
import {
  bounded,
  comparisonBasis,
  type Features,
  fitFor,
  probability,
  type Scorer,
  weigh,
  weightsFor,
} from "../../models/scorer.js";
import type { Tools } from "../types.js";
import { describeLeads } from "./features.js";
import type { Inquiry, Known } from "./inquiry.js";
import { type Lead, meaningLeads, parentLeads, widerLeads } from "./leads.js";
import { pointersOf } from "./pointers.js";
import { judgeMeanings, paraphrasesOf, QUESTIONS } from "./questions.js";
import { describeReading, readingsIn } from "./readings.js";
import { examplesFor, inCommonerSyntax, usesOf } from "./uses.js";

/**
 * What is sought for a word: the meaning of a verb, a noun or an adjective, the parent of a noun's new concept, the
 * concept that a narrower verb is a kind of, and what that verb adds to it.
 */
export const GOALS = ["verb", "noun", "adjective", "parent", "wider verb", "addition"] as const;
export type Goal = (typeof GOALS)[number];

/** The dictionaries give the first odds. A model's paraphrases move them, and then its verdicts. */
export const scorersFor = (goal: Goal): Record<"listed" | "paraphrased" | "judged", Scorer> => ({
  listed: { name: `unknown: ${goal}` },
  paraphrased: {
    name: `unknown: ${goal}, paraphrased`,
    prompts: QUESTIONS,
    unfitted: { "dictionaries: odds": 1, "model: paraphrase": 3, "model: in the definition": 1 },
  },
  judged: { name: `unknown: ${goal}, judged`, prompts: QUESTIONS, unfitted: { "earlier odds": 0.3, "judge: odds": 1 } },
});

export interface Weighed {
  features: Features;
  /** The log-odds that it is right. Undefined where the model's answer could not be read. */
  odds?: number;
}

export type Ranked = Lead & Weighed;

/** How many of the concepts that a verb may be a kind of are put to the model. */
export const SHORTLIST = 6;

const LEADS: Partial<Record<Goal, typeof meaningLeads>> = { parent: parentLeads, "wider verb": widerLeads };

export const byOdds = (a: Weighed, b: Weighed): number => (b.odds ?? -1e6) - (a.odds ?? -1e6);

/** What the sentences, the dictionaries and the model say of a word. */
export async function knownOf(inquiry: Inquiry, tools: Tools): Promise<Known> {
  const { ask, judge, library } = tools;
  const { word, category } = inquiry;
  const found = await usesOf(inquiry, library);
  const { hasObject, uses } = category === "V" ? inCommonerSyntax(found) : { hasObject: false, uses: found };
  const senses = await readingsIn({ word, category, hasObject, uses }, tools);
  const [typical] =
    inquiry.fromCorpus && senses[0] ? await examplesFor(describeReading(senses[0]), uses, library) : uses;
  const sentence = typical?.sentence ?? inquiry.sentence;
  // The glossary has given synonyms already, and the question is not worded for an adverb.
  const paraphrases =
    ask && category !== "ADV" && !senses[0]?.entry ? await paraphrasesOf({ word, sentence, category }, ask, judge) : [];
  return { word, sentence, category, isNewSense: inquiry.isNewSense, hasObject, uses, senses, paraphrases };
}

/** Where no dictionary has the word, their silence is no evidence, and the paraphrases count for more. */
const unlisted = ({ features }: Lead): Features => ({
  "model: unlisted word": 1,
  "model: paraphrase of an unlisted word": features["model: paraphrase"] ?? 0,
});

/** The meanings that the word may have or be a kind of, the likeliest first by the dictionaries and the paraphrases. */
export async function rankMeanings(known: Known, goal: Goal, { ask, judge, library }: Tools): Promise<Ranked[]> {
  const { listed, paraphrased } = scorersFor(goal);
  const fits = await library.fits();
  const leads = await (LEADS[goal] ?? meaningLeads)(known, await pointersOf(known, library), library);
  const { described, encoded } = await describeLeads(known, leads, library);
  const weights = weightsFor(listed, comparisonBasis(encoded), fits);
  const withModel = ask && weightsFor(paraphrased, await judge.identity(), fits);
  const ranked = described.map((lead) => {
    const odds = weigh(weights, lead.features);
    const features = { ...lead.features, "dictionaries: odds": odds, ...(!known.senses.length && unlisted(lead)) };
    return { ...lead, features, odds: withModel ? weigh(withModel, features) : odds };
  });
  return ranked.sort(byOdds);
}

/** Weighs some choices again with a model's verdicts. A model that was fitted on its paraphrases only is asked for none. */
export async function withVerdicts<Choice extends Weighed>(
  choices: Choice[],
  { paraphrased, judged }: Record<"paraphrased" | "judged", Scorer>,
  { ask, judge, library }: Tools,
  answersFrom: (ask: Ask) => Promise<(number | undefined)[]>,
): Promise<Choice[]> {
  if (!ask) return choices;
  const [identity, fits] = [await judge.identity(), await library.fits()];
  if (fitFor(paraphrased, identity, fits) && !fitFor(judged, identity, fits)) return choices;
  const answers = await answersFrom(ask);
  const best = bounded(Math.max(...answers.filter((answer) => answer !== undefined)));
  const weighed = choices.map((choice, at) => {
    const answer = answers[at];
    if (answer === undefined) return { ...choice, odds: undefined };
    const features = {
      ...choice.features,
      bias: 1,
      "earlier odds": choice.odds ?? 0,
      "judge: doubt": probability(-answer),
      "judge: odds": bounded(answer),
      "judge: odds, below the best": bounded(answer) - best,
    };
    return { ...choice, features, odds: weigh(weightsFor(judged, identity, fits), features) };
  });
  return weighed.sort(byOdds);
}

/** Asks the model about some meanings, and weighs them again with its answers. */
export function rejudged(known: Known, leads: Ranked[], goal: Goal, tools: Tools): Promise<Ranked[]> {
  const seeds = leads.map(({ seed }) => seed);
  return withVerdicts(leads, scorersFor(goal), tools, (ask) => judgeMeanings(known, seeds, ask, tools));
}

import { mweOf } from "../../english/pattern.js";
import type { InvertedWeights } from "../fitted.js";
import { judgeAdditions } from "../inverted/questions.js";
import { byOdds, type Weighed, withVerdicts } from "../inverted/rank.js";
import type { Reading } from "../inverted/readings.js";
import { weigh } from "../ranking/weights.js";
import type { Seed, Tools } from "../types.js";
import { additionInWords, type Option, optionsFor } from "./additions.js";

export type RankedAddition = Option & Weighed;

/** A verb with the senses that it may have. */
export interface Narrower {
  word: string;
  readings: Reading[];
}

/** The model chooses among this many. */
export const ADDITIONS_JUDGED = 4;

/** What a verb may add to a seed's concept, the likeliest first by the dictionaries' glosses. */
export async function rankAdditions(
  { word, readings }: Narrower,
  seed: Seed,
  { library }: Tools,
  { addition: weights }: InvertedWeights,
): Promise<RankedAddition[]> {
  const { options, encoded } = await optionsFor(word, readings, seed, library);
  return options
    .map((option) => ({ ...option, odds: weigh(encoded ? weights.encoded : weights.unencoded, option.features) }))
    .sort(byOdds);
}

/** The likeliest additions, in the order that the model's answers give them. */
export async function chooseAddition(
  narrower: Narrower,
  seed: Seed,
  tools: Tools,
  weights: InvertedWeights,
): Promise<RankedAddition[]> {
  const best = (await rankAdditions(narrower, seed, tools, weights)).slice(0, ADDITIONS_JUDGED);
  const [likeliest] = narrower.readings.toSorted((a, b) => b.chance - a.chance);
  const shown = { word: mweOf(narrower.word), gloss: likeliest?.gloss ?? "" };
  const items = best.map(({ addition }) => `${seed.verb} ${additionInWords(addition)}`);
  return withVerdicts(best, tools, weights.addition, (ask) => judgeAdditions(shown, items, ask, tools.judge));
}

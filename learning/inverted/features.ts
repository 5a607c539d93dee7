import { sum } from "../../common/collections.js";
import { describe, describeSeed } from "../seeds/neighbourhood.js";
import type { Features, Library } from "../types.js";
import type { Known, Lead } from "./leads.js";
import type { Reading } from "./readings.js";

const withoutModel = (features: Features): number =>
  sum(Object.entries(features).map(([name, value]) => (name.startsWith("model:") ? 0 : value)));

/** The likeness of each lead to the word's senses, of which the likelier count for more. */
function expected(readings: Reading[], likeness: number[][], at: number): number {
  const weighed = readings.map(({ chance }, row) => chance * (likeness[row]?.[at] ?? 0));
  return sum(weighed) / (sum(readings.map(({ chance }) => chance)) || 1);
}

/** Meanings compete: each value is given as its distance below the best among the leads. */
function belowBest(values: number[]): number[] {
  const best = Math.max(...values);
  return values.map((value) => value - best);
}

/** Adds how near each lead's meaning is to the sentence and to the dictionaries' senses of the word. */
export async function describeLeads(
  sentence: string,
  { word, readings, hasObject }: Known,
  leads: Lead[],
  library: Library,
): Promise<{ described: Lead[]; encoded: boolean }> {
  const wholes = await library.compare(
    [sentence, ...readings.map(({ description }) => description)],
    leads.map(({ seed }) => describeSeed(seed)),
  );
  const glosses = await library.compare(
    [`to ${word}`, ...readings.map(({ gloss }) => gloss)],
    leads.map(({ seed }) => describe([seed.verb], seed.definition)),
  );
  const [toSentence = [], ...toSenses] = wholes.likeness;
  const [toWord = [], ...toGlosses] = glosses.likeness;
  const pointing = leads.map(({ features }) => withoutModel(features));
  const columns = Object.entries({
    "likeness to the sentence": toSentence,
    "likeness to the word": toWord,
    "likeness to the word's senses": leads.map((_, at) => expected(readings, toSenses, at)),
    "likeness to the word's glosses": leads.map((_, at) => expected(readings, toGlosses, at)),
    "all pointers": pointing.map(Math.log1p),
  }).map(([name, values]) => ({ name, values, relative: belowBest(values) }));

  const described = leads.map((lead, at) => {
    const features: Features = {
      bias: 1,
      ...lead.features,
      "has an object where the sentence has": Number(lead.seed.hasObject === hasObject),
      "is a mere event": Number(lead.seed.concept === "EVENT"),
      "is an expression": Number(lead.seed.verb.includes(" ")),
    };
    for (const { name, values, relative } of columns) {
      features[name] = values[at] ?? 0;
      features[`${name}, below the best`] = relative[at] ?? 0;
    }
    return { ...lead, features };
  });
  return { described, encoded: wholes.encoded };
}

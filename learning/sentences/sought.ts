// What the seed and the dictionaries say of the meaning that is looked for among an expression's hits.
import type { Attestation } from "../../corpus/types.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { type Category, wordsOf } from "../../english/pattern.js";
import { type ListedSense, sensesOfExpression } from "../../english/phrasebook.js";
import { sensesOfVerb } from "../../english/thesaurus.js";
import type { Meaning } from "../../experience/types.js";
import { describe, describeListed, describeVerbSense } from "../seeds/describe.js";
import type { Library } from "../types.js";
import { showing } from "./illustrate.js";

export interface Sought {
  seed: Meaning;
  pattern: string;
  /** The dictionary's gloss of the expression in that meaning. */
  gloss?: string;
  category?: Category;
}

export interface SoughtSenses {
  meaning: string;
  gloss: string;
  /** The dictionary's sense of the expression that is the sought one, and its other senses. */
  own?: ListedSense;
  others: ListedSense[];
  /** The seed's sentences. */
  examples: Attestation[];
}

type Compare = Library["compare"];

/** The place of the description that is most like a text, or -1 where there is none. */
async function nearestTo(text: string, descriptions: string[], compare: Compare): Promise<number> {
  const [likeness = []] = (await compare([text], descriptions)).likeness;
  return likeness.indexOf(Math.max(...likeness));
}

export async function sensesOf(sought: Sought, compare: Compare): Promise<SoughtSenses> {
  const { seed, pattern, category = "V" } = sought;
  const meaning = describe([seed.verb], seed.definition || (seed.sentences[0] ?? ""));
  const gloss = sought.gloss ?? meaning;
  const senses = category === "V" ? sensesOfExpression(wordsOf(pattern)) : wordnetSenses(pattern, false, category);
  const own = senses[await nearestTo(gloss, senses.map(describeListed), compare)];
  const others = senses.filter((sense) => sense !== own);
  return { meaning, gloss, own, others, examples: showing(seed.verb, seed.sentences, category) };
}

/** The thesaurus's synonyms for a verb in one meaning. */
export async function synonymsOf(verb: string, meaning: string, compare: Compare): Promise<string[]> {
  const senses = sensesOfVerb(verb);
  return senses[await nearestTo(meaning, senses.map(describeVerbSense), compare)]?.synonyms ?? [];
}

// What the seed and the dictionaries say of the meaning that is looked for in an expression's sentences.
import type { Attestation } from "../../corpus/types.js";
import type { DictionarySense } from "../../english/dictionary-sense.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { sensesHeadedBy } from "../../english/thesaurus.js";
import { describe } from "../dictionary/describe.js";
import { rank } from "../dictionary/match.js";
import type { Comparers, Shown } from "../types.js";
import { showing } from "./showing.js";

export interface Sought {
  seed: Shown;
  pattern: string;
  /** The dictionary's gloss of the expression in that meaning. */
  gloss?: string;
}

export interface SoughtSenses {
  meaning: string;
  gloss: string;
  /** The dictionary's sense of the expression that is the sought one, and its other senses. */
  own?: DictionarySense;
  others: DictionarySense[];
  /** The first of those in the dictionary. */
  firstOther?: DictionarySense;
  /** The seed's sentences. */
  examples: Attestation[];
}

export async function sensesOf(sought: Sought, comparers: Comparers): Promise<SoughtSenses> {
  const { seed, pattern } = sought;
  const { word, category, definition, sentences } = seed;
  const meaning = describe([word], definition || (sentences[0] ?? ""));
  const gloss = sought.gloss ?? meaning;
  const senses = category === "V" ? sensesOfExpression(pattern) : wordnetSenses(pattern, false, category);
  const [own, ...others] = await rank({ text: gloss }, senses, comparers);
  const firstOther = senses.find((sense) => sense.gloss !== own?.gloss);
  return { meaning, gloss, own, others, firstOther, examples: showing(seed.pattern, sentences, category) };
}

/** The thesaurus's synonyms for a verb in one meaning. */
export async function synonymsOf(verb: string, meaning: string, comparers: Comparers): Promise<string[]> {
  const [nearest] = await rank({ text: meaning }, sensesHeadedBy(verb), comparers);
  return nearest?.words.slice(1) ?? [];
}

export const examplesOf = (pattern: string, senses: DictionarySense[]): Attestation[] =>
  showing(
    pattern,
    senses.flatMap(({ example }) => example ?? []),
  );

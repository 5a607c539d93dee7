// What the seed and the dictionaries say of the meaning that is looked for among an expression's hits.
import type { Attestation } from "../../corpus/types.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { type Category, wordsOf } from "../../english/pattern.js";
import { type ListedSense, sensesOfExpression } from "../../english/phrasebook.js";
import { sensesOfVerb } from "../../english/thesaurus.js";
import type { Meaning } from "../../experience/types.js";
import { describe } from "../seeds/describe.js";
import type { Library } from "../types.js";
import { showing } from "./illustrate.js";

export interface Sought {
  seed: Meaning;
  pattern: string;
  /** The dictionary's gloss of the expression in that meaning. */
  gloss?: string;
  category?: Category;
}

/** `description` is what the encoder reads. */
type Described = { description: string };

export interface SoughtSenses {
  meaning: string;
  gloss: string;
  /** The dictionary's sense of the expression that is the sought one, and its other senses. */
  own?: ListedSense & Described;
  others: (ListedSense & Described)[];
  /** The thesaurus's, for the seed's verb in this meaning. */
  synonyms: string[];
  /** The seed's sentences. */
  examples: Attestation[];
}

async function nearest<Sense extends Described>(text: string, senses: Sense[], compare: Library["compare"]) {
  const descriptions = senses.map(({ description }) => description);
  const [likeness = []] = (await compare([text], descriptions)).likeness;
  return senses[likeness.indexOf(Math.max(...likeness))];
}

export async function sensesOf(sought: Sought, compare: Library["compare"]): Promise<SoughtSenses> {
  const { seed, pattern, category = "V" } = sought;
  const meaning = describe([seed.verb], seed.definition || (seed.sentences[0] ?? ""));
  const gloss = sought.gloss ?? meaning;
  const listed = category === "V" ? sensesOfExpression(wordsOf(pattern)) : wordnetSenses(pattern, false, category);
  const senses = listed.map((sense) => ({ ...sense, description: describe(sense.verbs.slice(0, 5), sense.gloss) }));
  const own = await nearest(gloss, senses, compare);
  const verbSenses = (category === "V" ? sensesOfVerb(seed.verb) : []).map((sense) => ({
    synonyms: sense.synonyms,
    description: describe([seed.verb, ...sense.synonyms], sense.gloss),
  }));
  return {
    meaning,
    gloss,
    own,
    others: senses.filter((sense) => sense !== own),
    synonyms: (await nearest(meaning, verbSenses, compare))?.synonyms ?? [],
    examples: showing(seed.verb, seed.sentences, category),
  };
}

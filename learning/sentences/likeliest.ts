import { readFileSync } from "node:fs";
import { lazy, sum } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { wordnetSenses } from "../../english/listed-senses.js";
import { type Category, wordsOf } from "../../english/pattern.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import type { Meaning } from "../../experience/types.js";
import { type Weights, weigh } from "../ranking/weights.js";
import { describe } from "../seeds/describe.js";
import type { Features, Library } from "../types.js";
import { type Setting, settingOf } from "./setting.js";

/** The meaning that is looked for among an expression's hits. */
export interface Sought {
  seed: Meaning;
  pattern: string;
  /** The dictionary's gloss of the expression in that meaning. */
  gloss?: string;
  category?: Category;
}

type Compare = Library["compare"];

/** scripts/rank-hits.ts fits these: with the encoder's likeness, and with shared words in its stead. */
export type HitWeights = Record<"encoded" | "unencoded", Weights>;
export const HIT_WEIGHTS_PATH = packagePath("data/hits.json");
export const shippedHitWeights = lazy((): HitWeights => JSON.parse(readFileSync(HIT_WEIGHTS_PATH, "utf8")));

const mean = (values: number[]): number => sum(values) / (values.length || 1);

/** The dictionary's sense of the expression that is the sought one, and its other senses. */
async function sensesOf({ pattern, gloss, category = "V" }: Sought, meaning: string, compare: Compare) {
  const senses = category === "V" ? sensesOfExpression(wordsOf(pattern)) : wordnetSenses(pattern, false, category);
  const listed = senses.map(({ verbs, gloss }) => describe(verbs.slice(0, 5), gloss));
  const [likeness = []] = (await compare([gloss ?? meaning], listed)).likeness;
  const own = listed[likeness.indexOf(Math.max(...likeness))] ?? gloss ?? meaning;
  return { own, others: listed.filter((sense) => sense !== own) };
}

/** How far a hit's subject, object and preposition are those of the seed's own sentences. */
function syntaxFeatures(hit: Setting, examples: Setting[]): Features {
  const share = (agrees: (example: Setting) => unknown): number =>
    mean(examples.map((example) => Number(!!agrees(example))));
  return {
    "has an object or lacks one alike": share(({ objectKind }) => !objectKind === !hit.objectKind),
    "same kind of object": share(({ objectKind }) => objectKind && objectKind === hit.objectKind),
    "only one object is a person": share(
      ({ objectKind }) => objectKind && hit.objectKind && (objectKind === "person") !== (hit.objectKind === "person"),
    ),
    "other kind of subject": share(
      ({ subjectKind }) => subjectKind && hit.subjectKind && subjectKind !== hit.subjectKind,
    ),
    "same preposition": share(({ next }) => next && next === hit.next),
  };
}

/** What speaks for each hit's having the sought meaning. */
export async function describeHits(
  sought: Sought,
  hits: Attestation[],
  compare: Compare,
): Promise<{ features: Features[]; encoded: boolean }> {
  const { verb, definition, sentences } = sought.seed;
  const meaning = describe([verb], definition || (sentences[0] ?? ""));
  const { own, others } = await sensesOf(sought, meaning, compare);
  const examples = sentences.flatMap((sentence) => {
    const found = queryOf(verb, sought.category).decide(sentence);
    return found ? [settingOf(sentence, found.spans)] : [];
  });
  const settings = hits.map(({ sentence, spans }) => settingOf(sentence, spans));
  const features = settings.map((setting): Features => ({ bias: 1, ...syntaxFeatures(setting, examples) }));

  for (const view of ["window", "topic"] as const) {
    const groups = {
      "the meaning": [meaning],
      "the gloss": [own],
      "other glosses": others,
      "the examples": examples.map((example) => example[view]),
    };
    const texts = settings.map((setting) => setting[view]);
    for (const [name, queries] of Object.entries(groups)) {
      const { likeness } = await compare(queries, texts);
      const values = texts.map((_, at) => mean(likeness.map((row) => row[at] ?? 0)));
      const usual = mean(values);
      for (const [at, described] of features.entries()) described[`${view}: like ${name}`] = (values[at] ?? 0) - usual;
    }
  }
  return { features, encoded: (await compare([], [])).encoded };
}

/** Some hits of an expression, the likeliest to have the sought meaning first. */
export async function likeliestFirst<Hit extends Attestation>(
  sought: Sought,
  hits: Hit[],
  compare: Compare,
): Promise<Hit[]> {
  const { features, encoded } = await describeHits(sought, hits, compare);
  const weights = shippedHitWeights()[encoded ? "encoded" : "unencoded"];
  return hits
    .map((hit, at) => ({ hit, odds: weigh(weights, features[at] ?? {}) }))
    .sort((a, b) => b.odds - a.odds)
    .map(({ hit }) => hit);
}

import { mean } from "../../common/collections.js";
import type { Attestation } from "../../corpus/types.js";
import { comparisonBasis, type Features, type Fit, type Scorer, weigh, weightsFor } from "../../models/scorer.js";
import { describeSense } from "../dictionary/describe.js";
import type { Comparers } from "../types.js";
import { blankFeatures, type Witnesses } from "./blanks.js";
import { type Setting, settingOf } from "./setting.js";
import { examplesOf, type Sought, type SoughtSenses, sensesOf, synonymsOf } from "./sought.js";

/** Orders hits by the verbs that fill their blanks, or else by the encoder's likeness, or else by shared words. */
export const HIT: Scorer = { name: "hit" };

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

async function witnessesOf(
  { seed, pattern }: Sought,
  { meaning, own, others, examples }: SoughtSenses,
  comparers: Comparers,
): Promise<Witnesses> {
  const synonyms = await synonymsOf(seed.word, meaning, comparers);
  return {
    verbs: {
      "the seed's verb and its synonyms": [seed.word, ...synonyms],
      "the sense's verbs": own?.words ?? [],
    },
    sentences: {
      "the seed's examples": examples,
      "the sense's example": examplesOf(pattern, own ? [own] : []),
      "other senses' examples": examplesOf(pattern, others),
    },
  };
}

/** How like each hit's surroundings are to the sought meaning, and to the expression's other senses. */
async function likenessFeatures(hits: Setting[], examples: Setting[], senses: SoughtSenses, { compare }: Comparers) {
  const features = hits.map((): Features => ({}));
  for (const view of ["window", "topic"] as const) {
    const groups = {
      "the meaning": [senses.meaning],
      "the gloss": [senses.own ? describeSense(senses.own) : senses.gloss],
      "other glosses": senses.others.map(describeSense),
      "the examples": examples.map((example) => example[view]),
    };
    const texts = hits.map((hit) => hit[view]);
    for (const [name, queries] of Object.entries(groups)) {
      const { likeness } = await compare(queries, texts);
      for (const [at, described] of features.entries())
        described[`${view}: like ${name}`] = mean(likeness.map((row) => row[at] ?? 0));
    }
  }
  return features;
}

/** Hits compete, so each value is given as its distance from the mean of all hits. */
function centred(all: Features[]): Features[] {
  const means = Object.keys(all[0] ?? {}).map((name) => ({ name, usual: mean(all.map((one) => one[name] ?? 0)) }));
  return all.map((one) => Object.fromEntries(means.map(({ name, usual }) => [name, (one[name] ?? 0) - usual])));
}

/** What speaks for each hit's having the sought meaning. */
export async function describeHits(
  sought: Sought,
  hits: Attestation[],
  comparers: Comparers,
): Promise<{ features: Features[]; basis: string }> {
  const senses = await sensesOf(sought, comparers);
  const settings = hits.map(({ sentence, spans }) => settingOf(sentence, spans));
  const examples = senses.examples.map(({ sentence, spans }) => settingOf(sentence, spans));
  const fillsBlanks = !!comparers.verbsFor && sought.seed.category === "V";
  const byBlanks = fillsBlanks
    ? await blankFeatures(hits, await witnessesOf(sought, senses, comparers), comparers)
    : undefined;
  const byMeaning = centred(byBlanks ?? (await likenessFeatures(settings, examples, senses, comparers)));
  const features = settings.map((setting, at) => ({ bias: 1, ...syntaxFeatures(setting, examples), ...byMeaning[at] }));
  if (byBlanks) return { features, basis: "blanks" };
  return { features, basis: comparisonBasis((await comparers.compare([], [])).encoded) };
}

/** Some hits of an expression, the likeliest to have the sought meaning first. */
export async function likeliestFirst<Hit extends Attestation>(
  sought: Sought,
  hits: Hit[],
  comparers: Comparers,
  fits: Fit[],
): Promise<Hit[]> {
  if (hits.length < 2) return hits;
  const { features, basis } = await describeHits(sought, hits, comparers);
  const weights = weightsFor(HIT, basis, fits);
  return hits
    .map((hit, at) => ({ hit, odds: weigh(weights, features[at] ?? {}) }))
    .sort((a, b) => b.odds - a.odds)
    .map(({ hit }) => hit);
}

import { append, lazy, remembered } from "../common/collections.js";
import { expressionsByVerb, relatedVerbs, type Synset, synsetsOfVerb, verbSynsets } from "../english/synsets.js";
import { frequency } from "../english/usage.js";
import { ADVERB_PARTICLES, similarity, stems } from "../english/words.js";
import type { Seed } from "./types.js";

/** WordNet's frames without an object or a prepositional phrase: "Somebody ----s", "It is ----ing". */
const OBJECTLESS = [1, 2, 3, 23];

/** The synsets with a multiword member, by each word of their definitions. */
const definedWith = lazy(() => {
  const index = new Map<string, Synset[]>();
  for (const synset of verbSynsets().values())
    if (synset.words.some((word) => word.includes(" ")))
      for (const stem of stems(synset.definition)) append(index, stem, synset);
  return index;
});

const commonnesses = new Map<string, number>();
const commonness = (verb: string): number =>
  remembered(commonnesses, verb, () => 1 + 0.3 * Math.log1p(Math.min(30, frequency(verb, "verb"))));

/** Verbs and expressions that WordNet puts near a seed's meaning, the likeliest first. */
export function wordnetHints(seed: Pick<Seed, "verb" | "definition" | "concept" | "synonyms" | "hasObject">): string[] {
  const concept = seed.concept.toLowerCase().replaceAll("-", " ");
  const context = stems([seed.definition, concept, ...seed.synonyms].join(" "));
  const scores = new Map<string, number>();
  const suitabilities = new Map<Synset, number>();
  const suitability = (synset: Synset): number =>
    remembered(suitabilities, synset, () =>
      similarity(context, stems([synset.definition, ...synset.words.filter((word) => word !== seed.verb)].join(" "))),
    );
  const credit = (synset: Synset, weight: number): void => {
    const suits = synset.frames.some(({ frame }) => OBJECTLESS.includes(frame) !== seed.hasObject);
    for (const word of synset.words.filter((word) => word === word.toLowerCase())) {
      const share = 1 / Math.sqrt(1 + synsetsOfVerb(word).indexOf(synset) / 4);
      scores.set(word, (scores.get(word) ?? 0) + weight * share * (suits ? 1 : 0.3) * (0.15 + suitability(synset)));
    }
  };
  const verbs = new Map([...seed.synonyms.slice(0, 12), concept].map((verb) => [verb, 0.4])).set(seed.verb, 1);
  for (const [verb, weight] of verbs) {
    synsetsOfVerb(verb).forEach((synset, rank) => {
      const share = weight * (0.5 / (1 + rank) + 0.1 + suitability(synset));
      credit(synset, 2 * share);
      for (const near of relatedVerbs(synset, ["@", "$", "^"])) credit(near, 0.5 * share);
      for (const near of relatedVerbs(synset, ["~"])) credit(near, 0.3 * share);
    });
    for (const stem of verb.includes(" ") ? [] : stems(verb))
      for (const synset of definedWith().get(stem) ?? []) credit(synset, 0.3 * weight);
    for (const expression of expressionsByVerb().get(verb) ?? [])
      if (ADVERB_PARTICLES.has(expression.slice(verb.length + 1)))
        for (const synset of synsetsOfVerb(expression)) credit(synset, 0.3 * weight);
  }
  scores.delete(seed.verb);
  return [...scores]
    .map(([word, score]) => ({ word, score: score * commonness(word) }))
    .sort((a, b) => b.score - a.score)
    .map(({ word }) => word);
}

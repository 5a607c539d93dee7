import { remembered, unique, uniqueBy } from "../../common/collections.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { Ontology } from "../../ontology/ontology.js";
import { nounQuality } from "./nouns.js";

export interface Noun {
  word: string;
  sense: string;
  concept: string;
}

interface Rated {
  noun: Noun;
  quality: number;
}

const DESCENDANTS_SEARCHED = 200;
const NOUNS_KEPT = 24;
const DEPTH_PENALTY = 0.4;
const OWN_NOUN_BONUS = 1;

/** The lexicon has a new Ontology object whenever its concepts or nouns have changed. */
const caches = new WeakMap<
  Ontology,
  { rated: Map<string, Rated[]>; best: Map<string, Noun[]>; meant: Map<string, string[]> }
>();

function cacheOf({ ontology }: Lexicon): NonNullable<ReturnType<typeof caches.get>> {
  const cache = caches.get(ontology) ?? { rated: new Map(), best: new Map(), meant: new Map() };
  caches.set(ontology, cache);
  return cache;
}

function ratedNouns(lexicon: Lexicon, concept: string): Rated[] {
  return remembered(cacheOf(lexicon).rated, concept, () =>
    lexicon.nounsOf(concept).flatMap((sense) => {
      const quality = nounQuality(sense, concept);
      return quality === undefined ? [] : [{ noun: { word: sense.word, sense: sense.id, concept }, quality }];
    }),
  );
}

/** The best nouns for a concept or its descendants, best first, and one at most for each descendant. */
export function nounsFor(lexicon: Lexicon, constraint: string): Noun[] {
  return remembered(cacheOf(lexicon).best, constraint, () => {
    const best = [...lexicon.ontology.descendants(constraint, DESCENDANTS_SEARCHED)]
      .flatMap(([concept, depth]) =>
        ratedNouns(lexicon, concept).map(({ noun, quality }) => ({
          noun,
          quality: quality + (depth ? -DEPTH_PENALTY * depth : OWN_NOUN_BONUS),
        })),
      )
      .sort((a, b) => b.quality - a.quality)
      .map(({ noun }) => noun);
    const distinct = uniqueBy(best, ({ word }) => word);
    return uniqueBy(distinct, ({ concept, word }) => (concept === constraint ? word : concept)).slice(0, NOUNS_KEPT);
  });
}

/** The concepts that a noun's senses mean. One that waits for review does not count. */
export function conceptsOfNoun(lexicon: Lexicon, noun: string): string[] {
  return remembered(cacheOf(lexicon).meant, noun, () =>
    unique(
      lexicon.ofExpression(noun, "N").flatMap(({ json, meaning }) => (json.LEARNED ? [] : meaning.concept)),
    ).filter((concept) => lexicon.ontology.find(concept)),
  );
}

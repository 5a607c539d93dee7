import PQueue from "p-queue";
import { lazy, uniqueBy } from "../common/collections.js";
import type { Category } from "../english/pattern.js";
import { composingLookUps } from "../learning/inverted/look-ups.js";
import { allowedFor } from "../learning/narrower/allowed.js";
import { kindsIn } from "../learning/narrower/kinds.js";
import { freeName, nounFor } from "../learning/seeds/concepts.js";
import { forbiddenFor } from "../learning/seeds/constraints.js";
import { outlineSeed } from "../learning/seeds/prepare.js";
import type { Seed } from "../learning/types.js";
import { cloningObstacle } from "../lexicon/clone.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import { searchConcepts } from "../lexicon/store/concept-search.js";
import { indexedMeaning } from "../lexicon/store/indexed-meaning.js";
import { compoundsOf, conceptFinder, kinFinder } from "../lexicon/store/kin.js";
import { loadedOnce } from "../models/loading.js";
import { settledExpressions } from "../review/entries.js";
import { fitsOf } from "./fits.js";
import type { Stores } from "./job.js";
import type { SharedLibrary } from "./task-library.js";

const MAX_COMPOUNDS = 12;
const MAX_KIN = 12;

/** What learning may look up in a workspace. */
export function libraryOf({ lexicon, corpus, likeness, cloze, fits }: Stores): SharedLibrary {
  const namedBy = (words: string, category: Category): Sense[] =>
    lexicon
      .ofConcept(words.toUpperCase().replaceAll(" ", "-"))
      .filter((sense) => sense.category === category && !cloningObstacle(sense) && sense.meaning.plain)
      .slice(0, 2);
  const asSeeds = (senses: Sense[]): Seed[] =>
    uniqueBy(senses, ({ id }) => id)
      .filter((sense) => !sense.json.LEARNED)
      .map((sense) => outlineSeed(lexicon, sense))
      .filter(({ ready, places }) => ready && places.filter(({ optional }) => !optional).length < 2);
  const findKin = kinFinder(lexicon);
  const findConcepts = conceptFinder(lexicon);
  const kinds = lazy(() => kindsIn(lexicon));
  // A run keeps to one corpus thread, which leaves the other to the engineer.
  const inTurn = new PQueue({ concurrency: 1 });
  return {
    hits: async (pattern, limit, category) =>
      (await inTurn.add(() => corpus.call("search", pattern, { limit, category }))).hits,
    separation: (pattern) => inTurn.add(() => corpus.call("separation", pattern)),
    collocates: (verb) => inTurn.add(() => corpus.call("collocates", verb)),
    compare: (queries, texts) => likeness.compare(queries, texts),
    verbsFor: async (blanks) => cloze?.verbsFor(blanks),
    forbidden: async (seed, fillers) => forbiddenFor(lexicon, seed, fillers),
    seedsOf: async (words, category) =>
      words.map((it) => asSeeds([...lexicon.ofExpression(it, category), ...namedBy(it, category)])),
    seedsDefinedBy: async (words, category) => words.map((word) => asSeeds(lexicon.definedBy(word, category))),
    compoundsOf: async (head) => asSeeds(compoundsOf(lexicon, head, MAX_COMPOUNDS).map((id) => lexicon.get(id))),
    kinOf: async (text, by, category) =>
      findKin(text, by, category, MAX_KIN).flatMap(({ id, likeness }) =>
        asSeeds([lexicon.find(id) ?? []].flat()).map((seed) => ({ seed, likeness })),
      ),
    conceptsLike: async (text) => findConcepts(text, MAX_KIN),
    nounsFor: async (concepts) => concepts.flatMap((concept) => nounFor(lexicon, concept) ?? []),
    searchConcepts: async (text, limit) => searchConcepts(lexicon, text, limit),
    ...composingLookUps(lexicon),
    settledFor: async (senses) => senses.map((json) => settledExpressions(lexicon, indexedMeaning(parseSense(json)))),
    freeName: async (word, parent) => freeName(lexicon.ontology, word, parent),
    allowed: async (concept, words) => allowedFor(lexicon, concept, words),
    kinds: async () => kinds(),
    // Read once, so that a fit that is made meanwhile does not change a run halfway.
    fits: loadedOnce(() => fitsOf(fits)),
    whyMissing: async (model) => ({ likeness, cloze })[model]?.whyMissing(),
  };
}

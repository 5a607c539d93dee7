import PQueue from "p-queue";
import { uniqueBy } from "../common/collections.js";
import { prepareSeed } from "../learning/seeds/prepare.js";
import type { Library, Seed } from "../learning/types.js";
import { cloningObstacle } from "../lexicon/clone.js";
import type { Sense } from "../lexicon/sense.js";
import type { Stores } from "./job.js";

/** What learning may look up in a workspace. */
export function libraryOf({ lexicon, corpus, likeness }: Stores): Library {
  const namedBy = (words: string): Sense[] =>
    lexicon
      .ofConcept(words.toUpperCase().replaceAll(" ", "-"))
      .filter((sense) => !cloningObstacle(sense) && sense.meaning.plain)
      .slice(0, 2);
  const asSeeds = (senses: Sense[]): Seed[] =>
    uniqueBy(senses, ({ id }) => id)
      .filter((sense) => !sense.json.LEARNED)
      .map((sense) => prepareSeed(lexicon, sense))
      .filter(({ ready, places }) => ready && places.filter(({ optional }) => !optional).length < 2);
  // A run keeps to one corpus thread, which leaves the other to the engineer.
  const inTurn = new PQueue({ concurrency: 1 });
  return {
    hits: async (pattern, limit) => (await inTurn.add(() => corpus.call("search", pattern, { limit }))).hits,
    separation: (pattern) => inTurn.add(() => corpus.call("separation", pattern)),
    collocates: (verb) => inTurn.add(() => corpus.call("collocates", verb)),
    compare: (queries, texts) => likeness.compare(queries, texts),
    seedsOf: async (words) => words.map((it) => asSeeds([...lexicon.ofExpression(it), ...namedBy(it)])),
    seedsDefinedBy: async (verbs) => verbs.map((verb) => asSeeds(lexicon.definedBy(verb))),
  };
}

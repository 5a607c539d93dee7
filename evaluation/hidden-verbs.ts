import { remembered, shuffled, uniqueBy } from "../common/collections.js";
import { NO_OFFER } from "../experience/select.js";
import type { Inquiry } from "../learning/invert.js";
import type { Library, Seed, Tools } from "../learning/types.js";
import { cloningObstacle } from "../lexicon/clone.js";
import { spelled } from "../lexicon/lab-sense.js";
import { ownSentences } from "../lexicon/readiness.js";
import type { Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedIds } from "../lexicon/store/seeds.js";
import { type Performer, toolsFor } from "../runs/job.js";

/** A verb of the lexicon with its example, and the meaning that inverted learning should find for it. */
export interface HiddenVerb extends Inquiry {
  concept: string;
  /** The concept, where that is the whole meaning. */
  meaning: string;
}

function hideable(lexicon: Lexicon, wanted: (sense: Sense) => boolean): HiddenVerb[] {
  const ofConcept = new Map<string, Sense[]>();
  const meaningOf = ({ meaning }: Sense): string => (meaning.plain ? meaning.concept : meaning.key);
  const isShared = (sense: Sense): boolean =>
    remembered(ofConcept, sense.meaning.concept, () => lexicon.ofConcept(sense.meaning.concept))
      .filter((other) => other.word !== sense.word && meaningOf(other) === meaningOf(sense))
      .some((other) => !other.json.PROVENANCE && !cloningObstacle(other));
  const verbs = ["transitive", "with-phrase", "intransitive"]
    .flatMap((kind) => seedIds(lexicon.db, { kind }))
    .map((id) => lexicon.get(id))
    .flatMap((sense) => {
      const [sentence] = ownSentences(sense);
      if (!sentence || !wanted(sense) || !isShared(sense)) return [];
      return [{ word: sense.word, sentence, concept: sense.meaning.concept, meaning: meaningOf(sense) }];
    });
  return uniqueBy(shuffled(verbs, "inverted"), ({ word }) => word);
}

/** Verbs with an example whose whole meaning is one concept, which another verb's whole meaning is too. */
export const plainVerbs = (lexicon: Lexicon): HiddenVerb[] =>
  hideable(lexicon, ({ meaning }) => meaning.plain && meaning.concept !== "EVENT");

/** Verbs such as "loathe", whose meaning has several parts, and is another verb's too. */
export const complexVerbs = (lexicon: Lexicon): HiddenVerb[] => hideable(lexicon, ({ meaning }) => !meaning.plain);

type LookUp = Library["seedsOf"];
const lookedUp = new WeakMap<LookUp, Map<string, Promise<Seed[][]>>>();

/** The lexicon stands still during a measure, and the same paraphrases come up for many verbs. */
async function once(lookUp: LookUp, words: string): Promise<Seed[]> {
  const known = lookedUp.get(lookUp) ?? new Map();
  lookedUp.set(lookUp, known);
  return (await remembered(known, words, () => lookUp([words])))[0] ?? [];
}

/** The verb's own senses go, with its place among other senses' synonyms and any concept named after it as a lead. */
function hiding(word: string, library: Library): Library {
  const others = (seeds: Seed[]): Seed[] =>
    seeds.filter(({ sense }) => spelled(sense.WORD) !== word).map((seed) => ({ ...seed, settled: {} }));
  return {
    ...library,
    seedsOf: (some) =>
      Promise.all(some.map(async (words) => (words === word ? [] : others(await once(library.seedsOf, words))))),
    seedsDefinedBy: async (verbs) => (await library.seedsDefinedBy(verbs)).map(others),
  };
}

export async function toolsHiding(word: string, performer: Performer): Promise<Tools> {
  return { ...(await toolsFor(performer, `eval ${word}`, NO_OFFER)), library: hiding(word, performer.library) };
}

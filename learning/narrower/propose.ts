// Verbs that the dictionaries give as kinds of a seed's meaning, each in the one sense that makes it so.
import { uniqueBy } from "../../common/collections.js";
import { allowsObject } from "../../english/listed-senses.js";
import { mweOf, wordsOf } from "../../english/pattern.js";
import { sensesGlossedWith } from "../../english/phrasebook.js";
import type { Synset } from "../../english/synsets.js";
import { thesaurus } from "../../english/thesaurus.js";
import { frequency } from "../../english/usage.js";
import { narrower } from "../../english/word-senses.js";
import { stems } from "../../english/words.js";
import type { Neighbourhood } from "../dictionary/neighbourhood.js";
import type { Known } from "../inverted/inquiry.js";
import { listedSenses } from "../inverted/readings.js";
import { fitToSeed } from "../seeds/places.js";
import type { Seed } from "../types.js";

const MAX_PROPOSALS = 20;
const LEAST_CHANCE = 0.2;

type Glossed = { pattern: string; gloss: string };

function troponyms(seed: Seed, { synsets }: Neighbourhood): Glossed[] {
  const verbsOf = (synset: Synset): Glossed[] =>
    synset.words
      .slice(0, 2)
      .filter((word) => word === word.toLowerCase() && allowsObject(synset, word, seed.hasObject))
      .map((pattern) => ({ pattern, gloss: synset.definition }));
  return [...synsets].flatMap(([synset, chance]) => (chance >= LEAST_CHANCE ? narrower(synset).flatMap(verbsOf) : []));
}

/** "drink quickly" glosses a kind of drinking. */
function glossedBy(seed: Seed): Glossed[] {
  const opens = ({ gloss }: Glossed): boolean => gloss.startsWith(`${seed.word} `);
  const verbs = thesaurus().filter(({ pattern }) => !pattern.includes(" "));
  const expressions = [...stems(seed.word)]
    .flatMap(sensesGlossedWith)
    .filter(({ pattern }) => fitToSeed(seed, pattern));
  return [...verbs, ...expressions].filter(opens);
}

function asKnown({ hasObject }: Seed, { pattern, gloss }: Glossed): Known {
  const listed = listedSenses(pattern, "V", hasObject)
    .flat()
    .filter((sense) => sense.gloss === gloss);
  const senses = listed.slice(0, 1).map((sense) => ({ ...sense, chance: 1 }));
  return { word: pattern, sentence: gloss, category: "V", hasObject, uses: [], senses, paraphrases: [] };
}

/** The commonest first. A gloss stands in for the sentence that an unknown word would come in. */
export function proposeNarrower(seed: Seed, neighbourhood: Neighbourhood): Known[] {
  const useOf = ({ pattern }: Glossed): number => frequency(mweOf(pattern), "verb");
  return uniqueBy([...glossedBy(seed), ...troponyms(seed, neighbourhood)], ({ pattern }) => wordsOf(pattern))
    .filter(({ pattern }) => wordsOf(pattern) !== wordsOf(seed.word) && !Object.hasOwn(seed.settled, wordsOf(pattern)))
    .sort((a, b) => useOf(b) - useOf(a))
    .map((glossed) => asKnown(seed, glossed))
    .filter(({ senses }) => senses.length > 0)
    .slice(0, MAX_PROPOSALS);
}

// What WordNet alone gives for a hidden word: its senses in their own order, looked up in the lexicon.
import { unique } from "../../common/collections.js";
import { dictionaryForm } from "../../english/lemmas.js";
import type { Synset } from "../../english/synsets.js";
import { membersOf, related, synsetsOf, wider } from "../../english/word-senses.js";
import { meaningOf } from "../../learning/inverted/leads.js";
import type { Library, Seed } from "../../learning/types.js";
import { type Case, narrowerMeaning } from "./cases.js";

/** The wider synsets, nearest first. */
const above = (synsets: Synset[]): Synset[] => {
  const parents = synsets.flatMap(wider);
  return parents.length ? [...parents, ...above(parents)] : [];
};

const FOLLOWED: Record<Case["hidden"], (synset: Synset) => Synset[]> = {
  verbs: (synset) => [synset],
  nouns: (synset) => [synset, ...wider(synset)],
  adjectives: (synset) => [synset, ...related(synset, ["&"])],
  concepts: (synset) => above([synset]),
  narrower: (synset) => above([synset]),
};

/** The first word of the gloss that names something which the concept allows. */
async function withFirstAddition({ concept }: Seed, gloss: string, library: Library): Promise<string[]> {
  const words = (gloss.match(/\p{L}+/gu) ?? []).slice(1).map((word) => dictionaryForm(word, "noun"));
  const [addition] = (await library.allowed(concept, words)).named.flat();
  return addition ? [narrowerMeaning(concept, addition.property, addition.filler)] : [];
}

/** `answerOf` says what a sense of the lexicon means, since a hidden concept's name may be blanked out. */
export async function baselineFor(hidden: Case, library: Library, answerOf: (seed: Seed) => string): Promise<string[]> {
  const answers: string[] = [];
  for (const synset of synsetsOf(hidden.word, hidden.category)) {
    const seeds = (await library.seedsOf(membersOf(FOLLOWED[hidden.hidden](synset), Infinity), hidden.category)).flat();
    const plain = seeds.find((seed) => meaningOf(seed) === seed.concept);
    if (hidden.hidden !== "narrower") answers.push(...seeds.map(answerOf));
    else if (plain) answers.push(...(await withFirstAddition(plain, synset.definition, library)));
  }
  return unique(answers);
}

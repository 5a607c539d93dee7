// Meanings as the encoder reads them.
import type { DictionarySense } from "../../english/dictionary-sense.js";
import type { Seed } from "../types.js";

/** "employ, hire: to pay for a person's services". */
export const describe = (words: string[], gloss: string): string => `${words.join(", ")}: ${gloss}`;

/** Without a definition, the example has to show the meaning. */
export const describeSeed = (seed: Seed): string =>
  describe([seed.word], [seed.definition, seed.hint, seed.example].filter(Boolean).join("; "));

export function describeSense({ words, gloss, synset }: DictionarySense): string {
  if (!synset) return describe(words.slice(0, 6), gloss);
  return describe(synset.words.slice(0, 5), [synset.definition, ...synset.examples.slice(0, 1)].join("; "));
}

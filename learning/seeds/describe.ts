// Meanings as the encoder reads them.
import { sum } from "../../common/collections.js";
import type { ListedSense } from "../../english/phrasebook.js";
import type { Synset } from "../../english/synsets.js";
import type { VerbSense } from "../../english/thesaurus.js";
import type { Seed } from "../types.js";

/** A sense whose likeness is higher by this much is e times as likely. */
const LIKENESS_SCALE = 0.07;

/** "employ, hire: to pay for a person's services". */
export const describe = (verbs: string[], gloss: string): string => `${verbs.join(", ")}: ${gloss}`;

/** Without a definition, the example has to show the meaning. */
export const describeSeed = (seed: Seed): string =>
  describe([seed.verb], [seed.definition, seed.hint, seed.example].filter(Boolean).join("; "));

export const describeListed = ({ verbs, gloss }: Pick<ListedSense, "verbs" | "gloss">): string =>
  describe(verbs.slice(0, 5), gloss);

export const describeVerbSense = ({ verb, synonyms, gloss }: Pick<VerbSense, "verb" | "synonyms" | "gloss">): string =>
  describe([verb, ...synonyms], gloss);

export const describeSynset = ({ words, definition, examples }: Synset): string =>
  describe(words.slice(0, 5), [definition, ...examples.slice(0, 1)].join("; "));

/** The chance of each of a word's senses, from its likeness to a seed. A dictionary lists the commonest first. */
export function chancesFrom(likeness: number[], priors: number[] = []): number[] {
  const odds = likeness.map(
    (value, rank) => ((priors[rank] ?? 1) * Math.exp(value / LIKENESS_SCALE)) / Math.sqrt(1 + rank),
  );
  return odds.map((one) => one / sum(odds));
}

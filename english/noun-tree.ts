// How near two nouns stand in WordNet's tree of kinds.
import { remembered } from "../common/collections.js";
import type { Synset } from "./synsets.js";
import { wider } from "./word-senses.js";

const lines = new Map<Synset, Set<Synset>>();

/** A synset and all that it is a kind of. */
const lineOf = (synset: Synset): Set<Synset> =>
  remembered(lines, synset, () => new Set([synset, ...wider(synset).flatMap((parent) => [...lineOf(parent)])]));

/** The share of their lines of descent that two synsets have in common: 1 for the same, about 0.1 for strangers. */
export function nearness(first: Synset, second: Synset): number {
  const [own, other] = [lineOf(first), lineOf(second)];
  const shared = [...own].filter((synset) => other.has(synset)).length;
  return (2 * shared) / (own.size + other.size);
}

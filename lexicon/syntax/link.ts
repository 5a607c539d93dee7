import { separability } from "../../english/word-kinds.js";
import { ADVERB_PARTICLES, PARTICLES } from "../../english/words.js";
import type { Separability } from "../lab-sense.js";
import type { Part } from "./part.js";

/**
 * The keyed dialect writes "put away X" and "feed on X" alike, as a particle and an object. A parser does not.
 * A "separable" particle stands on either side of the object, and a "particle" only where it is written.
 */
export type Link = "separable" | "particle" | "preposition";

/** The only particle of some parts and the open object beside it, if they have such a pair. */
export function particlePair(parts: Part[]): { particle: Part; object: Part; objectFirst: boolean } | undefined {
  const at = parts.findIndex(({ kind, words }) => kind === "object" && !words);
  const [before, object, after] = [parts[at - 1], parts[at], parts[at + 1]];
  if (!object) return undefined;
  if (before?.kind === "particle") return { particle: before, object, objectFirst: false };
  return after?.kind === "particle" ? { particle: after, object, objectFirst: true } : undefined;
}

/** By what the entry says of itself, then by the phrasebook, then by the word. */
export function linkOf(verb: string, parts: Part[], stated: Separability = "unknown"): Link {
  const pair = particlePair(parts);
  if (!pair) return "particle";
  const word = pair.particle.words?.[0] ?? "";
  const unmoved = pair.objectFirst ? "particle" : "preposition";
  const isAlone = parts.filter(({ kind }) => kind === "particle").length === 1;
  if (!PARTICLES.has(word) || !isAlone || stated === "never") return unmoved;
  if (stated === "required" && pair.objectFirst) return "particle";
  if (stated !== "unknown") return "separable";
  const listed = separability(verb, word);
  if (listed === "separable") return "separable";
  return listed !== "inseparable" && ADVERB_PARTICLES.has(word) ? "separable" : unmoved;
}

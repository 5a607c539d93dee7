import { OBJECT, tokensOf, verbOf } from "../../english/pattern.js";
import { mayMove, separability } from "../../english/word-kinds.js";
import { ADVERB_PARTICLES, PARTICLES } from "../../english/words.js";
import type { Separability } from "../lab-sense.js";
import { movableParticle } from "../shape.js";
import type { Part } from "./part.js";

/**
 * The keyed dialect writes "put away X" and "feed on X" alike, as a particle and an object. A parser does not.
 * A "separable" particle stands on either side of the object, and a "particle" only where it is written.
 */
export type Link = "separable" | "particle" | "preposition";

export interface ParticlePair {
  particle: Part;
  object: Part;
  objectFirst: boolean;
}

/** Beside particles, "home" in "take X home" and "open" in "force X open". */
const couldMove = ({ kind, words }: Part): boolean =>
  kind === "particle" || (!!words && (kind === "adverb" || kind === "adjective"));

/** The only particle of some parts and the open object beside it, if they have such a pair. */
export function particlePair(parts: Part[]): ParticlePair | undefined {
  const at = parts.findIndex(({ kind, words }) => kind === "object" && !words);
  const [before, object, after] = [parts[at - 1], parts[at], parts[at + 1]];
  if (!object) return undefined;
  if (before && couldMove(before)) return { particle: before, object, objectFirst: false };
  return after && couldMove(after) ? { particle: after, object, objectFirst: true } : undefined;
}

/** By what the entry says of itself, then by the phrasebook, then by the word. */
export function linkOf(verb: string, parts: Part[], stated: Separability = "unknown"): Link {
  const pair = particlePair(parts);
  if (!pair) return "particle";
  const word = pair.particle.words?.[0] ?? "";
  const unmoved = pair.objectFirst || pair.particle.kind !== "particle" ? "particle" : "preposition";
  const isAlone = parts.filter(couldMove).length === 1;
  if (!mayMove(verb, word) || !isAlone || stated === "never") return unmoved;
  if (stated === "required" && pair.objectFirst) return "particle";
  if (stated !== "unknown") return "separable";
  const listed = separability(verb, word);
  if (listed === "separable" || !PARTICLES.has(word)) return "separable";
  return listed !== "inseparable" && ADVERB_PARTICLES.has(word) ? "separable" : unmoved;
}

/**
 * The SEPARABLE of a learned pattern, if it has a word that could move. By the pattern itself, then the phrasebook's sense
 * with this gloss, then the corpus. That counts all senses at once, and so has no say where they differ.
 */
export function separabilityOf(
  pattern: string,
  gloss?: string,
  inCorpus: Separability = "unknown",
): Separability | undefined {
  const particle = movableParticle(pattern);
  if (!particle) return undefined;
  if (tokensOf(pattern)[1] === OBJECT) return inCorpus === "required" ? "required" : "optional";
  const listed = separability(verbOf(pattern), particle, gloss);
  if (listed) return ({ separable: "optional", inseparable: "never", both: "unknown" } as const)[listed];
  return PARTICLES.has(particle) ? inCorpus : "optional";
}

// A run writes "bind to X" as the paper does, with a particle and an object. What a person teaches has a phrase.
import { elementsOf, verbOf } from "../../english/pattern.js";
import { isParticle, separability } from "../../english/word-kinds.js";
import { PREPOSITIONS } from "../../english/words.js";

/** The word between a verb and its noun, if the noun cannot stand before it: "to" in "bind to X", not "on" in "take on X". */
export function governingPreposition(pattern: string): string | undefined {
  const [link, object] = elementsOf(pattern);
  if (link?.kind !== "word" || object?.kind !== "place" || object.form !== "noun") return undefined;
  const [verb, { word }] = [verbOf(pattern), link];
  const mayBeParticle = isParticle(verb, word) || separability(verb, word) === "both";
  return PREPOSITIONS.has(word) && !mayBeParticle ? word : undefined;
}

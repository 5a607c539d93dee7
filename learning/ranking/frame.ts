import type { DictionarySense } from "../../english/dictionary-sense.js";
import { elementsOf, PLACES, placesOf } from "../../english/pattern.js";
import { ADVERB_PARTICLES, PREPOSITIONS } from "../../english/words.js";
import type { Features } from "../../models/scorer.js";
import type { Seed } from "../types.js";

/** How a verb's pattern takes the seed's arguments, and whether some sense is listed with all of its places. */
export function frameFeatures(
  { places, word }: Seed,
  pattern: string,
  listed: (DictionarySense | undefined)[],
): Features {
  const core = places.filter(({ adjunct }) => !adjunct);
  const required = placesOf(pattern).filter(({ optional }) => !optional);
  const promoted = required
    .flatMap(({ place }) => places[PLACES.indexOf(place)] ?? [])
    .filter(({ adjunct }) => adjunct);
  const words = elementsOf(pattern).flatMap((element) =>
    element.kind === "word" && !element.optional ? element.word : [],
  );
  const marksPlacesOnly = words.every((one) => PREPOSITIONS.has(one) && !ADVERB_PARTICLES.has(one));
  return {
    "seed: is an expression": Number(word.includes(" ")),
    "seed: has no object": Number(core.length === 0),
    "seed: has two places": Number(core.length > 1),
    "seed: has a clause": Number(core.some(({ form }) => form !== "noun" && form !== "possessor")),
    "frame: a place was added": Number(
      required.length > 1 && !listed.some((sense) => sense && placesOf(sense.pattern).length >= required.length),
    ),
    "frame: needs the seed's optional phrase": Number(promoted.length > 0),
    "frame: marks that phrase otherwise": Number(promoted.some(({ marker = "" }) => !words.includes(marker))),
    "frame: only prepositions, and two places": Number(marksPlacesOnly && required.length > 1),
  };
}

import { lacksObject, showsObject } from "../../corpus/objects.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { placesOf } from "../../english/pattern.js";
import type { Seed } from "../types.js";

/**
 * Whether a sentence has an object where the entry would. "She waited out the rain" says nothing for "wait out", nor
 * "We hunkered down" for "hunker down X", nor "It suffocated them with fumes" for "suffocate with X".
 */
export function fitsEntry(seed: Seed, pattern: string, { sentence, spans }: Attestation): boolean {
  if (seed.category !== "V") return true;
  const [first, second] = placesOf(pattern).filter(({ optional }) => !optional);
  if (!first) return !showsObject(sentence, spans);
  // The matcher has already seen to a possessor, a clause and a second place.
  if (first.form !== "noun" || second) return true;
  if (queryOf(pattern).decide(sentence)?.loose) return false;
  return !!seed.places[0]?.optional || !lacksObject(sentence, spans);
}

import { lacksObject, showsObject } from "../corpus/objects.js";
import { queryOf } from "../corpus/query.js";
import type { Attestation } from "../corpus/types.js";
import { frameOf } from "../lexicon/frame.js";
import type { Seed } from "./types.js";

/**
 * Whether a sentence has an object where the entry would. "She waited out the rain" says nothing for "wait out", nor
 * "We hunkered down" for "hunker down X", nor "It suffocated them with fumes" for "suffocate with X".
 */
export function fitsEntry(seed: Seed, pattern: string, { sentence, spans }: Attestation): boolean {
  if (!seed.hasObject) return !showsObject(sentence, spans);
  if (queryOf(pattern).decide(sentence)?.loose) return false;
  return !!frameOf(seed.sense)?.object?.optional || !lacksObject(sentence, spans);
}

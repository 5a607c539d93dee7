import { uniqueBy } from "../common/collections.js";
import { queryOf } from "../corpus/query.js";
import type { Attestation } from "../corpus/types.js";
import type { Library, Seed } from "./types.js";

const SENTENCES = 4;

/** Path 2: corpus sentences for an expression, after the one that the engineer picked, if any. */
export async function attest(
  seed: Seed,
  pattern: string,
  library: Library,
  picked?: Omit<Attestation, "spans">,
): Promise<Attestation[]> {
  const near = [seed.definition, ...seed.sentences, ...seed.synonyms].join(" ");
  const own = picked ? [{ ...picked, spans: queryOf(pattern).decide(picked.sentence)?.spans ?? [] }] : [];
  return uniqueBy([...own, ...(await library.sample(pattern, SENTENCES, near))], ({ sentence }) => sentence);
}

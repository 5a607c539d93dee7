import { uniqueBy } from "../../common/collections.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import type { Candidate, Work } from "../types.js";
import { fitsEntry } from "./fit.js";
import { likeliestFirst } from "./likeliest.js";

/** How many sentences the model is given, which it reads until one has the meaning. */
export const SENTENCES_GIVEN = 8;
const HITS_SEARCHED = 200;

/** Path 2: the corpus sentences that are likeliest to have the seed's meaning, after the one that the engineer picked. */
export async function attest(
  { seed, tools: { library, ask }, given }: Work,
  { pattern, gloss }: Candidate,
): Promise<Attestation[]> {
  const picked = given.attested
    ? [{ ...given.attested, spans: queryOf(pattern, seed.category).decide(given.attested.sentence)?.spans ?? [] }]
    : [];
  const hits = (await library.hits(pattern, HITS_SEARCHED, seed.category)).filter(
    (hit) => hit.whole && fitsEntry(seed, pattern, hit),
  );
  // A run without a model promises entries at once, so it waits for no model that fills blanks.
  const readers = ask ? library : { compare: library.compare };
  const { hits: weights } = await library.weights();
  const likeliest = (await likeliestFirst({ seed, pattern, gloss, category: seed.category }, hits, readers, weights))
    .slice(0, SENTENCES_GIVEN)
    .map(({ sentence, spans, source }) => ({ sentence, spans, source }));
  return uniqueBy([...picked, ...likeliest], ({ sentence }) => sentence);
}

import { uniqueBy } from "../../common/collections.js";
import type { Attestation } from "../../corpus/types.js";
import type { Candidate, Work } from "../types.js";
import { fitsEntry, fittingRoles } from "./fit.js";
import { likeliestFirst } from "./likeliest.js";
import { showing } from "./showing.js";

/** How many sentences the model is given, which it reads until one has the meaning. */
export const SENTENCES_GIVEN = 8;
const HITS_SEARCHED = 200;

/** Path 2: the corpus sentences that are likeliest to have the seed's meaning, after the one that the engineer picked. */
export async function attest(
  { seed, tools: { library, ask }, given }: Work,
  { pattern, gloss }: Pick<Candidate, "pattern" | "gloss">,
): Promise<Attestation[]> {
  const picked = given.attested
    ? [{ ...given.attested, spans: showing(pattern, [given.attested.sentence], seed.category)[0]?.spans ?? [] }]
    : [];
  const found = await library.hits(pattern, HITS_SEARCHED, seed.category);
  const hits = await fittingRoles(
    seed,
    found.filter((hit) => hit.whole && fitsEntry(seed, pattern, hit)),
    library,
  );
  // A run without a model promises entries at once, so it waits for no model that fills blanks.
  const comparers = ask ? library : { compare: library.compare };
  const likeliest = (await likeliestFirst({ seed, pattern, gloss }, hits, comparers, await library.fits()))
    .slice(0, SENTENCES_GIVEN)
    .map(({ sentence, spans, source }) => ({ sentence, spans, source }));
  return uniqueBy([...picked, ...likeliest], ({ sentence }) => sentence);
}

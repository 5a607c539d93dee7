import { uniqueBy } from "../../common/collections.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { describeSeed } from "../seeds/neighbourhood.js";
import type { Candidate, Work } from "../types.js";
import { fitsEntry } from "./fit.js";

const SENTENCES = 4;
const HITS_SEARCHED = 200;

/** Path 2: the corpus sentences that are likeliest to have the seed's meaning, after the one that the engineer picked. */
export async function attest(
  { seed, tools: { library }, given }: Work,
  { pattern }: Candidate,
): Promise<Attestation[]> {
  const picked = given.attested
    ? [{ ...given.attested, spans: queryOf(pattern).decide(given.attested.sentence)?.spans ?? [] }]
    : [];
  const hits = (await library.hits(pattern, HITS_SEARCHED)).filter((hit) => hit.whole && fitsEntry(seed, pattern, hit));
  const {
    likeness: [likeness = []],
  } = await library.compare(
    [describeSeed(seed)],
    hits.map(({ sentence }) => sentence),
  );
  const likeliest = hits
    .map(({ sentence, spans, source }, at) => ({
      attestation: { sentence, spans, source },
      likeness: likeness[at] ?? 0,
    }))
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, SENTENCES)
    .map(({ attestation }) => attestation);
  return uniqueBy([...picked, ...likeliest], ({ sentence }) => sentence);
}

import { remembered } from "../common/collections.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { Reader } from "../reading/reader.js";
import type { TrialSources } from "../review/trial/store.js";
import { fitsOf } from "./fits.js";
import type { Stores } from "./job.js";

const latest = new WeakMap<Lexicon, Map<boolean, { state: string; reader: Reader }>>();

/** A reader of the lexicon as it stands. The last one serves again, with all that it has looked up, until the lexicon changes. */
export async function readerOf(
  stores: Pick<Stores, "lexicon" | "fits">,
  { withPending = false } = {},
): Promise<Reader> {
  const fits = await fitsOf(stores.fits);
  const { lexicon } = stores;
  const fresh = Reader.of(lexicon, fits, { withPending });
  const state = `${lexicon.version} ${JSON.stringify(fresh.weights)}`;
  const kept = remembered(latest, lexicon, () => new Map());
  if (kept.get(withPending)?.state !== state) kept.set(withPending, { state, reader: fresh });
  return kept.get(withPending)?.reader ?? fresh;
}

export const trialSources = (stores: Pick<Stores, "lexicon" | "fits" | "corpus">): TrialSources => ({
  lexicon: stores.lexicon,
  corpus: stores.corpus,
  reader: () => readerOf(stores),
});

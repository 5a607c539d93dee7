import { Reader } from "../reading/reader.js";
import type { Admits } from "../reading/vocabulary.js";
import type { TrialSources } from "../review/trial/store.js";
import { fitsOf } from "./fits.js";
import type { Stores } from "./job.js";

/** A reader of the lexicon as it stands, with the workspace's weights. */
export async function readerOf(stores: Pick<Stores, "lexicon" | "fits">, admits?: Admits): Promise<Reader> {
  const fits = await fitsOf(stores.fits);
  return Reader.of(stores.lexicon, fits, admits);
}

export const trialSources = (stores: Pick<Stores, "lexicon" | "fits" | "corpus">): TrialSources => ({
  lexicon: stores.lexicon,
  corpus: stores.corpus,
  reader: () => readerOf(stores),
});

import { readFileSync } from "node:fs";
import { z } from "zod";
import { lazy, uniqueBy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import { type Fit, fitSchema } from "../models/scorer.js";
import { Document } from "../storage/document.js";

const fitsSchema = z.strictObject({
  version: z.literal(1, "expected version 1; a later version needs a later Lexwright"),
  fits: z.array(fitSchema),
});
/** Only what was fitted in a workspace. The rest follows the installed version. */
export type Fits = z.infer<typeof fitsSchema>;

export const openFits = (path: string): Document<Fits> =>
  new Document(path, fitsSchema, () => ({ version: 1, fits: [] }));

export const SHIPPED_FITS = packagePath("data/fits.json");

export const shippedFits = lazy((): Fit[] => JSON.parse(readFileSync(SHIPPED_FITS, "utf8")).fits);

/** A newer fit takes the place of an older one of the same scorer and basis. Other models keep theirs. */
const overlaid = (newer: Fit[], older: Fit[]): Fit[] =>
  uniqueBy([...newer, ...older], ({ scorer, basis }) => `${scorer} ${basis}`);

/** A workspace's own fits come first. One for another wording is passed over, and the shipped one is used. */
export const fitsOf = async (own: Document<Fits>): Promise<Fit[]> => [...(await own.read()).fits, ...shippedFits()];

export const fitsToShip = async (own: Document<Fits>): Promise<Fit[]> =>
  overlaid((await own.read()).fits, shippedFits());

export const saveFits = (own: Document<Fits>, fits: Fit[]): Promise<void> =>
  own.update((stored) => {
    stored.fits = overlaid(fits, stored.fits);
  });

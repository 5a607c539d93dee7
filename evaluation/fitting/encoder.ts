import { UserError } from "../../common/errors.js";
import type { Likeness } from "../../models/likeness.js";

/**
 * Which weights a fit is for: those with the encoder, or those for LEXWRIGHT_ENCODER=none. A fit is kept, so it does not
 * go on where the encoder is wanted and cannot be had.
 */
export async function comparisonToFit(likeness: Likeness): Promise<"encoded" | "unencoded"> {
  const missing = await likeness.whyMissing();
  if (missing) throw new UserError(`Nothing was fitted. ${missing} Try again once it can be downloaded.`);
  return (await likeness.compare([], [])).encoded ? "encoded" : "unencoded";
}

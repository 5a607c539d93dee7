import { messageOf, UserError } from "../common/errors.js";
import { inTime } from "../common/in-time.js";

const PATIENCE_MS = 30;

/** A part of a page that needs the corpus. One that takes longer is asked for again with `?wait=1`, and filled in then. */
export async function unlessSlow(part: Promise<object>, waits: boolean): Promise<object> {
  const told = part.catch((error) => ({
    failure: error instanceof UserError ? error.message : `The search failed: ${messageOf(error)}`,
  }));
  return waits ? told : ((await inTime(told, PATIENCE_MS)) ?? { isWaiting: true });
}

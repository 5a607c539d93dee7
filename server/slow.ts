import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../common/errors.js";

const PATIENCE_MS = 30;

/** A part of a page that needs the corpus. One that takes longer is asked for again with `?wait=1`, and filled in then. */
export function unlessSlow(part: Promise<object>, waits: boolean): Promise<object> {
  const told = part.catch((error) => ({
    failure: error instanceof UserError ? error.message : `The search failed: ${messageOf(error)}`,
  }));
  return waits ? told : Promise.race([told, sleep(PATIENCE_MS, { isWaiting: true }, { ref: false })]);
}

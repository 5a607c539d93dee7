import { setTimeout as sleep } from "node:timers/promises";
import { duration } from "../common/wording.js";
import { ModelError } from "../models/model.js";

const FIRST_WAIT_MS = 250;
const LONGEST_GUESS_MS = 30_000;
/** A limit that lasts longer than this is a quota. The run then stops, ready to resume. */
const PATIENCE_MS = 5 * 60_000;

/** A rate limit holds for the whole run. So every request waits it out, and none uses up its retries on it. */
export class Pace {
  private opensAt = 0;
  /** When the service last began to refuse, if it has answered nothing since. */
  private limitedSince?: number;

  async keep<Reply>(send: () => Promise<Reply>, signal?: AbortSignal): Promise<Reply> {
    for (;;) {
      while (Date.now() < this.opensAt) await sleep(this.opensAt - Date.now(), undefined, { signal });
      try {
        const reply = await send();
        this.limitedSince = undefined;
        return reply;
      } catch (error) {
        if (!(error instanceof ModelError) || error.holdUp !== "rate limit") throw error;
        this.close(error);
      }
    }
  }

  /** Where the service names no wait, it is as long as the limit has lasted, and so doubles. */
  private close({ message, waitMs }: ModelError): void {
    const now = Date.now();
    this.limitedSince ??= now;
    const lasted = now - this.limitedSince;
    const wait = Math.max(FIRST_WAIT_MS, waitMs || Math.min(lasted, LONGEST_GUESS_MS));
    if (lasted + wait > PATIENCE_MS) {
      const when = waitMs > PATIENCE_MS ? `in ${duration(waitMs / 1000)}` : "later";
      throw new ModelError(`${message} Resume ${when}, or choose another model.`, "fatal");
    }
    this.opensAt = Math.max(this.opensAt, now + wait);
  }
}

import { nameKey } from "./reviewers.js";

const HOLD_MS = 10 * 60_000;

/**
 * The entries that each reviewer has open, so that the queue hands the others different ones. A claim blocks nothing:
 * it ends with the person's next one, or after ten minutes.
 */
export class Claims {
  private readonly byReviewer = new Map<string, { who: string; entries: number[]; until: number }>();

  take(who: string, entries: number[]): void {
    this.byReviewer.set(nameKey(who), { who, entries, until: Date.now() + HOLD_MS });
  }

  /** Each entry that someone else has open, with who that is. */
  ofOthers(who: string): Map<number, string> {
    const held = new Map<number, string>();
    for (const [key, { who: reviewer, entries, until }] of this.byReviewer) {
      if (until < Date.now()) this.byReviewer.delete(key);
      else if (key !== nameKey(who)) for (const entry of entries) held.set(entry, reviewer);
    }
    return held;
  }
}

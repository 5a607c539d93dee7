// Tries the best waiting entries while a server has nothing else to do, so that the review list need not wait for them.
import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../common/errors.js";
import { flagsOf, type TrialSources, untriedOfBest } from "./store.js";

/** Twenty pages of the list. */
const AHEAD = 500;
const LOOK_AGAIN_MS = 1000;
const PAUSE_MS = 15;
/** The thread has other work if that takes more than this share of a pause. */
const BUSY = 0.3;

async function isIdle(): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await sleep(PAUSE_MS);
  return performance.eventLoopUtilization(before).utilization < BUSY;
}

/** One entry at a time, so that a request waits for no more than one. It ends with the signal. */
export async function tryAhead(sources: TrialSources, signal: AbortSignal): Promise<void> {
  try {
    for (;;) {
      for (const id of untriedOfBest(sources, AHEAD)) {
        if (!(await isIdle()) || signal.aborted || sources.lexicon.db.isLockedByAnother) break;
        await flagsOf(sources, [id], signal);
      }
      await sleep(LOOK_AGAIN_MS, undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted) console.error(`Entries are no longer tried before they are shown. ${messageOf(error)}`);
  }
}

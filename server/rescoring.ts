import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import type { RequestHandler } from "express";
import { messageOf } from "../common/errors.js";
import { inTime } from "../common/in-time.js";
import { inTurns } from "../common/steps.js";
import { rescoreQueue } from "../experience/queue.js";
import { learningIn } from "../experience/style.js";
import type { Site } from "./site.js";

/** A page waits this long, in milliseconds. The rest of a long queue is scored while it is read. */
const PATIENCE = { "on the way": 25, otherwise: 1500 };
const STARTS = ["/entries", "/entries/next", "/entries/by-seed"];
/** Lessons from more decisions than this take too long to draw between a decision and the next entry. */
const FEW_DECISIONS = 120;
/** They wait until no such entry has been asked for this long, but not for ever. */
const LULL = { milliseconds: 150, mostWaits: 10 };

/** Brings the queue's scores up to date for the review pages. Entries rise only when someone starts at its top. */
export function rescoring({ workspace: { db, memory }, closing }: Site): RequestHandler {
  let underWay: Promise<unknown> = Promise.resolve();
  let [decisions, busyUntil] = [0, 0];

  const pause = async (): Promise<void> => {
    await breathe();
    for (let waits = 0; performance.now() < busyUntil && waits < LULL.mostWaits; waits++)
      await sleep(LULL.milliseconds, undefined, { ref: false });
    closing.throwIfAborted();
  };

  const update = async (onlyDown: boolean): Promise<void> => {
    const stored = await memory.read();
    await pause();
    const learned = await inTurns(learningIn(db, stored), pause);
    decisions = learned.decisions;
    await rescoreQueue(db, learned.style, { onlyDown, pause });
  };

  return async ({ path, query }, _response, next) => {
    const onlyDown = !STARTS.includes(path) || !!(query.after || query.before);
    const isOnTheWay = !!(query.did || query.after);
    const isPutOff = isOnTheWay && decisions > FEW_DECISIONS;
    busyUntil = isPutOff ? performance.now() + LULL.milliseconds : 0;
    underWay = underWay
      .then(() => update(onlyDown))
      .catch((error) => closing.aborted || console.error(`The queue was not scored again. ${messageOf(error)}`));
    if (!isPutOff) await inTime(underWay, PATIENCE[isOnTheWay ? "on the way" : "otherwise"]);
    next();
  };
}

import type { RequestHandler } from "express";
import { messageOf } from "../common/errors.js";
import { inTime } from "../common/in-time.js";
import { rescoreQueue } from "../experience/queue.js";
import { learnedInTurns } from "../experience/style.js";
import type { Site } from "./site.js";

/** A page waits this long, in milliseconds. The rest is done while it is read, the top of the queue first. */
const PATIENCE = { "on the way": 10, otherwise: 1500 };
const STARTS = ["/entries", "/entries/next", "/entries/by-seed"];

/** Brings the queue's scores up to date before a review page. Entries rise only when someone starts at its top. */
export function rescoring({ workspace: { db, memory }, closing }: Site): RequestHandler {
  let underWay: Promise<unknown> = Promise.resolve();
  return async ({ path, query }, _response, next) => {
    const onlyDown = !STARTS.includes(path) || !!(query.after || query.before);
    underWay = underWay
      .then(() => memory.read())
      .then((stored) => learnedInTurns(db, stored, closing))
      .then(({ style }) => rescoreQueue(db, style, { onlyDown, signal: closing }))
      .catch((error) => closing.aborted || console.error(`The queue was not scored again. ${messageOf(error)}`));
    await inTime(underWay, PATIENCE[query.did || query.after ? "on the way" : "otherwise"]);
    next();
  };
}

import type { RequestHandler } from "express";
import { messageOf } from "../common/errors.js";
import { inTime } from "../common/in-time.js";
import { rescoreQueue } from "../experience/queue.js";
import { learnedIn } from "../experience/style.js";
import type { Site } from "./site.js";

/** A page waits this long. The rest of a long queue is scored while it is read. */
const PATIENCE_MS = 1500;
const STARTS = ["/entries", "/entries/next", "/entries/by-seed"];

/** Brings the queue's scores up to date before a review page. Entries rise only when someone starts at its top. */
export function rescoring({ workspace: { db, memory }, closing }: Site): RequestHandler {
  let underWay = Promise.resolve();
  return async ({ path, query }, _response, next) => {
    const onlyDown = !STARTS.includes(path) || !!(query.after || query.before);
    underWay = underWay
      .then(() => memory.read())
      .then((stored) =>
        closing.aborted ? undefined : rescoreQueue(db, learnedIn(db, stored).style, { onlyDown, signal: closing }),
      )
      .catch((error) => console.error(`The queue was not scored again. ${messageOf(error)}`));
    await inTime(underWay, PATIENCE_MS);
    next();
  };
}

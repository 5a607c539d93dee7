import type { RequestHandler } from "express";
import type { Site } from "./site.js";

/** Enough for any ordinary write of another process that begins just as a form's does. */
const PATIENCE_MS = 1000;

/** To wait for the write lock in SQLite would stop every page. So a form waits here, for as long as its sender does. */
export function waitForWriters(site: Site): RequestHandler {
  const { db } = site.workspace;
  db.waitAtMost(PATIENCE_MS);
  return async (request, response, next) => {
    if (request.method !== "POST") return next();
    // An import that is still reading its files holds no lock yet, but the form is meant for the lexicon that it brings.
    await site.importing;
    await db.whenFree(() => response.closed || db.transaction(() => {}));
    if (!response.closed) next();
  };
}

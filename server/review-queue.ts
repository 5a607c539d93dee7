import type { Request, Response } from "express";
import { type Entry, getEntry } from "../review/entries.js";
import { firstQueue, type Place, placeOf, QUEUES, queueOf, type ReviewFilter, SORTS } from "../review/queue.js";
import type { Database } from "../storage/database.js";
import { address, oneOf, returnTo, text, whole } from "./params.js";
import { whoIs } from "./reviewer.js";

/** An address that names no queue leads to its entry's or, without one, to the first that has work in it. */
export function filterIn(db: Database, query: Request["query"], response: Response, entry?: Entry): ReviewFilter {
  const filter = {
    sort: oneOf(query.sort, SORTS) ?? "score",
    text: text(query.text),
    region: text(query.region),
    run: whole(query.run),
    reviewer: whoIs(response),
  };
  const status = oneOf(query.status, QUEUES) ?? (entry ? queueOf(db, filter.reviewer, entry) : firstQueue(db, filter));
  return { status, ...filter };
}

/** An address in the same queue. */
export const inQueue = (path: string, { reviewer: _, ...filter }: ReviewFilter, more: object = {}): string =>
  address(path, { ...filter, ...more });

export const writtenPlace = ({ rank, id }: Place): string => `${rank}_${id}`;

export function placeIn(value: unknown): Place | undefined {
  const [rank = Number.NaN, id = Number.NaN] = text(value).split("_").map(Number);
  return Number.isFinite(rank) && Number.isFinite(id) ? { rank, id } : undefined;
}

export interface EntryInQueue {
  entry: Entry;
  filter: ReviewFilter;
  links: Record<"list" | "self" | "edit" | "asKind" | "move" | "next", string>;
}

/**
 * The entry of a request, and the addresses that keep its place in the queue. With `back`, it was opened from a screen of
 * many, and whatever is done with it leads back there.
 */
export function entryIn(db: Database, request: Request, response: Response): EntryInQueue {
  const entry = getEntry(db, whole(request.params.id) ?? 0);
  const filter = filterIn(db, request.query, response, entry);
  // An entry that was moved stands in the place of the one that it came from.
  const after = text(request.query.after) || undefined;
  const back = request.query.back ? returnTo(request.query.back) : undefined;
  const own = (path: string, more = {}): string =>
    inQueue(`/entries/${entry.id}${path}`, filter, { after, back, ...more });
  const next = back ?? inQueue("/entries/next", filter, { after: after ?? writtenPlace(placeOf(filter, entry)) });
  return {
    entry,
    filter,
    links: {
      list: inQueue("/entries", filter),
      self: back ?? own(""),
      edit: own("/edit"),
      asKind: own("/edit", { as: "kind" }),
      move: own("/move"),
      next,
    },
  };
}

/** A longer look was a break. */
const MAX_SECONDS = 600;

/** The seconds for each of a form's entries, since its page was shown. */
export function secondsSince(shownAt: unknown, entries = 1): number | undefined {
  const seconds = (Date.now() - (whole(shownAt) ?? 0)) / 1000 / entries;
  return seconds >= 0 && seconds <= MAX_SECONDS ? seconds : undefined;
}

import type { Request, Response } from "express";
import { type Entry, getEntry } from "../review/entries.js";
import { type Place, placeOf, QUEUES, queueOf, type ReviewFilter, SORTS } from "../review/queue.js";
import type { Database } from "../storage/database.js";
import { address, oneOf, text, whole } from "./params.js";
import { whoIs } from "./reviewer.js";

export const filterIn = (query: Request["query"], response: Response, entry?: Entry): ReviewFilter => ({
  status: oneOf(query.status, QUEUES) ?? (entry ? queueOf(entry) : "pending"),
  sort: oneOf(query.sort, SORTS) ?? "score",
  text: text(query.text),
  region: text(query.region),
  run: whole(query.run),
  reviewer: whoIs(response),
});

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

/** The entry of a request, and the addresses that keep its place in the queue. */
export function entryIn(db: Database, request: Request, response: Response): EntryInQueue {
  const entry = getEntry(db, whole(request.params.id) ?? 0);
  const filter = filterIn(request.query, response, entry);
  // An entry that was moved stands in the place of the one that it came from.
  const after = text(request.query.after) || undefined;
  const own = (path: string, more = {}): string => inQueue(`/entries/${entry.id}${path}`, filter, { after, ...more });
  const next = inQueue("/entries/next", filter, { after: after ?? writtenPlace(placeOf(filter, entry)) });
  return {
    entry,
    filter,
    links: {
      list: inQueue("/entries", filter),
      self: own(""),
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

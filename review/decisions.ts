import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Database } from "../storage/database.js";
import type { Change } from "./change-kinds.js";
import { type AddedFault, applyChange, currentState, refuseFaults, requireReadable } from "./changes.js";
import { type Entry, getEntry } from "./entries.js";
import { type Act, changesSince, insertChange, insertDecision } from "./history.js";
import {
  awaitingSecondReview,
  insertReview,
  JUDGING,
  type Mark,
  openReviewOf,
  type Policy,
  policyOf,
  reviewsOf,
  stateFrom,
  updateNeed,
  versionUnderReview,
  writePolicy,
} from "./reviews.js";
import { saveEntry } from "./save-entry.js";

/** An entry as the engineer saw it. With a version, a decision fails if the entry has changed since. */
export interface Seen {
  id: number;
  version?: number;
}

/** With a mark, the entry's status follows from its reviews, this one included. */
export type MarkedChange = Change & { mark?: Mark };

export const VERDICTS = ["approve", "reject", "restore"] as const;
export type Verdict = (typeof VERDICTS)[number];

const MAX_REASON = 1000;

function reviewed(db: Database, decision: number, { action }: Act, { mark, ...change }: MarkedChange): Change {
  if (change.kind !== "entry" || !mark) return change;
  const version = JUDGING.includes(action) ? versionUnderReview(db, change.id) : decision;
  insertReview(db, decision, change.id, version, mark);
  return { ...change, ...stateFrom(change, reviewsOf(db, change.id, version), policyOf(db)) };
}

/** Makes one change of a decision, and stores the thing's states before and after it. */
export function recordChange<T>(lexicon: Lexicon, decision: number, change: Change, apply: () => T): T {
  const before = currentState(lexicon, change);
  const result = apply();
  const after = currentState(lexicon, change);
  insertChange(lexicon.db, decision, before, after);
  if (after.kind === "entry") updateNeed(lexicon.db, after.id, after.status);
  return result;
}

/**
 * The one way in which a person changes anything: all or none, on record, and with an undo. A change that adds a fault
 * is refused, unless `excuses` lets it pass. Returns the decision's id.
 */
export function recordDecision(
  lexicon: Lexicon,
  act: Act,
  changes: MarkedChange[],
  excuses?: (fault: AddedFault) => boolean,
): number {
  const { db } = lexicon;
  if ([act, ...changes.map(({ mark }) => mark)].some((given) => (given?.reason ?? "").length > MAX_REASON))
    throw new UserError(`A reason has at most ${MAX_REASON} characters.`);
  return lexicon.transaction(() => {
    const decision = insertDecision(db, act);
    for (const change of changes) {
      if (act.action !== "undo") requireReadable(lexicon, change);
      const apply = (): AddedFault[] => applyChange(lexicon, reviewed(db, decision, act, change));
      const faults = recordChange(lexicon, decision, change, apply);
      refuseFaults(
        lexicon,
        faults.filter((fault) => !excuses?.(fault)),
      );
    }
    return decision;
  });
}

/** Someone got to these entries first. */
export class StaleEntries extends UserError {
  constructor(readonly entries: Entry[]) {
    const [first] = entries;
    super(
      `"${first?.pattern}" has changed since this page was loaded, and is now ${first?.status}. Nothing was saved.`,
      409,
    );
  }
}

const isAsSeen = (entry: Entry, { version }: Seen): boolean => version === undefined || version === entry.version;

/** The entry, unless it has changed since it was seen. */
export function entryAsSeen(db: Database, seen: Seen): Entry {
  const entry = getEntry(db, seen.id);
  if (!isAsSeen(entry, seen)) throw new StaleEntries([entry]);
  return entry;
}

/** Where another person's review is all that has happened since, and the entry needs a second, this is that second. */
function isSecondReview(db: Database, who: string, entry: Entry, { version = entry.version }: Seen): boolean {
  const open = openReviewOf(db, entry.id);
  const [change, ...others] = changesSince(db, entry, version);
  const onlyReviewed = !!change && others.length === 0 && JUDGING.includes(change.decision.action);
  return open?.need === "second-review" && open.reviewer !== who && onlyReviewed;
}

/** Whoever decides on an entry in dispute has seen both reviews, and so has the last word. */
export const markFor = (db: Database, entry: number, mark: Mark): Mark => ({
  settles: openReviewOf(db, entry)?.need === "disputed",
  ...mark,
});

function requireSome(seen: Seen[]): void {
  if (seen.length === 0) throw new UserError("No entry is selected. Tick at least one.");
}

/** Records one person's verdicts on some entries as one decision. */
export function review(lexicon: Lexicon, who: string, marked: (Seen & Mark)[]): number {
  const { db } = lexicon;
  requireSome(marked);
  return lexicon.transaction(() => {
    const items = uniqueBy(marked, ({ id }) => id).map((mark) => ({ mark, entry: getEntry(db, mark.id) }));
    const stale = items.filter(({ entry, mark }) => !isAsSeen(entry, mark) && !isSecondReview(db, who, entry, mark));
    if (stale.length) throw new StaleEntries(stale.map(({ entry }) => entry));
    const shared = (values: (string | undefined)[]) => (new Set(values).size === 1 ? values[0] : undefined);
    const action = shared(marked.map(({ verdict }) => verdict)) ?? "review";
    const changes = items.map(
      ({ entry: { id, status, reason, body }, mark }): MarkedChange => ({
        kind: "entry",
        id,
        status,
        reason,
        body,
        mark: markFor(db, id, mark),
      }),
    );
    return recordDecision(lexicon, { who, action, reason: shared(marked.map(({ reason }) => reason)) }, changes);
  });
}

/** "restore" sets an entry's reviews aside and makes it pending. It also rescues a candidate that was turned down. */
export function decide(lexicon: Lexicon, who: string, action: Verdict, seen: Seen[], reason = ""): number {
  if (action !== "restore")
    return review(
      lexicon,
      who,
      seen.map(({ id, version }) => ({ id, version, verdict: action, reason })),
    );
  requireSome(seen);
  return lexicon.transaction(() => {
    const entries = uniqueBy(seen, ({ id }) => id).map((one) => entryAsSeen(lexicon.db, one));
    const policy = policyOf(lexicon.db);
    const changes = entries.map(
      (entry): Change => ({ kind: "entry", id: entry.id, ...stateFrom(entry, [], policy), reason }),
    );
    return recordDecision(lexicon, { who, action, reason }, changes);
  });
}

const REPEAT_MS = 10_000;

/** The decision that a person has just made on these very entries, as when a button was clicked twice. */
export function justDecided(db: Database, who: string, action: string, seen: Seen[]): number | undefined {
  const since = seen.map(({ id, version }) => (version ? changesSince(db, getEntry(db, id), version) : []));
  const decision = since[0]?.[0]?.decision;
  if (!decision || since.some((changes) => changes.length !== 1 || changes[0]?.decision.id !== decision.id))
    return undefined;
  const isRecent = Date.now() - Date.parse(decision.at) < REPEAT_MS;
  return isRecent && decision.who === who && decision.action === action ? decision.id : undefined;
}

/** What is approved stays so. An entry that waits for a second review waits no longer if none is wanted now. */
export function setPolicy(lexicon: Lexicon, policy: Policy): void {
  const { db } = lexicon;
  lexicon.transaction(() => {
    writePolicy(db, policy);
    for (const id of awaitingSecondReview(db)) {
      const entry = getEntry(db, id);
      const state = entry.status === "pending" ? stateFrom(entry, reviewsOf(db, id), policy) : entry;
      if (state.status !== entry.status) saveEntry(lexicon, state, id);
      updateNeed(db, id, state.status);
    }
  });
}

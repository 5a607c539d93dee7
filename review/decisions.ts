import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Database } from "../storage/database.js";
import { type AddedFault, applyChange, type Change, currentState, refuseFaults } from "./changes.js";
import { type Entry, type EntryState, getEntry } from "./entries.js";
import {
  type Act,
  type Decision,
  findDecision,
  insertChange,
  insertDecision,
  lastDecision,
  laterDecision,
  markUndone,
  statesBefore,
  wasChangedSince,
} from "./history.js";

/** An entry as the engineer saw it. With a version, a decision fails if the entry has changed since. */
export interface Seen {
  id: number;
  version?: number;
}

export const VERDICTS = ["approve", "reject", "restore"] as const;
export type Verdict = (typeof VERDICTS)[number];

const MAX_REASON = 1000;

/**
 * The one way in which a person changes anything: all or none, on record, and with an undo. A change that adds a fault
 * is refused, unless `excuses` lets it pass. Returns the decision's id.
 */
export function recordDecision(
  lexicon: Lexicon,
  act: Act,
  changes: Change[],
  excuses?: (fault: AddedFault) => boolean,
): number {
  if ((act.reason ?? "").length > MAX_REASON) throw new UserError(`A reason has at most ${MAX_REASON} characters.`);
  return lexicon.transaction(() => {
    const decision = insertDecision(lexicon.db, act);
    for (const change of changes) {
      const before = currentState(lexicon, change);
      refuseFaults(
        lexicon,
        applyChange(lexicon, change).filter((fault) => !excuses?.(fault)),
      );
      insertChange(lexicon.db, decision, before, currentState(lexicon, change));
    }
    return decision;
  });
}

/** The entry, unless it has changed since it was seen. */
export function entryAsSeen(db: Database, { id, version }: Seen): Entry {
  const entry = getEntry(db, id);
  if (version === undefined || version === entry.version) return entry;
  throw new UserError(
    `"${entry.pattern}" has changed since this page was loaded, and is now ${entry.status}. Nothing was saved.`,
    409,
  );
}

/** Approval removes the learned mark and keeps the provenance. "restore" also rescues a candidate that was turned down. */
export function afterVerdict({ body }: EntryState, who: string, verdict: Verdict, reason: string): EntryState {
  const { LEARNED: _, ...sense } = body;
  const { approvedBy: _by, approvedAt: _at, ...provenance } = body.PROVENANCE;
  const approval = { approvedBy: who, approvedAt: new Date().toISOString() };
  if (verdict === "approve")
    return { status: "approved", reason, body: { ...sense, PROVENANCE: { ...provenance, ...approval } } };
  return {
    status: verdict === "reject" ? "rejected" : "pending",
    reason,
    body: { ...sense, LEARNED: true, PROVENANCE: provenance },
  };
}

export function decide(lexicon: Lexicon, who: string, action: Verdict, seen: Seen[], reason = ""): number {
  if (seen.length === 0) throw new UserError("No entry is selected. Tick at least one.");
  return lexicon.transaction(() => {
    const entries = uniqueBy(seen, ({ id }) => id).map((one) => entryAsSeen(lexicon.db, one));
    const changes = entries.map(
      (entry): Change => ({ kind: "entry", id: entry.id, ...afterVerdict(entry, who, action, reason) }),
    );
    return recordDecision(lexicon, { who, action, reason }, changes);
  });
}

/** Puts back what a decision changed. Later decisions on the same things have to be undone first. */
export function undo(lexicon: Lexicon, who: string, id = lastDecision(lexicon.db)): Decision {
  const { db } = lexicon;
  return lexicon.transaction(() => {
    const decision = id === undefined ? undefined : findDecision(db, id);
    if (!decision || decision.action === "undo") throw new UserError("There is no such decision to undo.", 404);
    if (decision.undone_by) throw new UserError(`Decision ${id} has already been undone.`, 409);
    const later = laterDecision(db, decision.id);
    if (later) throw new UserError(`Decision ${later} changed the same thing afterwards. Undo that one first.`, 409);
    const changes = statesBefore(db, decision.id);
    // What was mended may be faulty again. But a concept cannot go while a later edit relies on it.
    const isOldFault = (fault: AddedFault): boolean => !fault.id || !wasChangedSince(db, fault.id, decision.id);
    const undoing = recordDecision(lexicon, { who, action: "undo", reason: `decision ${id}` }, changes, isOldFault);
    markUndone(db, decision.id, undoing);
    return decision;
  });
}

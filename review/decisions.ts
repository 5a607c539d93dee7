import { isDeepStrictEqual } from "node:util";
import { UserError } from "../common/errors.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { Database } from "../storage/database.js";
import { duplicateOf, type Entry, type EntryState, getEntry, inUse, type LearnedSense, saveEntry } from "./entries.js";

/** An entry as the engineer saw it. With a version, a decision fails if the entry has changed since. */
export interface Seen {
  id: number;
  version?: number;
}

export interface Decision {
  id: number;
  at: string;
  who: string;
  action: string;
  reason: string;
  undone_by: number | null;
  count: number;
  entries: { id: number; pattern: string; sense: string | null }[];
}

export const VERDICTS = ["approve", "reject", "restore"] as const;
export type Verdict = (typeof VERDICTS)[number];

const MAX_REASON = 1000;
const ENTRIES_SHOWN = 8;

const stateOf = ({ status, reason, body }: EntryState): string => JSON.stringify({ status, reason, body });

/** The one way in which a person changes entries: all or none, and on record. Returns the decision's id. */
export function recordDecision(
  lexicon: Lexicon,
  { who, action, reason = "" }: { who: string; action: string; reason?: string },
  seen: Seen[],
  change: (entry: Entry) => EntryState,
): number {
  const { db } = lexicon;
  if (seen.length === 0) throw new UserError("No entry is selected. Tick at least one.");
  if (reason.length > MAX_REASON) throw new UserError(`A reason has at most ${MAX_REASON} characters.`);
  return db.transaction(() => {
    const values = [new Date().toISOString(), who, action, reason];
    const decision = Number(
      db.run("INSERT INTO decisions (at, who, action, reason) VALUES (?, ?, ?, ?)", ...values).lastInsertRowid,
    );
    for (const [id, version] of new Map(seen.map(({ id, version }) => [id, version]))) {
      const before = getEntry(db, id);
      if (version !== undefined && version !== before.version)
        throw new UserError(
          `"${before.pattern}" has changed since this page was loaded, and is now ${before.status}. Nothing was saved.`,
          409,
        );
      const after = saveEntry(lexicon, change(before), id);
      const becomesTwin =
        inUse(after.status) &&
        (!inUse(before.status) || after.words !== before.words || after.meaning !== before.meaning);
      const twin = becomesTwin && action !== "undo" && duplicateOf(db, after.words, after.meaning, id);
      if (twin)
        throw new UserError(`${twin} already has the words and meaning of "${after.pattern}". Nothing was saved.`);
      db.run("INSERT INTO changes VALUES (?, ?, ?, ?)", decision, id, stateOf(before), stateOf(after));
    }
    return decision;
  });
}

/** Approval removes the learned mark and keeps the provenance. "restore" also rescues a candidate that was turned down. */
export function decide(lexicon: Lexicon, who: string, action: Verdict, seen: Seen[], reason = ""): number {
  return recordDecision(lexicon, { who, action, reason }, seen, ({ body: { LEARNED: _, ...sense } }) => {
    const { approvedBy: _by, approvedAt: _at, ...provenance } = sense.PROVENANCE;
    if (action === "approve")
      return {
        status: "approved",
        reason,
        body: {
          ...sense,
          PROVENANCE: { ...provenance, approvedBy: who, approvedAt: new Date().toISOString() },
        } as LearnedSense,
      };
    return {
      status: action === "reject" ? "rejected" : "pending",
      reason,
      body: { ...sense, LEARNED: true, PROVENANCE: provenance } as LearnedSense,
    };
  });
}

const TO_UNDO = "SELECT max(id) FROM decisions WHERE undone_by IS NULL AND action != 'undo'";
export const lastDecision = (db: Database): number | undefined => db.count(TO_UNDO) || undefined;

/** Puts back what a decision changed. Later decisions on the same entries have to be undone first. */
export function undo(lexicon: Lexicon, who: string, id = lastDecision(lexicon.db)): Decision {
  const { db } = lexicon;
  return db.transaction(() => {
    const [decision] = id === undefined ? [] : selectDecisions(db, "WHERE id = ?", id);
    if (!decision || decision.action === "undo") throw new UserError("There is no such decision to undo.", 404);
    if (decision.undone_by) throw new UserError(`Decision ${id} has already been undone.`, 409);
    const later = db.count(
      `SELECT max(decision) FROM changes JOIN decisions ON decisions.id = decision WHERE decision > @id AND undone_by IS NULL
       AND action != 'undo' AND entry IN (SELECT entry FROM changes WHERE decision = @id)`,
      { id },
    );
    if (later) throw new UserError(`Decision ${later} changed the same entry afterwards. Undo that one first.`, 409);
    const changes = db.all<{ entry: number; before: string }>(
      "SELECT entry, before FROM changes WHERE decision = ?",
      id,
    );
    const before = new Map(changes.map(({ entry, before }) => [entry, JSON.parse(before) as EntryState]));
    const seen = changes.map(({ entry }) => ({ id: entry }));
    const undoing = recordDecision(
      lexicon,
      { who, action: "undo", reason: `decision ${id}` },
      seen,
      (entry) => before.get(entry.id) as EntryState,
    );
    db.run("UPDATE decisions SET undone_by = ? WHERE id = ?", undoing, id);
    return decision;
  });
}

function selectDecisions(db: Database, clause: string, ...values: unknown[]): Decision[] {
  return db
    .all<Decision>(
      `SELECT *, (SELECT count(*) FROM changes WHERE decision = id) AS count FROM decisions ${clause}`,
      ...values,
    )
    .map((decision) => ({
      ...decision,
      entries: db.all(
        "SELECT id, pattern, sense FROM changes JOIN entries ON id = entry WHERE decision = ? LIMIT ?",
        decision.id,
        ENTRIES_SHOWN,
      ),
    }));
}

export const findDecision = (db: Database, id: number): Decision | undefined =>
  selectDecisions(db, "WHERE id = ?", id)[0];

export const history = (db: Database, limit: number, offset = 0): Decision[] =>
  selectDecisions(db, "ORDER BY id DESC LIMIT ? OFFSET ?", limit, offset);

/** An entry's decisions, newest first, each with the fields of the sense that it changed. */
export function historyOf(db: Database, entry: number): (Decision & { fields: string[] })[] {
  return db
    .all<{ decision: number; before: string; after: string }>(
      "SELECT * FROM changes WHERE entry = ? ORDER BY decision DESC",
      entry,
    )
    .map((change) => {
      const [before, after] = [change.before, change.after].map((state) => (JSON.parse(state) as EntryState).body);
      const fields = Object.keys(after).filter(
        (field) => field !== "PROVENANCE" && !isDeepStrictEqual(before[field], after[field]),
      );
      return { ...(findDecision(db, change.decision) as Decision), fields };
    });
}

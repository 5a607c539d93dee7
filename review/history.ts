import { isDeepStrictEqual } from "node:util";
import type { Database } from "../storage/database.js";
import type { Change } from "./changes.js";
import type { Entry, EntryState, Status } from "./entries.js";

export interface Act {
  who: string;
  action: string;
  reason?: string;
}

interface DecisionRow extends Required<Act> {
  id: number;
  at: string;
  undone_by: number | null;
}

export interface Decision extends DecisionRow {
  /** How many things it changed. */
  count: number;
  entries: { id: number; pattern: string; sense: string | null }[];
  /** The senses, concepts and seeds that it changed. */
  revised: { kind: string; id: string }[];
}

interface ChangeRow {
  decision: number;
  kind: Change["kind"];
  id: string;
  before: string;
  after: string;
}

const ENTRIES_SHOWN = 8;

export function insertDecision(db: Database, { who, action, reason = "" }: Act): number {
  const values = [new Date().toISOString(), who, action, reason];
  return Number(
    db.run("INSERT INTO decisions (at, who, action, reason) VALUES (?, ?, ?, ?)", ...values).lastInsertRowid,
  );
}

export function insertChange(db: Database, decision: number, before: Change, after: Change): void {
  const stateOf = ({ kind: _kind, id: _id, ...state }: Change): string => JSON.stringify(state);
  db.run(
    "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
    decision,
    before.kind,
    String(before.id),
    stateOf(before),
    stateOf(after),
  );
}

export const markUndone = (db: Database, decision: number, by: number): void =>
  void db.run("UPDATE decisions SET undone_by = ? WHERE id = ?", by, decision);

/** The changes that would take a decision back, in the order in which to make them. */
export function statesBefore(db: Database, decision: number): Change[] {
  return db
    .all<ChangeRow>("SELECT * FROM changes WHERE decision = ? ORDER BY rowid DESC", decision)
    .map(({ kind, id, before }) => ({ ...JSON.parse(before), kind, id: kind === "entry" ? Number(id) : id }));
}

/** An entry as it was before a decision. */
export function stateBefore(db: Database, decision: number, entry: number): EntryState | undefined {
  const [before] = db.column<string>(
    "SELECT before FROM changes WHERE decision = ? AND kind = 'entry' AND id = ?",
    decision,
    String(entry),
  );
  return before ? JSON.parse(before) : undefined;
}

/** What people have done to an entry since it had a version, oldest first. Each change raises the version by one. */
export function changesSince(
  db: Database,
  entry: Entry,
  version: number,
): { decision: DecisionRow; before: EntryState }[] {
  return db
    .all<DecisionRow & { before: string }>(
      `SELECT decisions.*, before FROM changes JOIN decisions ON decisions.id = decision
       WHERE kind = 'entry' AND changes.id = ? ORDER BY decision DESC LIMIT ?`,
      String(entry.id),
      Math.max(0, entry.version - version),
    )
    .reverse()
    .map(({ before, ...decision }) => ({ decision, before: JSON.parse(before) }));
}

/** A person's latest decision that still stands. */
export const lastDecision = (db: Database, who: string): number | undefined =>
  db.column<number>(
    "SELECT id FROM decisions WHERE who = ? AND undone_by IS NULL AND action != 'undo' ORDER BY id DESC LIMIT 1",
    who,
  )[0];

/** The latest standing decision after this one that changed any of the same things, leaving some actions aside. */
export const laterDecision = (db: Database, id: number, except: string[]): DecisionRow | undefined =>
  db.get(
    `SELECT decisions.* FROM changes AS own JOIN changes AS later USING (kind, id)
     JOIN decisions ON decisions.id = later.decision
     WHERE own.decision = @id AND later.decision > @id AND undone_by IS NULL
       AND action NOT IN (SELECT value FROM json_each(@except)) ORDER BY later.decision DESC LIMIT 1`,
    { id, except: JSON.stringify([...except, "undo"]) },
  );

/** Whether a standing decision after the given one changed a sense, learned or not, or a concept. */
export const wasChangedSince = (db: Database, id: string, decision: number): boolean =>
  db.count(
    `SELECT count(*) FROM changes JOIN decisions ON decisions.id = decision
     WHERE decision > @decision AND undone_by IS NULL AND action != 'undo'
       AND (changes.id = @id OR (kind = 'entry' AND after ->> '$.body.SENSE' = @id))`,
    { id, decision },
  ) > 0;

/** Whether a person has had a hand in an entry, which a run must then leave alone. */
export const wasDecided = (db: Database, entry: number): boolean =>
  db.count("SELECT count(*) FROM changes WHERE kind = 'entry' AND id = ?", String(entry)) > 0;

function selectDecisions(db: Database, clause: string, ...values: unknown[]): Decision[] {
  const count = "(SELECT count(*) FROM changes WHERE decision = decisions.id) AS count";
  return db.all<Decision>(`SELECT *, ${count} FROM decisions ${clause}`, ...values).map((decision) => ({
    ...decision,
    entries: db.all(
      `SELECT entries.id, pattern, sense FROM changes CROSS JOIN entries ON entries.id = changes.id
       WHERE decision = ? AND kind = 'entry' ORDER BY changes.rowid LIMIT ?`,
      decision.id,
      ENTRIES_SHOWN,
    ),
    revised: db.all("SELECT kind, id FROM changes WHERE decision = ? AND kind != 'entry'", decision.id),
  }));
}

export const findDecision = (db: Database, id: number): Decision | undefined =>
  selectDecisions(db, "WHERE id = ?", id)[0];

/** The latest first, and everyone's unless a person is named. */
export const history = (db: Database, limit: number, offset = 0, who = ""): Decision[] =>
  selectDecisions(db, "WHERE @who IN ('', who) ORDER BY id DESC LIMIT @limit OFFSET @offset", { who, limit, offset });

/** The entries that a decision changed, each with its status before and after. */
export const entriesOfDecision = (
  db: Database,
  decision: number,
  limit: number,
  offset: number,
): { id: number; pattern: string; before: Status; after: Status; reason: string }[] =>
  db.all(
    `SELECT entries.id, pattern, before ->> 'status' AS before, after ->> 'status' AS after, after ->> 'reason' AS reason
     FROM changes CROSS JOIN entries ON entries.id = changes.id
     WHERE decision = ? AND kind = 'entry' ORDER BY changes.rowid LIMIT ? OFFSET ?`,
    ...[decision, limit, offset],
  );

function changedFields({ before, after }: ChangeRow): string[] {
  const [old, now] = [JSON.parse(before).body, JSON.parse(after).body];
  if (!old || !now) return [];
  return Object.keys(now).filter(
    (field) => !["PROVENANCE", "LEARNED", "SENSE"].includes(field) && !isDeepStrictEqual(old[field], now[field]),
  );
}

/** The decisions on one thing, newest first, each with the fields that it changed. */
export function historyOf(
  db: Database,
  kind: Change["kind"],
  id: string | number,
): (Decision & { fields: string[] })[] {
  return db
    .all<ChangeRow>("SELECT * FROM changes WHERE kind = ? AND id = ? ORDER BY decision DESC", kind, String(id))
    .flatMap((change) =>
      selectDecisions(db, "WHERE id = ?", change.decision).map((decision) => ({
        ...decision,
        fields: changedFields(change),
      })),
    );
}

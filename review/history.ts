import { uniqueBy } from "../common/collections.js";
import { differingFields, type Effect, effectOf, thingOf } from "../lexicon/merge/fields.js";
import type { Database } from "../storage/database.js";
import type { Change } from "./change-kinds.js";
import type { Entry, EntryState, Status } from "./entries.js";
import { enrol, knownAs } from "./reviewers.js";
import { RULES_ACTION } from "./rules.js";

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
  /** It changed more than are listed here. */
  isCut: boolean;
  entries: { id: number; pattern: string; sense: string | null }[];
  /** The first of the senses, concepts and seeds that it changed. */
  revised: Revised[];
}

interface ChangeRow {
  decision: number;
  kind: Change["kind"];
  id: string;
  before: string;
  after: string;
}

const CHANGES_SHOWN = 8;

export function insertDecision(db: Database, { who, action, reason = "" }: Act): number {
  const values = [new Date().toISOString(), enrol(db, who), action, reason];
  return Number(
    db.run("INSERT INTO decisions (at, who, action, reason) VALUES (?, ?, ?, ?)", ...values).lastInsertRowid,
  );
}

export const actionOf = (db: Database, decision: number): string =>
  db.column<string>("SELECT action FROM decisions WHERE id = ?", decision)[0] ?? "";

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

/** What a decision changed, last first. A state before is `lost` where an earlier format did not keep it. */
export function changesOf(db: Database, decision: number): { before: Change & { lost?: true }; after: Change }[] {
  return db.all<ChangeRow>("SELECT * FROM changes WHERE decision = ? ORDER BY rowid DESC", decision).map((row) => {
    const thing = { kind: row.kind, id: row.kind === "entry" ? Number(row.id) : row.id };
    return { before: { ...JSON.parse(row.before), ...thing }, after: { ...JSON.parse(row.after), ...thing } };
  });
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
    knownAs(db, who),
  )[0];

/** What one key may take back: a person's latest decision, unless that is an import or a change of the rules. */
export function lastSlip(db: Database, who: string): number | undefined {
  const last = lastDecision(db, who);
  return last && !["import", RULES_ACTION].includes(actionOf(db, last)) ? last : undefined;
}

const STANDS = "undone_by IS NULL AND action != 'undo'";

/** The standing decisions after this one that changed any of the same things, the latest first. */
export const laterDecisions = (db: Database, id: number): (DecisionRow & { kind: Change["kind"]; thing: string })[] =>
  db.all(
    `SELECT decisions.*, kind, own.id AS thing FROM changes AS own JOIN changes AS later USING (kind, id)
     JOIN decisions ON decisions.id = later.decision
     WHERE own.decision = @id AND later.decision > @id AND ${STANDS} ORDER BY later.decision DESC`,
    { id },
  );

/** The latest decision that still stands, of any action or of one. */
export const latestStanding = (db: Database, action?: string): DecisionRow | undefined =>
  db.get(`SELECT * FROM decisions WHERE ${STANDS} AND action = coalesce(?, action) ORDER BY id DESC`, action ?? null);

/** The versions that a sense or a concept has had, oldest first, each with the decision that replaced it. */
export const earlierVersions = (db: Database, kind: string, id: string | number): { body: object; by: DecisionRow }[] =>
  db
    .all<DecisionRow & { body: string }>(
      `SELECT decisions.*, before -> 'body' AS body FROM changes JOIN decisions ON decisions.id = decision
       WHERE kind = ? AND changes.id = ? AND before ->> 'body' IS NOT NULL ORDER BY decision`,
      kind,
      String(id),
    )
    .map(({ body, ...by }) => ({ body: JSON.parse(body), by }));

/** Whether a standing decision after the given one changed a sense, learned or not, or a concept. */
export const wasChangedSince = (db: Database, id: string, decision: number): boolean =>
  db.count(
    `SELECT count(*) FROM changes JOIN decisions ON decisions.id = decision
     WHERE decision > @decision AND undone_by IS NULL AND action != 'undo'
       AND (changes.id = @id OR (kind = 'entry' AND after ->> '$.body.SENSE' = @id))`,
    { id, decision },
  ) > 0;

/** Whether a person has had a hand in an entry, and has not undone that. A run must then leave it alone. */
export const wasDecided = (db: Database, entry: number): boolean =>
  db.count(
    `SELECT count(*) FROM changes JOIN decisions ON decisions.id = decision
     WHERE kind = 'entry' AND changes.id = ? AND ${STANDS} AND action != ?`,
    String(entry),
    RULES_ACTION,
  ) > 0;

/** A sense, concept or seed that a decision changed. A clash that it raised or settled is listed under its thing. */
export interface Revised {
  kind: string;
  id: string;
  what: Effect | "clash raised" | "clash settled";
  fields: string[];
}

function revisedOf({ kind, id, before, after }: ChangeRow): Revised {
  const [old, now] = [JSON.parse(before).body, JSON.parse(after).body];
  if (kind === "clash") return { ...thingOf(id), what: now ? "clash raised" : "clash settled", fields: [] };
  return { kind, id, what: effectOf(old, now), fields: old && now ? differingFields(old, now) : [] };
}

export const revisedBy = (db: Database, decision: number, limit: number, offset = 0): Revised[] =>
  db
    .all<ChangeRow>(
      `SELECT * FROM changes WHERE rowid IN (
         SELECT rowid FROM changes WHERE decision = ? AND kind != 'entry' ORDER BY rowid LIMIT ? OFFSET ?) ORDER BY rowid`,
      ...[decision, limit, offset],
    )
    .map(revisedOf);

function selectDecisions(db: Database, clause: string, ...values: unknown[]): Decision[] {
  const count = "(SELECT count(*) FROM changes WHERE decision = decisions.id) AS count";
  return db.all<Decision>(`SELECT *, ${count} FROM decisions ${clause}`, ...values).map((decision) => {
    const entries = db.all<Decision["entries"][number]>(
      `SELECT entries.id, pattern, sense FROM changes CROSS JOIN entries ON entries.id = changes.id
       WHERE decision = ? AND kind = 'entry' ORDER BY changes.rowid LIMIT ?`,
      decision.id,
      CHANGES_SHOWN,
    );
    const revised = revisedBy(db, decision.id, CHANGES_SHOWN);
    const isCut = decision.count > entries.length + revised.length;
    return { ...decision, entries, revised: uniqueBy(revised, ({ kind, id }) => `${kind} ${id}`), isCut };
  });
}

export const findDecision = (db: Database, id: number): Decision | undefined =>
  selectDecisions(db, "WHERE id = ?", id)[0];

/** The latest first, and everyone's unless a person is named. */
export const history = (db: Database, limit: number, offset = 0, who = ""): Decision[] =>
  selectDecisions(db, "WHERE @who IN ('', who) ORDER BY id DESC LIMIT @limit OFFSET @offset", {
    who: who && knownAs(db, who),
    limit,
    offset,
  });

/** An entry that a decision changed, with its status before and after, and the verdict that it was given. */
export interface Decided {
  id: number;
  pattern: string;
  before: Status;
  after: Status;
  verdict: "approve" | "reject" | null;
  reason: string;
}

export const entriesOfDecision = (db: Database, decision: number, limit: number, offset: number): Decided[] =>
  db.all(
    `SELECT entries.id, pattern, before ->> 'status' AS before, after ->> 'status' AS after, verdict,
       coalesce(reviews.reason, after ->> 'reason') AS reason
     FROM changes CROSS JOIN entries ON entries.id = changes.id
       LEFT JOIN reviews ON reviews.entry = entries.id AND reviews.decision = changes.decision
     WHERE changes.decision = ? AND kind = 'entry' ORDER BY changes.rowid LIMIT ? OFFSET ?`,
    ...[decision, limit, offset],
  );

/** The verdicts that a decision gave. */
export const verdictsOf = (db: Database, decision: number): Pick<Decided, "id" | "pattern" | "verdict" | "reason">[] =>
  db.all(
    `SELECT entry AS id, pattern, verdict, reviews.reason FROM reviews CROSS JOIN entries ON entries.id = entry
     WHERE decision = ? ORDER BY entry`,
    decision,
  );

function changedFields({ before, after }: ChangeRow): string[] {
  const [old, now] = [JSON.parse(before).body, JSON.parse(after).body];
  if (!old || !now) return [];
  return differingFields(old, now).filter((field) => !["PROVENANCE", "LEARNED", "SENSE"].includes(field));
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

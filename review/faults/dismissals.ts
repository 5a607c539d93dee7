// A fault that is known and accepted can be dismissed. It stays so until that decision is undone.
import { UserError } from "../../common/errors.js";
import type { Checked, StoredFault } from "../../lexicon/store/faults.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { Database } from "../../storage/database.js";
import { recordDecision } from "../decisions.js";

export const openFaults = (db: Database, code?: string): StoredFault[] =>
  db.all(
    "SELECT id, code, message, kind FROM open_faults WHERE code = coalesce(?, code) ORDER BY kind DESC, id",
    code ?? null,
  );

export const openFaultsOf = (db: Database, kind: Checked["kind"], id: string): StoredFault[] =>
  db.all("SELECT * FROM open_faults WHERE kind = ? AND id = ?", kind, id);

export const countOpenFaults = (db: Database): number => db.count("SELECT count(*) FROM open_faults");

export type DismissedFault = StoredFault & { decision: number; who: string; at: string; reason: string };

/** The dismissed faults that are still there, the latest first. */
export const dismissedFaults = (db: Database): DismissedFault[] =>
  db.all(
    `SELECT fault.id, code, message, kind, dismissal AS decision, who, at, reason
     FROM faults_with_dismissal AS fault JOIN decisions ON decisions.id = dismissal ORDER BY dismissal DESC, kind DESC, fault.id`,
  );

/** A dismissal covers its fault under a concept's new name too. */
export const carryDismissals = (db: Database, from: string, to: string): void =>
  void db.run(
    `INSERT OR IGNORE INTO dismissals
     SELECT kind, iif(kind = 'concept' AND id = @from, @to, id),
       trim(replace(replace(' ' || message, ' ' || @from || ' ', ' ' || @to || ' '), ' ' || @from || '.', ' ' || @to || '.')), decision
     FROM dismissals`,
    { from, to },
  );

/** Only these faults are dismissed. Another sense that comes to have the same one is listed. */
export function dismissFaults(lexicon: Lexicon, who: string, faults: StoredFault[], reason: string): number {
  if (!reason.trim()) throw new UserError("Say why it is dismissed, for whoever meets it next.");
  return lexicon.transaction(() => {
    const decision = recordDecision(lexicon, { who, action: "dismiss faults", reason: reason.trim() }, []);
    for (const { kind, id, message } of faults)
      lexicon.db.run("INSERT INTO dismissals VALUES (?, ?, ?, ?)", kind, id, message, decision);
    return decision;
  });
}

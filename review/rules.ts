// The rules that a workspace has had. A change of them is a decision, so its undo is as if it had never been made.
import { UserError } from "../common/errors.js";
import { counted } from "../common/wording.js";
import type { Database } from "../storage/database.js";
import type { Policy } from "./standing.js";

export const RULES_ACTION = "change rules";

const standingRules = (db: Database): (Policy & { since: number })[] =>
  db.all(
    `SELECT since, approvals, sample FROM review_rules LEFT JOIN decisions ON decisions.id = decision
     WHERE undone_by IS NULL ORDER BY review_rules.rowid`,
  );

/** A verdict is held to the mildest rules that there have been since it was given. So what is approved stays so. */
export function rulesFor(db: Database, decision: number): Policy {
  const all = standingRules(db);
  const since = all.slice(all.findLastIndex((rules) => rules.since <= decision));
  return {
    approvals: Math.min(...since.map(({ approvals }) => approvals)),
    sample: Math.min(...since.map(({ sample }) => sample)),
  };
}

export const policyOf = (db: Database): Policy => rulesFor(db, Number.POSITIVE_INFINITY);

export function checkPolicy({ approvals, sample }: Policy): void {
  if (approvals !== 1 && approvals !== 2) throw new UserError("An entry needs 1 approval or 2.");
  if (!(sample >= 0 && sample <= 100)) throw new UserError("The sample is a percentage from 0 to 100.");
}

export const insertRules = (db: Database, decision: number, { approvals, sample }: Policy): void =>
  void db.run("INSERT INTO review_rules VALUES (?, ?, ?, ?)", decision, decision, approvals, sample);

/** "2 approvals and a blind sample of 10%" */
export const policyInWords = ({ approvals, sample }: Policy): string =>
  `${counted(approvals, "approval")} and ${sample ? `a blind sample of ${sample}%` : "no blind sample"}`;

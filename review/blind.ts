// While an entry waits for a second review it is pending, so its first verdict is only in the record of decisions.
// That is hidden here from all but the person who gave it.
import type { Database } from "../storage/database.js";
import type { Decision } from "./history.js";

/** The SQL for the entries whose verdict is hidden from @reviewer. */
export const HIDDEN = "SELECT entry FROM open_reviews WHERE need = 'second-review' AND reviewer IS NOT @reviewer";

export const isHiddenFrom = (db: Database, reviewer: string, entry: number): boolean =>
  db.column(`${HIDDEN} AND entry = @entry`, { reviewer, entry }).length > 0;

/** The entries on which a decision gave a verdict that is hidden from a person. */
export const hiddenInDecision = (db: Database, reviewer: string, decision: number): number[] =>
  db.column(`${HIDDEN} AND entry IN (SELECT entry FROM reviews WHERE decision = @decision)`, { reviewer, decision });

/** A decision as a person may see it. Its action and its reason would tell the verdict. */
export const decisionShownTo = <Shown extends Decision>(db: Database, who: string, decision: Shown): Shown =>
  hiddenInDecision(db, who, decision.id).length > 0 ? { ...decision, action: "review", reason: "" } : decision;

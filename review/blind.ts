// While an entry waits for a second review, its first verdict is hidden from all but the person who gave it.
import type { Database } from "../storage/database.js";
import type { Entry } from "./entries.js";
import type { Decision } from "./history.js";
import { unreviewed } from "./standing.js";

/** The SQL for the entries whose verdict is hidden from @reviewer. */
export const HIDDEN = "SELECT entry FROM open_reviews WHERE need = 'second-review' AND reviewer IS NOT @reviewer";

export const isHiddenFrom = (db: Database, reviewer: string, entry: number): boolean =>
  db.column(`${HIDDEN} AND entry = @entry`, { reviewer, entry }).length > 0;

/** An entry as a person may see it. A rejected candidate may have no number, so that is left out too. */
export const asShownTo = (db: Database, who: string, entry: Entry): Entry =>
  isHiddenFrom(db, who, entry.id) ? { ...entry, ...unreviewed(entry), sense: null } : entry;

/** The entries on which a decision gave a verdict that is hidden from a person. */
export const hiddenInDecision = (db: Database, reviewer: string, decision: number): number[] =>
  db.column(`${HIDDEN} AND entry IN (SELECT entry FROM reviews WHERE decision = @decision)`, { reviewer, decision });

/** A decision as a person may see it. Its action and its reason would tell the verdict, as would a moved entry. */
export function decisionShownTo<Shown extends Decision>(db: Database, who: string, decision: Shown): Shown {
  if (hiddenInDecision(db, who, decision.id).length === 0) return decision;
  const unmoved = decision.action === "move" && { count: 1, entries: decision.entries.slice(0, 1) };
  return { ...decision, ...unmoved, action: "review", reason: "" };
}

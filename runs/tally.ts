import type { Database } from "../storage/database.js";
import { countTasks } from "./store.js";

export interface Tally {
  /** Seeds that were left when the run was cancelled. */
  cancelled: number;
  /** Entries that waited for review unvalidated, and that this run's model did not accept. */
  leftQueue: number;
  /** The models that validated its finished seeds. A resumed run, or one with workers, may have several. */
  models: { model: string; seeds: number }[];
}

export const tallyOf = (db: Database, run: number): Tally => ({
  cancelled: countTasks(db, run, "cancelled"),
  leftQueue: db.count("SELECT total(withdrawn) FROM tasks WHERE run = ? AND status = 'done'", run),
  models: db.all(
    "SELECT model, count(*) AS seeds FROM tasks WHERE run = ? AND status = 'done' GROUP BY model ORDER BY min(rowid)",
    run,
  ),
});

import { type Entry, selectEntries } from "../review/entries.js";
import type { Database } from "../storage/database.js";

export interface ExportOptions {
  /** Also the entries that nobody has approved yet. They keep their learned mark. */
  learned?: boolean;
}

export const exportedEntries = (db: Database, { learned }: ExportOptions): Entry[] =>
  selectEntries(db, "WHERE status = 'approved' OR (status = 'pending' AND ?) ORDER BY id", Number(!!learned));

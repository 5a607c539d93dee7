// The scores that experience gives to waiting entries. They order the queue, and are no part of an entry or its history.
import type { Database } from "../storage/database.js";

/** What one lesson adds to an entry's log-odds. */
export interface Move {
  id: string;
  text: string;
  shift: number;
}

/** The undecided entries that were last scored under none of some styles, the pending ones first. */
export const entriesToRescore = (db: Database, styles: string[]): number[] =>
  ["pending", "worth-a-look", "turned-down"].flatMap((status) =>
    db.column<number>(
      `SELECT id FROM entries INDEXED BY entries_by_score WHERE status = ? AND NOT EXISTS (
         SELECT 1 FROM rescored WHERE entry = entries.id AND style IN (SELECT value FROM json_each(?)))
       ORDER BY by_score`,
      status,
      JSON.stringify(styles),
    ),
  );

/** The entries that are pending or worth a look, less those that a style is known to leave alone. */
export const entriesItMayMove = (db: Database, style: string): number[] =>
  db.column(
    `SELECT id FROM entries INDEXED BY entries_by_score WHERE status IN ('pending', 'worth-a-look')
       AND NOT EXISTS (SELECT 1 FROM rescored WHERE entry = entries.id AND style = ? AND moves = '[]') ORDER BY id`,
    style,
  );

/** Any change to the entry itself gives it its run's score again, and removes this record. */
export function saveScore(db: Database, entry: number, style: string, score: number | null, moves: Move[]): void {
  db.run("UPDATE entries SET score = @score WHERE id = @entry AND score IS NOT @score", { entry, score });
  db.run("REPLACE INTO rescored VALUES (?, ?, ?)", entry, style, JSON.stringify(moves));
}

export const movesOfEntry = (db: Database, entry: number): Move[] =>
  JSON.parse(db.column<string>("SELECT moves FROM rescored WHERE entry = ?", entry)[0] ?? "[]");

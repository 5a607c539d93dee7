// What the main thread asks about the counts. Unlike the counting itself, it needs no parser.
import type { Database } from "../storage/database.js";
import { DAMAGED } from "./quality.js";
import { BAND } from "./schema.js";
import { IN_SCOPE } from "./sentences.js";

export interface CountingState {
  /** The words of the chosen corpora, and how many of them are in files that are counted. */
  words: number;
  counted: number;
  /** Changes whenever the counts of the chosen corpora do. */
  version: string;
}

export const CHOSEN = { corpus: null };
/** Two threads count a file, one its even sentences and one its odd. Each sets its own bit of the file's `counted`. */
export const HALVES = [0, 1];

export const countingState = (db: Database): CountingState =>
  db.get<CountingState>(
    `SELECT total(words) AS words, total(words * (counted % 2 + counted / 2)) / 2 AS counted,
       coalesce(group_concat(concat(id, substr(hash, 1, 8), words, counted, format, text_column, encoding)), '') AS version
     FROM files WHERE ${IN_SCOPE}`,
    CHOSEN,
  ) ?? { words: 0, counted: 0, version: "" };

/** A sentence with words blanked out is no example. */
export const exampleOf = (db: Database, example: number): string | undefined =>
  db.column<string>("SELECT text FROM sentences WHERE id = ? AND band != ?", example % BAND, DAMAGED)[0];

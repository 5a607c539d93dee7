import { UserError } from "../common/errors.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Database } from "../storage/database.js";

/** The first three have a sense number. The others are candidates that validation did not accept. */
export const STATUSES = [
  "pending",
  "approved",
  "rejected",
  "worth-a-look",
  "turned-down",
  "unattested",
  "unreadable",
] as const;
/** An entry is withdrawn when the decision that made it is undone. It is then in no list, and only History has it. */
export type Status = (typeof STATUSES)[number] | "withdrawn";

/** What a decision changes, and an undo puts back. */
export interface EntryState {
  status: Status;
  reason: string;
  body: LearnedSense;
}

/** A candidate that a run found. While it is pending or approved, its sense is in the lexicon. */
export interface Entry extends EntryState {
  id: number;
  /** Rises with every change, so that a stale form can be told from a fresh one. */
  version: number;
  sense: string | null;
  category: string;
  /** How it is meant to differ from its seed's meaning, if at all. */
  proposes: "addition" | "concept" | "opposite" | "";
  pattern: string;
  words: string;
  meaning: string;
  seed: string;
  concept: string;
  region: string;
  run: number | null;
  model: string;
  path: string;
  /** While it waits, as experience has moved it. Its run's own score is in its PROVENANCE. */
  score: number | null;
  /** The sentences of the chosen corpora with its pattern. Null until they are counted. */
  uses: number | null;
  uses_estimated: number | null;
}

export const inUse = (status: Status): boolean => status === "pending" || status === "approved";

export const isDecided = (status: Status): boolean => status === "approved" || status === "rejected";

export function selectEntries(db: Database, clause: string, ...values: unknown[]): Entry[] {
  return db
    .all<Omit<Entry, "body"> & { body: string }>(`SELECT * FROM entries ${clause}`, ...values)
    .map((row) => ({ ...row, body: JSON.parse(row.body) }));
}

export function getEntry(db: Database, id: number): Entry {
  const [entry] = selectEntries(db, "WHERE id = ?", id);
  if (!entry) throw new UserError(`There is no entry ${id}. The review list shows them all.`, 404);
  return entry;
}

/** The entry that has a sense number. A rejected one keeps its number. */
export const entryOfSense = (db: Database, sense: string): Entry | undefined =>
  selectEntries(db, "WHERE sense = ?", sense.toUpperCase())[0];

export const entriesWith = (db: Database, statuses: Status[]): Entry[] =>
  selectEntries(db, "WHERE status IN (SELECT value FROM json_each(?)) ORDER BY id", JSON.stringify(statuses));

export const entriesNumbered = (db: Database, ids: number[]): Entry[] =>
  selectEntries(db, "WHERE id IN (SELECT value FROM json_each(?))", JSON.stringify(ids));

export const pendingSenses = (db: Database): string[] =>
  db.column("SELECT sense FROM entries WHERE status = 'pending'");

/** The best first, as the review list has them. */
export const pendingOfRun = (db: Database, run: number, limit: number): number[] =>
  db.column(
    "SELECT id FROM judged CROSS JOIN entries ON id = entry WHERE judged.run = ? AND status = 'pending' ORDER BY by_score, id LIMIT ?",
    run,
    limit,
  );

/** The entries of one expression in any meaning, best first. */
export const entriesWithWords = (db: Database, words: string, category = "V"): Entry[] =>
  selectEntries(db, "WHERE words = ? AND category = ? AND status != 'withdrawn' ORDER BY by_score", words, category);

/** The entries that mean one of some concepts, or propose a concept below one. */
export const entriesOfConcepts = (db: Database, names: string[]): Entry[] =>
  names.length === 0
    ? []
    : selectEntries(
        db,
        `WHERE concept IN (SELECT value FROM json_each(@names))
           OR (proposes = 'concept' AND body ->> '$.PROVENANCE.newConcept.parent' IN (SELECT value FROM json_each(@names)))
         ORDER BY id`,
        { names: JSON.stringify(names) },
      );

/** The entries of a word that have a sense number. */
export const numberedEntries = (db: Database, word: string): Entry[] =>
  selectEntries(db, "WHERE word = ? AND sense IS NOT NULL ORDER BY id", word);

/** The entries that a seed led to, those with a number first. */
export const entriesOfSeed = (db: Database, seed: string, limit: number): Entry[] =>
  selectEntries(
    db,
    `WHERE id IN (SELECT entry FROM evidence WHERE seed = @seed UNION SELECT id FROM entries WHERE seed = @seed)
       AND status != 'withdrawn' ORDER BY sense IS NULL, by_score LIMIT @limit`,
    { seed, limit },
  );

/** The next id for a word, past those that rejected entries keep. */
export const nextSenseId = (lexicon: Lexicon, word: string, category = "V", reserved: string[] = []): string =>
  lexicon.nextId(word, category, [
    ...lexicon.db.column<string>("SELECT sense FROM entries WHERE word = ? AND sense LIKE ?", word, `%-${category}%`),
    ...reserved.filter((id) => id.startsWith(`${word}-${category}`)),
  ]);

/** The entry that stands for these words in this meaning, as it is now or as it was proposed before an edit. */
export function entryFor(db: Database, words: string, meaning: string): Entry | undefined {
  const clause = "WHERE (words = ? AND meaning = ?) OR proposal = ? ORDER BY sense IS NULL, id";
  return selectEntries(db, clause, words, meaning, `${meaning} ${words}`)[0];
}

/** The expressions that need no proposing for a meaning, with the sense that has each or the word "rejected". */
export function settledExpressions(lexicon: Lexicon, meaning: string): Record<string, string> {
  const decided = lexicon.db.all<{ words: string; sense: string }>(
    `WITH settled AS (SELECT words, proposal, iif(status = 'rejected', status, sense) AS sense FROM entries
       WHERE (meaning = @meaning OR proposal BETWEEN @meaning || ' ' AND @meaning || '!')
         AND +status IN ('approved', 'rejected'))
     SELECT words, sense FROM settled UNION ALL SELECT substr(proposal, length(@meaning) + 2), sense FROM settled`,
    { meaning },
  );
  return Object.fromEntries(
    [...decided, ...lexicon.expressionsMeaning(meaning)].map(({ words, sense }) => [words, sense]),
  );
}

/** A proposed concept lies in the region of its parent. */
export const placeInOntology = ({ body, concept }: Pick<Entry, "body" | "concept">): string =>
  body.PROVENANCE.newConcept?.parent ?? concept;

/** The state of an entry whose sense is in the lexicon as given. */
export const stateWith = (body: LearnedSense): EntryState => ({
  status: body.LEARNED ? "pending" : "approved",
  reason: "",
  body,
});

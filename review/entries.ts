import { UserError } from "../common/errors.js";
import { wordsOf } from "../english/pattern.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { conceptOf, meaningOf } from "../lexicon/meaning.js";
import type { Provenance, Sense } from "../lexicon/sense.js";
import type { Database } from "../storage/database.js";

/** The first three have a sense number. The others are candidates that validation did not accept. */
export const STATUSES = ["pending", "approved", "rejected", "turned-down", "unattested", "unreadable"] as const;
export type Status = (typeof STATUSES)[number];

export type LearnedSense = Sense & { PROVENANCE: Provenance };

/** What a decision changes, and an undo puts back. */
export interface EntryState {
  status: Status;
  reason: string;
  body: LearnedSense;
}

/** A learned sense, or a candidate for one. */
export interface Entry extends EntryState {
  id: number;
  /** Rises with every change, so that a stale form can be told from a fresh one. */
  version: number;
  sense: string | null;
  pattern: string;
  words: string;
  meaning: string;
  seed: string;
  concept: string;
  region: string;
  run: number | null;
  model: string;
  path: string;
  score: number | null;
}

export const inUse = (status: Status): boolean => status === "pending" || status === "approved";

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

/** The next number above the verb's highest below 100. The lab keeps higher numbers for special senses. */
export function nextSenseId(db: Database, word: string): string {
  const ids = db.column<string>(
    "SELECT id FROM senses WHERE word = @word UNION ALL SELECT sense FROM entries WHERE word = @word AND sense NOT NULL",
    { word },
  );
  const taken = new Set(ids.map((id) => Number(id.slice(id.lastIndexOf("-V") + 2))));
  let number = Math.max(0, ...[...taken].filter((taken) => taken < 100)) + 1;
  const exists = (id: string): boolean => db.count("SELECT count(*) FROM senses WHERE id = ?", id) > 0;
  while (taken.has(number) || exists(`${word}-V${number}`)) number++;
  return `${word}-V${number}`;
}

/** The sense in use that has the same words and meaning, leaving one entry aside. */
export function duplicateOf(db: Database, words: string, meaning: string, except = 0): string | undefined {
  return db.column<string>(
    `SELECT sense FROM expressions WHERE words = @words AND meaning = @meaning UNION ALL
     SELECT sense FROM entries WHERE words = @words AND meaning = @meaning AND id != @except
       AND +status IN ('pending', 'approved')`,
    { words, meaning, except },
  )[0];
}

/** The entry that stands for these words in this meaning, as it is now or as it was proposed before an edit. */
export function entryFor(db: Database, words: string, meaning: string): Entry | undefined {
  const clause = "WHERE (words = ? AND meaning = ?) OR proposal = ? ORDER BY sense IS NULL, id";
  return selectEntries(db, clause, words, meaning, `${meaning} ${words}`)[0];
}

/** The expressions that need no proposing for a meaning, with the sense that has each or the word "rejected". */
export function settledExpressions(db: Database, meaning: string): Record<string, string> {
  const rows = db.all<{ words: string; sense: string }>(
    `WITH settled AS (SELECT words, proposal, iif(status = 'rejected', status, sense) AS sense FROM entries
       WHERE (meaning = @meaning OR proposal BETWEEN @meaning || ' ' AND @meaning || '!')
         AND +status IN ('approved', 'rejected'))
     SELECT words, sense FROM settled UNION ALL SELECT substr(proposal, length(@meaning) + 2), sense FROM settled
     UNION ALL SELECT words, sense FROM expressions WHERE meaning = @meaning`,
    { meaning },
  );
  return Object.fromEntries(rows.map(({ words, sense }) => [words, sense]));
}

/** Writes a new entry, or a new state of entry `id`. A sense in use keeps its number if that is free, or gets one. */
export function saveEntry({ db, ontology }: Lexicon, state: EntryState, id: number | null = null): Entry {
  const body = { ...state.body };
  const numbered = /\d$/.test(body.SENSE) && body.SENSE.startsWith(`${body.WORD}-`);
  const free = !db.count(
    "SELECT (SELECT count(*) FROM senses WHERE id = @sense) + (SELECT count(*) FROM entries WHERE sense = @sense AND id IS NOT @id)",
    { sense: body.SENSE, id },
  );
  const needsNumber = inUse(state.status) || (numbered && state.status === "rejected");
  if (!needsNumber) body.SENSE = `${body.WORD}-V`;
  else if (!numbered || !free) body.SENSE = nextSenseId(db, body.WORD);
  const { seed, pattern, run = null, model = "", path = "", score = null } = body.PROVENANCE;
  const concept = conceptOf(body);
  const saved = db.column<number>(
    `INSERT INTO entries (id, version, status, sense, word, pattern, words, meaning, proposal, seed, concept, region, run,
       model, path, score, reason, body)
     VALUES (@id, 1, @status, @sense, @word, @pattern, @words, @meaning, @meaning || ' ' || @words, @seed, @concept, @region,
       @run, @model, @path, @score, @reason, @body)
     ON CONFLICT (id) DO UPDATE SET (version, status, sense, word, pattern, words, meaning, seed, concept, region, run, model,
       path, score, reason, body) = (version + 1, @status, @sense, @word, @pattern, @words, @meaning, @seed, @concept, @region,
       @run, @model, @path, @score, @reason, @body)
     RETURNING id`,
    {
      ...{ id, status: state.status, reason: state.reason, seed, pattern, run, model, path, score, concept },
      sense: needsNumber ? body.SENSE : null,
      word: body.WORD,
      words: wordsOf(pattern),
      meaning: meaningOf(body),
      region: ontology.region(concept),
      body: JSON.stringify(body),
    },
  );
  return getEntry(db, saved[0]);
}

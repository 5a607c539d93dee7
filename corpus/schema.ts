import { withoutTypesetting } from "../english/tokens.js";
import type { Database, Migration } from "../storage/database.js";

export const BAND = 2 ** 32;

/** Ligatures and soft hyphens hid words from the index. A tag's offset moves with the text before it. */
function respellSentences(db: Database): void {
  const rows = db.all<{ id: number; band: number; text: string; tags: string | null }>(
    "SELECT id, band, text, tags FROM sentences WHERE length(text) < octet_length(text) AND text GLOB ?",
    "*[\u00AD\u200B\u2060\uFEFF\uFB00-\uFB06\u2010\u2011]*",
  );
  for (const { id, band, text, tags } of rows) {
    const plain = withoutTypesetting(text);
    const moved = tags?.replace(/\d+(?=:)/g, (offset) =>
      String(withoutTypesetting(text.slice(0, Number(offset))).length),
    );
    db.run("UPDATE sentences SET text = ?, tags = ? WHERE id = ?", plain, moved, id);
    db.run("UPDATE fulltext SET text = ? WHERE rowid = ?", plain, band * BAND + id);
  }
}

/** The migrations of corpus.db. A released migration never changes: append another. */
export const CORPUS_MIGRATIONS: Migration[] = [
  `
  CREATE TABLE corpora (name TEXT PRIMARY KEY, chosen INTEGER NOT NULL DEFAULT 1);
  CREATE TABLE files (
    id INTEGER PRIMARY KEY, corpus TEXT NOT NULL REFERENCES corpora, name TEXT NOT NULL, hash TEXT NOT NULL UNIQUE,
    format TEXT NOT NULL, first INTEGER NOT NULL, sentences INTEGER NOT NULL, words INTEGER NOT NULL);
  CREATE TABLE sentences (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL, line INTEGER NOT NULL, band INTEGER NOT NULL, reference TEXT,
    text TEXT NOT NULL, tags TEXT);
  -- A row's id here is its band times 2^32 plus the sentence's id, so matches come out best examples first, unsorted.
  CREATE VIRTUAL TABLE fulltext USING fts5 (text, content = '', contentless_delete = 1);
  INSERT INTO fulltext (fulltext, rank) VALUES ('hashsize', 16777216);
  `,
  `
  -- Where the file can be read again: an absolute path, or one relative to this database for an upload.
  ALTER TABLE files ADD COLUMN path TEXT;
  ALTER TABLE files ADD COLUMN encoding TEXT;
  ALTER TABLE files ADD COLUMN text_column TEXT;
  -- Which halves of it are counted. A new parser calls for a migration that empties the table below and clears this.
  ALTER TABLE files ADD COLUMN counted INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX files_by_corpus ON files (corpus);
  -- An example is a rank times 2^32 plus a sentence's id, so the smallest is the best.
  CREATE TABLE uses (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE, kind TEXT NOT NULL, lemma TEXT NOT NULL,
    preposition TEXT NOT NULL, count INTEGER NOT NULL, example INTEGER NOT NULL,
    PRIMARY KEY (file, kind, lemma, preposition)) WITHOUT ROWID;
  `,
  respellSentences,
  // Compounds are counted, and names and abbreviations are not.
  "DELETE FROM uses; UPDATE files SET counted = 0",
  // Old spellings are not counted, and examples are ranked more finely.
  "DELETE FROM uses; UPDATE files SET counted = 0",
  `
  -- The format that the user chose, which a new version of the file keeps. Until now any format may have been chosen.
  ALTER TABLE files ADD COLUMN given_format TEXT;
  UPDATE files SET given_format = format;
  -- The name without its folders: rtrim takes off every character after the last slash.
  ALTER TABLE files ADD COLUMN base_name TEXT
    AS (substr(name, length(rtrim(name, replace(replace(name, '/', ''), '\\', ''))) + 1));
  CREATE INDEX files_by_base_name ON files (base_name, corpus);
  CREATE INDEX files_by_path ON files (path);
  `,
  // Words are counted without accents, and a verb with an object of its own makes no expression with a preposition.
  "DELETE FROM uses; UPDATE files SET counted = 0",
  // An adverb of two words is one use, and an adverb is counted with its preposition.
  "DELETE FROM uses; UPDATE files SET counted = 0",
];

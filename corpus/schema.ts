/** The migrations of corpus.db. A released migration never changes: append another. */
export const CORPUS_MIGRATIONS: string[] = [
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
];

export const BAND = 2 ** 32;

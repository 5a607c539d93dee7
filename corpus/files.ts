// The files that are in the index. A file's hash names it, since that outlasts reading it again.
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import { bandOf, countWords } from "./quality.js";
import { BAND } from "./schema.js";
import type { Emit } from "./types.js";

export interface StoredFile {
  id: number;
  hash: string;
  corpus: string;
  name: string;
  format: string;
  /** The format, if the user chose it. */
  givenFormat: string | null;
  /** The id of its first sentence. The others follow it. */
  first: number;
  sentences: number;
  words: number;
  path: string | null;
  encoding: string | null;
  /** The column that a table's text came from. */
  column: string | null;
}

export type NewFile = Pick<StoredFile, "hash" | "corpus" | "name" | "path">;
export type Reading = Pick<StoredFile, "format" | "givenFormat" | "column" | "encoding">;

const COLUMNS = `id, hash, corpus, name, format, given_format AS givenFormat, first, sentences, words, path, encoding,
  text_column AS "column"`;
const BATCH = 40_000;
const UPLOADS = "uploads";

export const fileWithHash = (db: Database, hash: string): StoredFile | undefined =>
  db.get(`SELECT ${COLUMNS} FROM files WHERE hash = ?`, hash);

export function requireFile(db: Database, hash: string): StoredFile {
  const file = fileWithHash(db, hash);
  if (!file) throw new UserError("This file is no longer in the corpus.", 404);
  return file;
}

export const filesIn = (db: Database, corpus: string, limit = -1, offset = 0): StoredFile[] =>
  db.all(`SELECT ${COLUMNS} FROM files WHERE corpus = ? ORDER BY name, id LIMIT ? OFFSET ?`, corpus, limit, offset);

export const latestFiles = (db: Database, limit: number): StoredFile[] =>
  db.all(`SELECT ${COLUMNS} FROM files ORDER BY id DESC LIMIT ?`, limit);

/** The files that were added from any of these paths, the latest first. */
export const filesFrom = (db: Database, paths: string[]): StoredFile[] =>
  db.all(
    `SELECT ${COLUMNS} FROM files WHERE path IN (SELECT value FROM json_each(?)) ORDER BY id DESC`,
    JSON.stringify(paths),
  );

/** The latest files with this name in any folder, those of one corpus first. */
export function namesakesOf(db: Database, baseName: string, corpus: string, limit: number): StoredFile[] {
  const latest = (where: string): StoredFile[] =>
    db.all(
      `SELECT ${COLUMNS} FROM files WHERE base_name = ? AND ${where} ORDER BY id DESC LIMIT ?`,
      baseName,
      corpus,
      limit,
    );
  return [...latest("corpus = ?"), ...latest("corpus != ?")].slice(0, limit);
}

export const firstSentences = (db: Database, { first, sentences }: StoredFile, limit: number): string[] =>
  db.column(
    "SELECT text FROM sentences WHERE id >= ? AND id < ? ORDER BY id",
    first,
    first + Math.min(limit, sentences),
  );

export const locate = (db: Database, path: string): string => resolve(dirname(db.path), path);
export const uploadPath = (hash: string): string => join(UPLOADS, hash);

/** An upload is kept beside the index, so that it can be read again in another format. */
export function keepUpload(db: Database, from: string, hash: string): void {
  mkdirSync(locate(db, UPLOADS), { recursive: true });
  copyFileSync(from, locate(db, uploadPath(hash)));
}

export const hasOwnPath = ({ path }: StoredFile): boolean => !!path && isAbsolute(path);

/** A file that was added by its path is the user's own, and stays. */
export function discardUpload(db: Database, file: StoredFile): void {
  if (file.path && !hasOwnPath(file)) rmSync(locate(db, file.path), { force: true });
}

export function moveFile(db: Database, file: StoredFile, name: string, path: string): StoredFile {
  db.run("UPDATE files SET name = ?, path = ? WHERE id = ?", name, path, file.id);
  return { ...file, name, path };
}

export function deleteFile(db: Database, { id, first, sentences }: StoredFile): void {
  const range = { first, last: first + sentences - 1 };
  db.run(
    `DELETE FROM fulltext WHERE rowid IN (SELECT band * ${BAND} + id FROM sentences WHERE id BETWEEN @first AND @last)`,
    range,
  );
  db.run("DELETE FROM sentences WHERE id BETWEEN @first AND @last", range);
  db.run("DELETE FROM files WHERE id = ?", id);
}

/** A transaction around work that waits for a file: a failure or a kill leaves no trace of it. */
export async function writing<Result>(db: Database, work: () => Promise<Result>): Promise<Result> {
  try {
    db.run("BEGIN IMMEDIATE");
  } catch {
    throw new UserError("Another file is being added to the corpus. Try again when it is done.");
  }
  try {
    const result = await work();
    db.run("COMMIT");
    return result;
  } finally {
    if (db.connection.inTransaction) db.run("ROLLBACK");
  }
}

/** Stores whatever `read` emits as one file. */
export async function storeFile(
  db: Database,
  file: NewFile,
  read: (emit: Emit) => Promise<Reading>,
): Promise<StoredFile> {
  const id = db.count("SELECT coalesce(max(id), 0) + 1 FROM files");
  const first = db.count("SELECT coalesce(max(id), 0) + 1 FROM sentences");
  const size = { sentences: 0, words: 0 };
  let batch: [number, string][] = [];
  // FTS5 writes a segment whenever row ids fall, so each batch goes in rising.
  const flush = (): void => {
    for (const row of batch.sort((a, b) => a[0] - b[0]))
      db.run("INSERT INTO fulltext (rowid, text) VALUES (?, ?)", ...row);
    batch = [];
  };
  const reading = await read(({ text, line, reference, tags }) => {
    const words = countWords(text);
    const [sentence, band] = [first + size.sentences++, bandOf(text, words)];
    size.words += words;
    db.run("INSERT INTO sentences VALUES (?, ?, ?, ?, ?, ?, ?)", sentence, id, line, band, reference, text, tags);
    if (batch.push([band * BAND + sentence, text]) >= BATCH) flush();
  });
  flush();
  const stored = { ...file, ...reading, ...size, id, first };
  db.run("INSERT OR IGNORE INTO corpora (name) VALUES (?)", file.corpus);
  db.run(
    `INSERT INTO files (id, hash, corpus, name, format, given_format, first, sentences, words, path, encoding, text_column)
     VALUES (@id, @hash, @corpus, @name, @format, @givenFormat, @first, @sentences, @words, @path, @encoding, @column)`,
    stored,
  );
  return stored;
}

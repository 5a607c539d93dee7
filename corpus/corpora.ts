import { UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import { deleteFile, discardUpload, filesIn, requireFile } from "./files.js";

export interface CorpusSummary {
  name: string;
  /** Searches and Path 2 use the chosen corpora. */
  chosen: boolean;
  files: number;
  sentences: number;
  words: number;
}

export function listCorpora(db: Database): CorpusSummary[] {
  return db
    .all<CorpusSummary>(
      `SELECT corpora.name, chosen, count(*) AS files, sum(sentences) AS sentences, sum(words) AS words
       FROM corpora JOIN files ON corpus = corpora.name GROUP BY 1`,
    )
    .map((corpus) => ({ ...corpus, chosen: !!corpus.chosen }));
}

export function requireCorpus(db: Database, name: string): void {
  const names = db.column<string>("SELECT name FROM corpora");
  if (!names.includes(name))
    throw new UserError(`There is no corpus "${name}". There are: ${names.join(", ") || "none"}.`, 404);
}

/** The one corpus that is named, or else the chosen ones. */
export function corporaInScope(db: Database, name?: string): string[] {
  if (!name) return db.column("SELECT name FROM corpora WHERE chosen ORDER BY name");
  requireCorpus(db, name);
  return [name];
}

/** With `among`, a corpus outside it stays as it is: a form cannot speak for one that came after it was shown. */
export function chooseCorpora(db: Database, names: string[], among?: string[]): void {
  for (const name of names) requireCorpus(db, name);
  db.run(
    `UPDATE corpora SET chosen = name IN (SELECT value FROM json_each(@names))
     WHERE @among IS NULL OR name IN (SELECT value FROM json_each(@among))`,
    { names: JSON.stringify(names), among: among ? JSON.stringify(among) : null },
  );
}

export function removeCorpus(db: Database, name: string): void {
  const removed = db.transaction(() => {
    requireCorpus(db, name);
    const files = filesIn(db, name);
    for (const file of files) deleteFile(db, file);
    db.run("DELETE FROM corpora WHERE name = ?", name);
    return files;
  });
  for (const file of removed) discardUpload(db, file);
}

/** A corpus goes with its last file. */
export function dropEmptyCorpora(db: Database): void {
  db.run("DELETE FROM corpora WHERE name NOT IN (SELECT corpus FROM files)");
}

export function removeFile(db: Database, hash: string): void {
  const removed = db.transaction(() => {
    const file = requireFile(db, hash);
    deleteFile(db, file);
    dropEmptyCorpora(db);
    return file;
  });
  discardUpload(db, removed);
}

import { join } from "node:path";
import { addFile } from "../../corpus/ingest.js";
import { CORPUS_MIGRATIONS } from "../../corpus/schema.js";
import { Database } from "../../storage/database.js";
import { file, folder, later } from "../support/cleanup.js";

export function emptyIndex(migrations = CORPUS_MIGRATIONS, path = join(folder(), "corpus.db")) {
  const db = new Database(path, migrations);
  later(() => db.close());
  return db;
}

/** Adds a file, and gives all the sentences of the index. */
export async function read(name, content, options = {}, db = new Database(":memory:", CORPUS_MIGRATIONS)) {
  const added = await addFile(db, { path: file(name, content), name }, { corpus: "test", ...options });
  return { db, added, sentences: db.column("SELECT text FROM sentences") };
}

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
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

/** Sends [name, content] pairs with the Corpora page's form. */
export async function send(site, files, fields = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ format: "", column: "", encoding: "utf-8", ...fields }))
    body.append(name, value);
  for (const [name, content] of files) body.append("files", new Blob([content]), name);
  await fetch(`${site.url}/corpora`, { method: "POST", body, redirect: "manual" });
}

/** The Corpora page's words, once nothing is being worked on. */
export async function settled(site) {
  for (;;) {
    const { html, text } = await site.get("/corpora");
    if (!html.includes("data-live")) return text;
    await sleep(20);
  }
}

export const upload = (site, files, fields) => send(site, files, fields).then(() => settled(site));

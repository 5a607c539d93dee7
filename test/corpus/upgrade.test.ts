import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { filesIn } from "../../corpus/files.js";
import { addFile, rereadFile } from "../../corpus/ingest.js";
import { describeAdded } from "../../corpus/report.js";
import { search } from "../../corpus/search.js";
import { folder } from "../support/cleanup.js";
import { emptyIndex, read } from "./read.js";
import { ORIGINALS, UPLOADED } from "./released-files.js";

const TABLES = ["corpora", "files", "sentences", "uses"];

/** The index that make-index.ts saved with schema version 5, and its rows as they were before it was opened. */
function released() {
  const originals = folder(ORIGINALS);
  const directory = folder({
    "corpus.db": gunzipSync(readFileSync(new URL("index-5.db.gz", import.meta.url))),
    [`uploads/${createHash("sha256").update(UPLOADED).digest("hex")}`]: UPLOADED,
  });
  const old = new Sqlite(join(directory, "corpus.db"));
  old.prepare("UPDATE files SET path = replace(path, '/originals', ?)").run(originals);
  const rows = TABLES.map((table) => old.prepare(`SELECT * FROM ${table}`).all());
  old.close();
  const db = emptyIndex(undefined, old.name);
  const add = (name, corpus) => addFile(db, { path: join(originals, name), name }, { corpus });
  return { db, rows, originals, directory, add };
}

test("every row of a released index stays, and is searched", () => {
  const { db, rows } = released();
  expect(rows.map(({ length }) => length > 0)).toEqual([true, true, true, true]);
  // Counts are made again from the sentences.
  const [corpora, files, sentences] = rows;
  const kept = [corpora, files.map((file) => ({ ...file, counted: 0 })), sentences, []];
  expect(TABLES.map((table) => db.all(`SELECT * FROM ${table}`))).toMatchObject(kept);
  expect(search(db, "take on", { limit: 9 }).total).toBe(2);
});

test("of two versions that the release kept, the outdated one goes when the file is added", async () => {
  const { db, add } = released();
  expect(describeAdded(await add("news/edited.txt", "news"), "")).toContain("replaced the earlier news/edited.txt");
  expect(db.column("SELECT text FROM sentences WHERE text LIKE 'We left%'")).toEqual(["We left late."]);
});

test("a released file keeps its options when it is read again or edited", async () => {
  const { db, originals, add } = released();
  expect((await rereadFile(db, filesIn(db, "pairs")[0].hash, {})).firstSentences).toEqual(["Señor Roe gave up."]);
  writeFileSync(join(originals, "poem.txt"), "They took on more debt.");
  expect(await add("poem.txt", "poem")).toMatchObject({ format: "wrapped", replaced: [{ file: "poem.txt" }] });
});

test("a file that the release garbled is mended by reading it again as UTF-8", async () => {
  const { db } = released();
  const { hash } = filesIn(db, "news").find(({ encoding }) => encoding === "windows-1252");
  expect((await rereadFile(db, hash, { encoding: "utf-8" })).firstSentences).toEqual(["The café took on staff."]);
});

test("an edit replaces a released upload and its copy", async () => {
  const { db, directory } = released();
  const { added } = await read("notes.txt", "It rained.\nIt blew.", { corpus: "notes", isUpload: true }, db);
  expect(filesIn(db, "notes")).toMatchObject([{ hash: added.hash }]);
  expect(readdirSync(join(directory, "uploads"))).toEqual([added.hash]);
});

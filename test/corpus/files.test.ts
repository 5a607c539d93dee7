import { existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { chooseCorpora, listCorpora, removeFile } from "../../corpus/corpora.js";
import { HALVES } from "../../corpus/counting-state.js";
import { countedUses, countUses } from "../../corpus/counts.js";
import { filesIn } from "../../corpus/files.js";
import { addFile, rereadFile } from "../../corpus/ingest.js";
import { filesAt } from "../../corpus/paths.js";
import { CORPUS_MIGRATIONS } from "../../corpus/schema.js";
import { search } from "../../corpus/search.js";
import { file, folder } from "../support/cleanup.js";
import { emptyIndex, read } from "./read.js";

const WRAPPED = "The mill took\non weavers.";
const found = (db, pattern) => search(db, pattern, { limit: 9 }).hits.map(({ sentence }) => sentence);

test("one file is removed and the others stay; the corpus goes with its last file", async () => {
  const db = emptyIndex();
  const own = file("a.txt", "We took on staff.");
  await addFile(db, { path: own, name: "a.txt" }, { corpus: "test" });
  await read("b.txt", "They took on debt.", {}, db);
  const [a, b] = filesIn(db, "test");
  removeFile(db, a.hash);
  expect([found(db, "take on"), existsSync(own)]).toEqual([["They took on debt."], true]);
  removeFile(db, b.hash);
  expect(listCorpora(db)).toEqual([]);
});

test("an upload is kept, read again in another format, and deleted with its file", async () => {
  const db = emptyIndex();
  const path = file("0", WRAPPED);
  await addFile(db, { path, name: "a.txt" }, { corpus: "test", format: "lines", isUpload: true });
  rmSync(path);
  const [{ hash }] = filesIn(db, "test");
  expect(found(db, "take on")).toEqual([]);
  expect(await rereadFile(db, hash, { format: "wrapped" })).toMatchObject({ format: "wrapped", sentences: 1 });
  await expect(rereadFile(db, hash, { format: "conllu" })).rejects.toThrow(/a.txt, line 1: .*stays as it was/);
  expect(found(db, "take on")).toEqual(["The mill took on weavers."]);
  removeFile(db, hash);
  expect(readdirSync(join(dirname(db.path), "uploads"))).toEqual([]);
});

test("adding the same content in another format replaces its sentences", async () => {
  const { db } = await read("a.txt", WRAPPED, { format: "lines" });
  expect((await read("a.txt", WRAPPED, { format: "wrapped" }, db)).sentences).toEqual(["The mill took on weavers."]);
});

test("a choice leaves alone a corpus that its form did not list", async () => {
  const db = emptyIndex();
  for (const corpus of ["a", "b", "new"]) await read("a.txt", `We read ${corpus}.`, { corpus }, db);
  chooseCorpora(db, ["b"], ["a", "b"]);
  expect(listCorpora(db).map(({ chosen }) => chosen)).toEqual([false, true, true]);
});

test("a dangling link and a link to a folder above keep no file out", () => {
  const path = folder({ "a.txt": "A.", "sub/b.txt": "B.", ".hidden": "C." });
  symlinkSync(join(path, "gone"), join(path, "dangling"));
  symlinkSync(path, join(path, "sub/up"));
  const { files, skipped } = filesAt(path);
  expect(files.map((it) => it.path)).toEqual([join(path, "a.txt"), join(path, "sub/b.txt")]);
  expect(skipped).toEqual([expect.stringMatching(/dangling is a link that leads nowhere/)]);
});

test("an index of the first release is searched, respelled and counted", async () => {
  const old = emptyIndex(CORPUS_MIGRATIONS.slice(0, 1));
  const text = "They ﬁgured it out.";
  old.run("INSERT INTO corpora VALUES ('old', 1)");
  old.run("INSERT INTO files VALUES (1, 'old', 'a.conllu', 'abc', 'conllu', 1, 1, 4)");
  old.run("INSERT INTO sentences VALUES (1, 1, 1, 0, NULL, ?, '0:PRON 5:VERB 12:PRON 15:ADP')", text);
  old.run("INSERT INTO fulltext (rowid, text) VALUES (1, ?)", text);
  const db = emptyIndex(CORPUS_MIGRATIONS, old.path);
  expect(found(db, "figure out")).toEqual(["They figured it out."]);
  expect(db.column("SELECT tags FROM sentences")).toEqual(["0:PRON 5:VERB 13:PRON 16:ADP"]);
  for (const half of HALVES) countUses(db, half);
  expect(countedUses(db)).toMatchObject([{ lemma: "figure out", count: 1 }]);
  await expect(rereadFile(db, "abc", { format: "lines" })).rejects.toThrow(/Add it again/);
});

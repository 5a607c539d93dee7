import { renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { firstSentences, latestFiles } from "../../corpus/files.js";
import { addFile, rereadFile } from "../../corpus/ingest.js";
import { filesAt } from "../../corpus/paths.js";
import { describeAdded } from "../../corpus/report.js";
import { file, folder } from "../support/cleanup.js";
import { launch, lexwright } from "../support/programs.js";
import { served } from "../support/site.js";
import { emptyWorkspace } from "../support/workspace.js";
import { emptyIndex, read, upload } from "./read.js";

const UTF8 = "The café took on staff.";
const LATIN = Buffer.from("A \x93caf\xe9\x94 opened.\n", "latin1");
const PAIRS = "id,text,reply\n1,The mill took on weavers.,They gave up at last.\n";

const texts = (db) => db.column("SELECT text FROM sentences ORDER BY text");
const held = (db) =>
  latestFiles(db, -1)
    .map((it) => `${it.corpus} ${it.name}: ${firstSentences(db, it, 9).join(" ")}`)
    .sort();

/** Adds a path as the command does, and gives the reports. */
async function add(db, path, options = {}) {
  const { files } = filesAt(path);
  const reports = [];
  for (const each of files)
    reports.push(await addFile(db, each, { corpus: "test", isAmongOthers: files.length > 1, ...options }));
  return reports.map((added) => describeAdded(added, "reread"));
}

describe("the command", () => {
  function inWorkspace() {
    const directory = folder();
    const corpus = (...args) => lexwright(["corpus", ...args, "--workspace", directory, "--model", "none"]);
    return { corpus, sentences: () => texts(emptyIndex(undefined, join(directory, "corpus.db"))) };
  }

  test("advises a command for the one file, and garbles nothing when the folder is sent again", async () => {
    const { corpus, sentences } = inWorkspace();
    const news = join(
      folder({ "news/a.txt": UTF8, "news/b's day.txt": LATIN, "news/c.txt": "Señor Roe left." }),
      "news",
    );
    const [, advice] = /For this file alone: lexwright (.*)/.exec((await corpus("add", news)).stderr);
    expect(await launch("sh", ["-c", `"$0" bin/lexwright.js ${advice}`, process.execPath]).ended).toBe(0);
    const all = ["A “café” opened.", "Señor Roe left.", UTF8];
    expect(sentences()).toEqual(all);
    expect((await corpus("list", "--json")).json()).toMatchObject([{ name: "news", files: 3 }]);
    expect((await corpus("add", news, "--encoding", "windows-1252")).stdout).toContain("keeps its own encoding");
    expect(sentences()).toEqual(all);
  });

  test("replaces an edited file in the corpus that has it, and reads it again from its column", async () => {
    const { corpus, sentences } = inWorkspace();
    const path = file("pairs.csv", PAIRS);
    await corpus("add", path, "--column", "reply", "--name", "mine");
    writeFileSync(path, PAIRS.replace("at last", "at once"));
    expect((await corpus("add", path)).stdout).toContain('replaced the earlier pairs.csv (1 sentence) in "mine"');
    await corpus("reread", "mine", "pairs.csv", "--encoding", "windows-1252");
    expect(sentences()).toEqual(["They gave up at once."]);
  });
});

describe("the page", () => {
  async function opened() {
    const workspace = emptyWorkspace();
    const site = await served(workspace);
    const db = emptyIndex(undefined, join(workspace.directory, "corpus.db"));
    return { site, db, send: (files, fields) => upload(site, files, fields) };
  }

  test("advises uploading the one file, and garbles nothing when all are sent again", async () => {
    const { db, send } = await opened();
    const files = [
      ["a.txt", UTF8],
      ["b.txt", LATIN],
    ];
    expect(await send(files)).toContain("Upload this file alone, with the corpus name “a”.");
    await send(files, { encoding: "windows-1252" });
    expect(held(db)).toEqual([`a a.txt: ${UTF8}`, "a b.txt: A “café” opened."]);
  });

  test("replaces an edited upload in whichever corpus it is, and asks about another file of its name", async () => {
    const { db, send } = await opened();
    await send([["a.txt", "We left.\nWe came."]], { name: "news" });
    expect(await send([["a.txt", "We left.\nWe ran."]])).toContain(
      'replaced the earlier a.txt (2 sentences) in "news"',
    );
    expect(await send([["a.txt", "It rained."]], { name: "news" })).toContain("choose under “Same name”");
    expect(held(db)).toEqual(["news a.txt: We left. We ran."]);
    await send([["a.txt", "It rained."]], { name: "news", sameName: "replace" });
    expect(await send([["a.txt", "It snowed."]], { name: "news", sameName: "keep" })).toContain(
      "Another file of this name stays",
    );
    expect(await send([["a.txt", "It blew."]], { name: "news", sameName: "replace" })).toContain(
      "several files have this name",
    );
    expect(held(db)).toEqual(["news a.txt: It rained.", "news a.txt: It snowed."]);
  });

  test("keeps two files of one name that are uploaded together", async () => {
    const { db, send } = await opened();
    await send(
      [
        ["a.txt", "We left.\nWe came."],
        ["a.txt", "We left.\nWe ran."],
      ],
      { sameName: "replace" },
    );
    expect(held(db)).toEqual(["a a.txt: We left. We came.", "a a.txt: We left. We ran."]);
  });

  test("keeps a column that is not sent, and tells an emptied one from the file", async () => {
    const { site, db, send } = await opened();
    await send([["pairs.csv", PAIRS]], { column: "reply" });
    const readings = `/corpora/files/${latestFiles(db, 1)[0].hash}/readings`;
    await site.post(readings, { encoding: "windows-1252" });
    await expect.poll(() => latestFiles(db, 1)).toMatchObject([{ column: "reply", encoding: "windows-1252" }]);
    await site.post(readings, { column: "" });
    await expect.poll(() => latestFiles(db, 1)).toMatchObject([{ column: "text", encoding: "windows-1252" }]);
  });
});

test.each([
  ["UTF-16 without a byte order mark", Buffer.from("We left.", "utf16le"), /zero bytes/],
  ["UTF-8 with a stray byte", Buffer.concat([Buffer.from(`${UTF8}\n`), LATIN]), /line 2: .*Mend the line/],
  ["UTF-8 that is cut short", Buffer.from(`${UTF8}\nA café`).subarray(0, -1), /line 2: .*Mend the line/],
])("windows-1252 is not advised for %s", async (_, content, cause) => {
  const { message } = await read("a.txt", content).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message).not.toContain("1252");
});

test("only windows-1252 is advised for a file that ends in one of its letters", () =>
  expect(read("a.txt", Buffer.from("A caf\xe9", "latin1"))).rejects.toThrow(/--encoding windows-1252\. /));

test("a failed read says that the earlier version stays", async () => {
  const [db, path] = [emptyIndex(), file("a.txt", UTF8)];
  await add(db, path);
  writeFileSync(path, LATIN);
  await expect(add(db, path)).rejects.toThrow("Its earlier version stays");
  expect(texts(db)).toEqual([UTF8]);
});

test("a new version has its format told anew, unless the user chose one", async () => {
  const wrapped = "The old mill took\non six weavers last\nspring. Nobody asked\nabout it.\n";
  for (const [format, expected] of [
    [undefined, "wrapped"],
    ["lines", "lines"],
  ]) {
    const [db, path] = [emptyIndex(), file("a.txt", "We left.")];
    await add(db, path, { format });
    await rereadFile(db, latestFiles(db, 1)[0].hash, { format: "lines" });
    writeFileSync(path, wrapped);
    await add(db, path);
    expect(latestFiles(db, 9)).toMatchObject([{ format: expected }]);
  }
});

test("a path that is added to another named corpus leaves the first its version", async () => {
  const [db, path] = [emptyIndex(), file("export.txt", "We left.")];
  await add(db, path, { corpus: "january" });
  writeFileSync(path, "We came.");
  expect(await add(db, path, { corpus: "february" })).toEqual([expect.stringContaining('stays in "january"')]);
  expect(held(db)).toEqual(["february export.txt: We came.", "january export.txt: We left."]);
});

test("a file is followed when it is moved, and through a link", async () => {
  const [db, path] = [emptyIndex(), folder({ "old/a.txt": "We left." })];
  await add(db, join(path, "old"));
  renameSync(join(path, "old"), join(path, "new"));
  await add(db, join(path, "new"));
  writeFileSync(join(path, "new/a.txt"), "We came.");
  symlinkSync(join(path, "new"), join(path, "link"));
  await add(db, join(path, "link"));
  expect(held(db)).toEqual(["test new/a.txt: We came."]);
});

test.each(["a.txt", "z.txt"])("the copy %s keeps the text that its edited original has lost", async (copy) => {
  const [db, path] = [emptyIndex(), folder({ "m.txt": "We left." })];
  await add(db, path);
  writeFileSync(join(path, copy), "We left.");
  writeFileSync(join(path, "m.txt"), "We came.");
  await add(db, path);
  expect(texts(db)).toEqual(["We came.", "We left."]);
});

test("a file that is edited into a copy of another loses its earlier version, and says so", async () => {
  const [db, path] = [emptyIndex(), folder({ "a.txt": "We left.", "b.txt": "We came." })];
  await add(db, path);
  writeFileSync(join(path, "b.txt"), "We left.");
  expect((await add(db, path))[1]).toMatch(/already in .*a.txt.* It replaced the earlier .*b.txt/);
  expect(texts(db)).toEqual(["We left."]);
});

test("an edit replaces its earlier version between the command line and the page", async () => {
  const [db, path] = [emptyIndex(), join(folder({ "news/a.txt": "We left.\nWe came." }), "news")];
  await add(db, path);
  await read("a.txt", "We left.\nWe ran.", { isUpload: true }, db);
  expect(held(db)).toEqual(["test news/a.txt: We left. We ran."]);
  writeFileSync(join(path, "a.txt"), "We left.\nWe sang.");
  await add(db, path);
  expect(held(db)).toEqual(["test news/a.txt: We left. We sang."]);
});

test.each([
  ["a name that two columns have", "a.csv", "text,text\nWe left at once.,They came at last.\n", "2"],
  ["a number that is also a cell", "a.csv", "2,They came at last.\n", undefined],
  ["a JSON field", "a.jsonl", '{"text": "We left.", "reply": "They came at last."}', "reply"],
])("reading again keeps the column with %s", async (_, name, content, column) => {
  const { db, added } = await read(name, content, { column });
  expect((await rereadFile(db, added.hash, {})).firstSentences).toEqual(["They came at last."]);
});

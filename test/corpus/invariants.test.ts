// Checks "What always holds" of docs/corpus.md after each step of random histories, against a model of the files.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { removeFile } from "../../corpus/corpora.js";
import { firstSentences, latestFiles } from "../../corpus/files.js";
import { addFile, rereadFile } from "../../corpus/ingest.js";
import { describeAdded } from "../../corpus/report.js";
import { folder } from "../support/cleanup.js";
import { emptyIndex } from "./read.js";

/** Three different files with one base name, and two uploads with another. */
const SOURCES = [
  { place: "x/a.csv", name: "a.csv" },
  { place: "y/a.csv", name: "a.csv" },
  { place: "z/a.csv", name: "z/a.csv" },
  { place: "u/b.csv", name: "b.csv", isUpload: true },
  { place: "v/b.csv", name: "b.csv", isUpload: true },
];

/** The files with a path share most of their rows, as an edit would. The uploads share none. */
function rowsOf({ source, edition }) {
  const owner = SOURCES[source].isUpload ? source : "all";
  const rows = [`first row of ${owner}`, `second row of ${owner}`, `third row of ${owner}`, `draft ${edition}`];
  return [["text", "reply"], ...rows.map((row) => [`Café has the ${row}`, `Señor has the ${row}`])];
}

const bytesOf = (content) =>
  Buffer.from(
    content.isBroken ? `broken ${content.source}\0` : rowsOf(content).join("\n"),
    content.isUtf8 ? "utf8" : "latin1",
  );

/** What reading gives, or nothing where it must fail. */
function sentencesOf({ content, format, column, encoding }) {
  if (content.isBroken || (!content.isUtf8 && encoding === "utf-8")) return undefined;
  if (format === "conllu" || (format === "table" && column === "none")) return undefined;
  const rows = rowsOf(content);
  const texts = format === "lines" ? rows.map(String) : rows.slice(1).map((row) => row[rows[0].indexOf(column)]);
  return content.isUtf8 && encoding !== "utf-8" ? texts.map((text) => Buffer.from(text).toString("latin1")) : texts;
}

const withColumn = (file) => ({ ...file, column: file.format === "table" ? (file.column ?? "text") : null });

/** How a source should be in the index after it is added, if that succeeds. */
function afterAdding(old, content, { format, column, encoding }, isAmongOthers) {
  if (old?.content === content)
    return isAmongOthers ? old : withColumn({ ...old, format: format ?? old.format, column: column ?? old.column });
  const staysUtf8 = isAmongOthers && old?.encoding === "utf-8";
  return withColumn({
    content,
    format: format ?? old?.format ?? "table",
    column: column ?? old?.column,
    encoding: (!staysUtf8 && encoding) || "utf-8",
  });
}

/** Does work that should give this file, or fail if the file cannot be read so. */
async function attempt(world, source, expected, work) {
  if (!expected || !sentencesOf(expected)) return void (await expect(work()).rejects.toThrow(/\.csv/));
  const added = await work();
  world.model.set(source, { ...expected, hash: added.hash });
  return added;
}

const STEPS = {
  edit(world, { source, isUtf8, isBroken }) {
    world.disk[source] = { source, edition: ++world.editions, isUtf8, isBroken };
    writeFileSync(join(world.path, SOURCES[source].place), bytesOf(world.disk[source]));
  },
  async add(world, { source, options, isAmongOthers }) {
    const { place, name, isUpload } = SOURCES[source];
    const [old, content] = [world.model.get(source), world.disk[source]];
    // An edited upload is known by its sentences, so it is read as before, and not compared with garbled text.
    const isEditedUpload = isUpload && old && old.content !== content;
    if (isEditedUpload && old.content.isUtf8 && old.encoding !== "utf-8") return;
    const given = isEditedUpload ? {} : options;
    const sameName = isUpload && !old ? "keep" : undefined;
    const added = await attempt(world, source, afterAdding(old, content, given, isAmongOthers), () =>
      addFile(
        world.db,
        { path: join(world.path, place), name },
        { ...given, corpus: "test", isUpload, isAmongOthers, sameName },
      ),
    );
    if (added) expect(describeAdded(added, "").includes("replaced")).toBe(!!old && old.content !== content);
  },
  async reread(world, { source, options }) {
    const old = world.model.get(source);
    if (!old) return;
    const isAtHand = SOURCES[source].isUpload || old.content === world.disk[source];
    const expected = isAtHand && withColumn({ ...old, ...options });
    await attempt(world, source, expected, () => rereadFile(world.db, old.hash, options));
  },
  remove({ db, model }, { source }) {
    if (model.has(source)) removeFile(db, model.get(source).hash);
    model.delete(source);
  },
};

function check({ db, model }) {
  const shown = ({ hash, format, column, encoding }, sentences) => [hash, { format, column, encoding, sentences }];
  const files = latestFiles(db, -1);
  expect(new Map(files.map((file) => shown(file, firstSentences(db, file, 99))))).toEqual(
    new Map([...model.values()].map((file) => shown(file, sentencesOf(file)))),
  );
  const sentences = [...model.values()].flatMap(sentencesOf);
  expect(db.count("SELECT count(*) FROM sentences")).toBe(sentences.length);
  expect(db.column("SELECT rowid % 4294967296 FROM fulltext ORDER BY 1")).toEqual(
    db.column("SELECT id FROM sentences ORDER BY 1"),
  );
  expect(db.column("SELECT name FROM corpora")).toEqual(model.size ? ["test"] : []);
  const uploads = join(dirname(db.path), "uploads");
  const uploaded = [...model].flatMap(([source, { hash }]) => (SOURCES[source].isUpload ? [hash] : []));
  expect(existsSync(uploads) ? readdirSync(uploads).sort() : []).toEqual(uploaded.sort());
}

const step = fc.record({
  kinds: fc.constantFrom(
    ["add"],
    ["add"],
    ["edit", "add"],
    ["edit", "add"],
    ["edit"],
    ["reread"],
    ["reread"],
    ["remove"],
  ),
  source: fc.nat(SOURCES.length - 1),
  isUtf8: fc.constantFrom(true, true, false),
  isBroken: fc.constantFrom(false, false, false, false, true),
  isAmongOthers: fc.boolean(),
  options: fc.constantFrom(
    {},
    {},
    { encoding: "windows-1252" },
    { encoding: "utf-8" },
    { column: "reply" },
    { column: "none" },
    { format: "lines" },
    { format: "conllu" },
    { format: "table", column: "reply", encoding: "windows-1252" },
  ),
});

test("adding, editing, reading again and removing keep the invariants of a corpus's files", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40, size: "max" }), async (steps) => {
      const path = folder(Object.fromEntries(SOURCES.map(({ place }) => [place, ""])));
      const world = { db: emptyIndex(), path, disk: [], editions: 0, model: new Map() };
      for (const source of SOURCES.keys()) STEPS.edit(world, { source, isUtf8: true });
      for (const { kinds, ...values } of steps)
        for (const kind of kinds) {
          await STEPS[kind](world, values);
          check(world);
        }
    }),
    { seed: 1252, numRuns: 40 },
  );
}, 60_000);

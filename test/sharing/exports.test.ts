import { isAscii } from "node:buffer";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeFolder } from "../../formats/folder.js";
import { filesIn, readLeia } from "../../formats/leia-read.js";
import { setConcept } from "../../review/concepts.js";
import { attachExample, retireSense } from "../../review/edit.js";
import { exportToFolder } from "../../review/sharing/export.js";
import { concept } from "../editing/support.js";
import { folder } from "../support/cleanup.js";
import { starterWorkspace } from "../support/workspace.js";
import { byHand, copyOf, engineer, filed, lab, sense } from "./support.js";

test("an export into another lexicon's folder names its files and writes nothing", () => {
  const shared = lab();
  const before = filesIn(shared);
  expect(() => exportToFolder(starterWorkspace().lexicon, shared, {})).toThrow(/words\/EMPLOY.word.*another lexicon/s);
  expect(filesIn(shared)).toEqual(before);
});

test.each([
  ["the imported folder", (shared) => shared, {}],
  ["a copy of it", copyOf, {}],
  ["it, with only the changed files", (shared) => shared, { changed: true }],
])("an export into %s keeps a colleague's edits, new senses and removals", (_, where, options) => {
  const source = lab();
  const ada = engineer(source);
  ada.define("EMPLOY-V3", "mine");
  const shared = where(source);
  byHand(byHand(shared, "EMPLOY-V3", { EX: "theirs" }), "TAKE-V9", sense("TAKE-V9", "HIRE"));
  rmSync(join(shared, "words/BRING.word"));
  const take = readFileSync(join(shared, "words/TAKE.word"));
  const report = exportToFolder(ada.lexicon, shared, options);
  expect(report).toMatchObject({ written: 1, kept: ["EMPLOY-V3", "TAKE-V9", "BRING-V1"] });
  expect(filed(shared, "EMPLOY-V3")).toMatchObject({ DEF: "mine", EX: "theirs" });
  expect([readFileSync(join(shared, "words/TAKE.word")), filed(shared, "BRING-V1")]).toEqual([take, undefined]);
  expect(ada.import(shared)).toMatchObject({
    added: { senses: 1 },
    changed: { senses: 1 },
    removed: { senses: 1 },
    clashes: [],
  });
});

test.each([
  [
    "changed the same field",
    (shared) => byHand(shared, "EMPLOY-V3", { DEF: "theirs" }),
    /EMPLOY.word: EMPLOY-V3.*in DEF/,
  ],
  ["removed what was changed here", (shared) => byHand(shared, "EMPLOY-V3", null), /EMPLOY.word: EMPLOY-V3/],
  [
    "left a file broken",
    (shared) => writeFileSync(join(shared, "words/TAKE.word"), "<<<<<<< HEAD"),
    /TAKE.word is not valid/,
  ],
])("where a colleague has %s, nothing is written", (_, interfere, message) => {
  const shared = lab();
  const ada = engineer(shared);
  ada.define("BRING-V1", "mine");
  ada.define("EMPLOY-V3", "mine");
  interfere(shared);
  const before = filesIn(shared);
  expect(() => ada.export(shared)).toThrow(message);
  expect(filesIn(shared)).toEqual(before);
});

test.each([{}, { changed: true }])("what was undone is withdrawn by the next export %j, to the byte", (options) => {
  const shared = lab();
  const before = filesIn(shared);
  const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
  setConcept(ada.lexicon, "ada", concept("MILL", ["FIRM"]));
  ada.set(sense("FETCH-V1", "MILL"), sense("TAKE-V9", "MILL"));
  ada.define("EMPLOY-V3", "“mine”");
  bo.import(ada.export(shared, options));
  for (let left = 3; left > 0; left--) ada.undo();
  expect(filesIn(ada.export(shared, options))).toEqual(before);
  expect(bo.import(shared)).toMatchObject({ changed: { senses: 1 }, removed: { senses: 2, concepts: 1 } });
});

test("an export makes no cycle of two people's parents", () => {
  const shared = lab();
  const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
  setConcept(ada.lexicon, "ada", concept("FIRM", ["BOSS"]));
  setConcept(bo.lexicon, "bo", concept("BOSS", ["FIRM"]));
  const before = filesIn(ada.export(shared));
  expect(() => bo.export(shared)).toThrow(/concepts\/\w+.ont: \w+ is its own ancestor/);
  expect(filesIn(shared)).toEqual(before);
});

test("an undone change that comes back by way of a copy is named, and the next exchange withdraws it", () => {
  const shared = lab();
  const [ada, bo] = [engineer(shared), engineer(copyOf(shared), "bo")];
  ada.define("EMPLOY-V3", "mine");
  bo.import(copyOf(ada.export(shared)));
  ada.undo();
  expect(exportToFolder(bo.lexicon, ada.export(shared), {}).older).toEqual(["EMPLOY-V3"]);
  bo.import(copyOf(ada.export(shared)));
  expect([filed(shared, "EMPLOY-V3"), bo.sense("EMPLOY-V3")]).toEqual([
    ada.sense("EMPLOY-V3"),
    sense("EMPLOY-V3", "HUMAN"),
  ]);
});

test("property files that an import brought reach the folder, and neither a stale copy nor an export takes any back", () => {
  const property = (name, def) => ({ [`properties/${name}.prop`]: { name: `$${name}`, def } });
  const withProperties = (...files) => {
    const directory = lab();
    cpSync(folder(Object.assign({}, ...files)), directory, { recursive: true });
    return directory;
  };
  const first = [property("SIZE", "first"), property("AGE", "first")];
  const shared = withProperties(...first);
  const ada = engineer(shared);
  expect(
    ada.import(withProperties(...first, property("SIZE", "newer"), property("COLOR", "new"))).properties,
  ).toHaveLength(2);
  expect(ada.import(withProperties(...first)).decision).toBeNull();
  cpSync(folder(property("AGE", "theirs")), shared, { recursive: true });
  const files = filesIn(ada.export(shared));
  const definitions = ["SIZE", "COLOR", "AGE"].map((name) => JSON.parse(files.get(`properties/${name}.prop`)).def);
  expect(definitions).toEqual(["newer", "new", "theirs"]);
});

test("a colleague's pending entry stays in the folder", () => {
  const shared = lab();
  const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
  const { sense: number } = bo.learn("take on");
  bo.export(shared, { learned: true });
  expect(filed(ada.export(shared), number)).toBeDefined();
  ada.import(shared);
  expect([filed(ada.export(shared), number), filed(ada.export(), number)]).toEqual([bo.sense(number), undefined]);
});

test("an export that was cut short is finished by the next, and removes nothing if it is imported", () => {
  const ada = engineer(lab());
  const directory = folder();
  mkdirSync(join(directory, `.lexwright-${process.pid}.tmp/in the way`), { recursive: true });
  expect(() => ada.export(directory)).toThrow(/could not be written/);
  const whole = filesIn(ada.export());
  const most = [...whole].filter(([path]) => path !== "words/BRING.word");
  writeFolder(directory, new Map(most.map(([path, after]) => [path, { after }])));
  expect(ada.import(directory).decision).toBeNull();
  expect(filesIn(ada.export(directory))).toEqual(whole);
});

test("a file that someone saves during an export is left as it is", () => {
  const directory = folder({ "words/A.word": "old", "words/B.word": "theirs" });
  const change = { before: Buffer.from("old"), after: Buffer.from("new") };
  const changes = new Map(["words/A.word", "words/B.word"].map((path) => [path, change]));
  expect(() => writeFolder(directory, changes)).toThrow(/B.word was changed during the export/);
  expect([...filesIn(directory).values()].map(String)).toEqual(["old", "theirs"]);
  expect(() => writeFolder(directory, new Map([["words/B.word", { after: change.after }]]))).toThrow(/was changed/);
  expect(readdirSync(directory)).toEqual(["words"]);
});

test("whatever is written is ASCII, and reads back the same", () => {
  const shared = lab();
  const ada = engineer(shared);
  ada.set(sense("CAFÉ-V1", "FIRM", { WORD: "CAFÉ", NOTÉ: "é" }));
  attachExample(ada.lexicon, "ada", "EMPLOY-V3", "She said “we employ them”.");
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      setConcept(ada.lexicon, "ada", { ...ada.lexicon.ontology.find("FIRM"), def: text, [`x${text}`]: 1 });
      const { files, concepts, senses } = readLeia(ada.export(shared));
      expect([...files].filter(([, bytes]) => !isAscii(bytes))).toEqual([]);
      expect(concepts).toContainEqual(ada.lexicon.ontology.find("FIRM"));
      expect(senses).toEqual(expect.arrayContaining([ada.sense("CAFÉ-V1"), ada.sense("EMPLOY-V3")]));
    }),
    { numRuns: 10, seed: 20 },
  );
});

test("the listed dialect is all ASCII, and takes no sense out of a folder that has it", () => {
  const vague = { SUBJECT: { ROOT: "$VAR1", CAT: "N" }, ROOT: "$VAR0", CAT: "V", X: { ROOT: "$VAR2", CAT: "DATE" } };
  const shared = byHand(byHand(lab(), "BRING-V1", { DEF: "”" }), "EMPLOY-V2", { "SYN-STRUC": vague });
  const ada = engineer(shared);
  const listed = ada.export(folder(), { dialect: "listed" });
  expect([...filesIn(listed).values()].every(isAscii)).toBe(true);
  expect([filed(listed, "EMPLOY-V2"), ada.import(listed).decision]).toEqual([undefined, null]);
  expect(() => ada.export(shared, { dialect: "listed" })).toThrow(/EMPLOY-V2 would be lost/);
});

test("no export writes a file that an import would refuse", () => {
  const ada = engineer(lab());
  const large = (id) => ({ word: "TAKE", senses: { [id]: sense(id, "HIRE", { DEF: "x".repeat(9 * 2 ** 20) }) } });
  ada.import(folder({ "words/a.word": large("TAKE-V9"), "words/b.word": large("TAKE-V10") }));
  const directory = folder();
  expect(() => ada.export(directory)).toThrow(/TAKE.word would be larger than 16 MB/);
  retireSense(ada.lexicon, "ada", "TAKE-V9");
  expect(existsSync(join(ada.export(directory), "words/TAKE.word"))).toBe(true);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { save } from "../../lexicon/store/revisions.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { decide } from "../../review/decisions.js";
import { attachExample, editEntry } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { exportFiles } from "../../review/sharing/export-files.js";
import { folder } from "../support/cleanup.js";
import { knowledgeFolder, LISTED, role, verb } from "../support/knowledge.js";
import { emptyWorkspace, pending, starterWorkspace } from "../support/workspace.js";

const ODD = `\uFEFF{\r\n\t"word": "TAKE", "x": 1.0,\r\n\t"senses": {\r\n\t\t"TAKE-V1": ${JSON.stringify(verb("TAKE-V1")).replace("job", "j\\u00f6b")}\r\n\t}\r\n}`;

function imported(directory) {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(directory));
  return workspace;
}
const exported = (workspace, options = {}) => folder(Object.fromEntries(exportFiles(workspace.lexicon, options).files));

test.each([
  [{ "words/A.word": "{" }, /words\/A.word is not valid JSON/],
  [
    { "words/A.word": { word: "A", senses: { "A-V1": verb("A-V1", { "SYN-STRUC": 3 }) } } },
    /words\/A.word, field senses.A-V1.SYN-STRUC/,
  ],
  [{ "words/A.word": { word: "A", senses: { x: verb("EMPLOY-V1") } } }, /EMPLOY-V1 is also in/],
  [{ "concepts/A.ont": { name: "@A", isa: ["@NOWHERE"] } }, /concepts\/A.ont, field isa: no file defines/],
  [{ "concepts/A.ont": { name: "@A", isa: ["@A"] } }, /its own ancestor/],
  [{ "properties/A.prop": {} }, /properties\/A.prop, field name/],
  [{ "words/A.word": `${"[".repeat(200)}${"]".repeat(200)}` }, /nests more than/],
])("the fault in %j is named", (files, message) =>
  expect(() => imported(knowledgeFolder(undefined, files))).toThrow(message),
);

test("a folder of words alone, in the listed dialect, is laid over the lexicon", () => {
  const workspace = imported(knowledgeFolder());
  workspace.import(
    readLeia(
      folder({ "words/HIRE.word": { word: "HIRE", senses: { "HIRE-V1": verb("HIRE-V1", { "SYN-STRUC": LISTED }) } } }),
    ),
  );
  expect(workspace.db.column("SELECT id FROM seeds WHERE ready AND kind = 'transitive'")).toEqual([
    "EMPLOY-V1",
    "HIRE-V1",
  ]);
});

test("untouched files come back byte for byte, and a touched one keeps its numbers and unknown fields", () => {
  const source = knowledgeFolder(undefined, { "words/TAKE.word": ODD });
  const workspace = imported(source);
  const entry = pending(workspace, "EMPLOY-V1", "take on");
  expect(exportFiles(workspace.lexicon, {}).files).toEqual(readLeia(source).files);
  decide(workspace.lexicon, "ada", "approve", [entry]);
  const text = readFileSync(join(exported(workspace), "words/TAKE.word"), "utf8");
  expect(text).toMatch(/"x": 1\.0,\r\n.*j\\u00f6b/s);
  expect(Object.keys(JSON.parse(text.replace(/^\uFEFF/, "")).senses)).toEqual(["TAKE-V1", "TAKE-V2"]);
});

test("an export imports again without loss, whatever the entries say", () => {
  const workspace = imported(knowledgeFolder());
  const [approved, learned] = ["take on", "put X on the books"].map((pattern) =>
    pending(workspace, "EMPLOY-V1", pattern),
  );
  attachExample(workspace.lexicon, "ada", "EMPLOY-V1", "We employ nobody.");
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      editEntry(workspace.lexicon, "ada", { id: approved.id }, { definition: text, examples: text }, { approve: true });
      const directory = exported(workspace, { learned: true });
      const copy = imported(directory);
      for (const { sense } of [approved, learned])
        expect(copy.lexicon.get(sense).json).toEqual(workspace.lexicon.get(sense).json);
      expect(copy.lexicon.get("EMPLOY-V1").json.EX).toContain("We employ nobody.");
      expect(exportFiles(copy.lexicon, { learned: true }).files).toEqual(readLeia(directory).files);
    }),
    { numRuns: 8 },
  );
  expect(workspace.import(readLeia(exported(workspace, { learned: true }))).clashes).toEqual([]);
});

test("the starter knowledge can be exported and imported", () => {
  const starter = starterWorkspace();
  const senses = ({ db }) => db.column("SELECT body FROM senses ORDER BY id");
  expect(senses(imported(exported(starter)))).toEqual(senses(starter));
});

test("a newer copy keeps the engineer's work and reports clashes", () => {
  const workspace = imported(knowledgeFolder());
  const [moved, twin] = ["take on", "sign up"].map((pattern) => pending(workspace, "EMPLOY-V1", pattern));
  decide(workspace.lexicon, "ada", "approve", [moved]);
  const changed = verb("EMPLOY-V1", { "SEM-STRUC": { WORK: { AGENT: role(1), THEME: role(2) } } });
  const { clashes } = workspace.import(
    readLeia(knowledgeFolder([changed, verb("TAKE-V1", { SYNONYMS: ["SIGN_UP"] })])),
  );
  expect(clashes.map(({ sense, problem }) => `${sense} ${problem}`)).toEqual([
    expect.stringMatching(/^TAKE-V1 .*became TAKE-V2/),
    expect.stringMatching(/^SIGN-V1 has the words and meaning of TAKE-V1/),
    expect.stringMatching(/^EMPLOY-V1 has another meaning/),
  ]);
  expect([moved, twin].map(({ id }) => getEntry(workspace.db, id).status)).toEqual(["approved", "pending"]);
});

test("a concept whose definition is null is read, can be given one, and is exported as it was", () => {
  const concept = JSON.stringify({ name: "@FIRM", isa: ["@OBJECT"], def: null });
  const firm = {
    CAT: "N",
    "SYN-STRUC": { ROOT: "$VAR0", CAT: "N" },
    "SEM-STRUC": "FIRM",
    SENSE: "FIRM-N1",
    WORD: "FIRM",
  };
  const workspace = emptyWorkspace();
  workspace.import(readLeia(knowledgeFolder([firm], { "concepts/FIRM.ont": concept })));
  expect(String(exportFiles(workspace.lexicon, {}).files.get("concepts/FIRM.ont"))).toBe(concept);
  save(workspace.lexicon, { kind: "concept", id: "FIRM", body: { ...JSON.parse(concept), def: "a business" } });
  expect(seedIds(workspace.db, { kind: "noun", definition: "business", ready: "yes" })).toEqual(["FIRM-N1"]);
});

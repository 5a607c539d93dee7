import { execFileSync } from "node:child_process";
import { existsSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFolder } from "../../formats/folder.js";
import { readLeia } from "../../formats/leia-read.js";
import { save } from "../../lexicon/store/revisions.js";
import { decide } from "../../review/decisions.js";
import { saveEntry } from "../../review/save-entry.js";
import { exportToFolder } from "../../review/sharing/export.js";
import { folder } from "../support/cleanup.js";
import { knowledgeFolder, LISTED, verb } from "../support/knowledge.js";
import { onPath } from "../support/programs.js";
import { served } from "../support/site.js";
import { emptyWorkspace, pending, starterWorkspace } from "../support/workspace.js";

const TAKE = { word: "TAKE", senses: { "TAKE-V1": verb("TAKE-V1") } };
const lab = (take = JSON.stringify(TAKE, null, 4)) => knowledgeFolder(undefined, { "words/TAKE.word": take });
const textIn = (directory, word) => readFileSync(join(directory, `words/${word}.word`), "utf8");
const sensesIn = (directory, word) => JSON.parse(textIn(directory, word)).senses;

const REWRITING_A = new Map([["words/A.word", { before: Buffer.from("old"), after: Buffer.from("new") }]]);

let clock = 0;

function colleague(directory, ...patterns) {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(directory));
  const entries = patterns.map((pattern) => {
    const entry = pending(workspace, "EMPLOY-V1", pattern);
    entry.body.PROVENANCE.learnedAt = new Date(clock++).toISOString();
    return saveEntry(workspace.lexicon, entry, entry.id);
  });
  if (entries.length > 0) decide(workspace.lexicon, "ada", "approve", entries);
  return workspace;
}

function exported({ lexicon }, options = {}, directory = folder()) {
  exportToFolder(lexicon, directory, options);
  return directory;
}

test.each([
  ["one line", JSON.stringify(TAKE), /^[^\n]*$/],
  [
    "a byte order mark and CRLF",
    `\uFEFF${JSON.stringify(TAKE, null, "\t").replaceAll("\n", "\r\n")}\r\n`,
    /^(.*\r\n)*$/,
  ],
])("a sense is inserted into a file with %s, and no other byte changes", (_, before, layout) => {
  const after = textIn(exported(colleague(lab(before), "take on")), "TAKE");
  const cut = before.search(/\s*}\s*}\s*$/);
  expect([after.slice(0, cut), after.slice(cut - before.length)]).toEqual([before.slice(0, cut), before.slice(cut)]);
  expect(after).toContain('"TAKE-V2"');
  expect(after).toMatch(layout);
});

test("only the changed files are written when asked, and none when nothing has changed", () => {
  const directory = exported(colleague(lab(), "take on", "sign up"), { changed: true });
  expect(readdirSync(directory, { recursive: true }).sort()).toEqual(["words", "words/SIGN.word", "words/TAKE.word"]);
  expect(readdirSync(exported(colleague(lab()), { changed: true }))).toEqual([]);
});

test("pending entries leave again, also from an import and from the folder of an earlier export", () => {
  const source = lab();
  const workspace = colleague(source);
  for (const pattern of ["take on", "sign up"]) pending(workspace, "EMPLOY-V1", pattern);
  const withPending = () => exported(workspace, { learned: true });
  expect(existsSync(join(withPending(), "words/SIGN.word"))).toBe(true);
  const { files } = readLeia(source);
  expect(readLeia(exported(colleague(withPending()))).files).toEqual(files);
  expect(readLeia(exported(workspace, {}, withPending())).files).toEqual(files);
  expect(readLeia(exported(workspace, { changed: true }, withPending())).files).toEqual(files);
});

test("a sense takes the dialect of the file that it joins", () => {
  const take = { word: "TAKE", senses: { "TAKE-V1": verb("TAKE-V1", { "SYN-STRUC": LISTED }) } };
  const workspace = colleague(lab(JSON.stringify(take)), "take on");
  decide(workspace.lexicon, "ada", "approve", [pending(workspace, "TAKE-V1", "employ X up")]);
  const directory = exported(workspace);
  const areListed = (word) => Object.values(sensesIn(directory, word)).map((it) => Array.isArray(it["SYN-STRUC"]));
  expect([areListed("TAKE"), areListed("EMPLOY")]).toEqual([
    [true, true],
    [false, false],
  ]);
});

test.skipIf(!onPath("git"))("two colleagues' exports for different verbs merge in git", () => {
  const directory = lab();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.org", ...args], {
      cwd: directory,
      stdio: "pipe",
    });
  const commit = () => git("add", "-A") && git("commit", "-m", "Add senses");
  const [ada, bo] = [colleague(directory, "take on"), colleague(directory, "sign up")];
  git("init", "-b", "ada");
  commit();
  git("branch", "bo");
  exported(ada, {}, directory);
  commit();
  git("switch", "bo");
  exported(bo, {}, directory);
  commit();
  git("merge", "ada", "-m", "Merge");
  expect(readLeia(directory).senses.map(({ SENSE }) => SENSE)).toEqual(expect.arrayContaining(["TAKE-V2", "SIGN-V1"]));
});

test.each([{}, { changed: true }])(
  "for the same verb, importing a colleague's export %j merges by sense",
  (options) => {
    const [ada, bo] = [colleague(lab(), "take on"), colleague(lab(), "take X aboard")];
    ada.import(readLeia(exported(bo, options)));
    const merged = exported(ada);
    const patterns = (directory) =>
      Object.values(sensesIn(directory, "TAKE")).map((it) => it.PROVENANCE?.pattern ?? "");
    expect(patterns(merged).sort()).toEqual(["", "take X aboard", "take on X"]);
    bo.import(readLeia(merged));
    expect(patterns(exported(bo)).sort()).toEqual(["", "take X aboard", "take on X"]);
  },
);

test("changed words and concepts together are laid over a colleague's knowledge, and do not replace it", () => {
  const [ada, bo] = [colleague(lab()), colleague(lab(), "take on")];
  save(bo.lexicon, { kind: "concept", id: "HIRE", body: { ...bo.lexicon.ontology.find("HIRE"), def: "to engage" } });
  ada.import(readLeia(exported(bo, { changed: true })));
  expect(readLeia(exported(ada)).files).toEqual(readLeia(exported(bo)).files);
});

test("a file is replaced, never written over, so a killed export leaves it whole", () => {
  const directory = folder({ "words/A.word": "old" });
  linkSync(join(directory, "words/A.word"), join(directory, "held"));
  writeFolder(directory, REWRITING_A);
  expect([readFileSync(join(directory, "held"), "utf8"), textIn(directory, "A")]).toEqual(["old", "new"]);
  expect(readdirSync(directory).sort()).toEqual(["held", "words"]);
});

test("a write that fails names the file, and leaves the old one", () => {
  const directory = folder({ "words/A.word": "old", [`.lexwright-${process.pid}.tmp/x`]: "in the way" });
  expect(() => writeFolder(directory, REWRITING_A)).toThrow(/A.word could not be/);
  expect(textIn(directory, "A")).toBe("old");
});

test.each([
  ["linux", "ж".repeat(150), /too long/],
  ["win32", "*PERIOD*", /no \*/],
  ["win32", "CON", /device/],
])("on %s the name %s is reported, and the rest is written", (platform, name, reason) => {
  const directory = folder();
  const files = new Map([name, "CONE"].map((word) => [`words/${word}.word`, { after: Buffer.from("{}") }]));
  expect(writeFolder(directory, files, platform)).toEqual([
    { path: `words/${name}.word`, reason: expect.stringMatching(reason) },
  ]);
  expect(readdirSync(join(directory, "words"))).toEqual(["CONE.word"]);
});

test("the page previews the difference", async () => {
  const workspace = colleague(lab(), "take on");
  pending(workspace, "EMPLOY-V1", "sign up");
  const site = await served(workspace);
  expect((await site.get("/exports/changes")).text).toMatch(
    /1 file: 1 added.*TAKE-V2 added take on X .*words\/TAKE.word.*"ON"/,
  );
  expect((await site.get("/exports/changes?learned=1")).text).toContain("SIGN-V1 added");
});

test("the preview of a starter workspace has only its changes", async () => {
  const workspace = starterWorkspace();
  const site = await served(workspace);
  expect((await site.get("/exports/changes")).text).toContain("None yet");
  pending(workspace, "POSTPONE-V1", "hold over X");
  expect((await site.get("/exports/changes?learned=1")).text).toMatch(
    /1 added, 0 changed.*hold over X means postpone X/,
  );
});

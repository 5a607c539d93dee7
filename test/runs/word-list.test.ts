import { expect, test } from "vitest";
import { reportOf } from "../../runs/report.js";
import { nameOf } from "../../runs/store.js";
import { readWordList } from "../../runs/word-list.js";
import { file } from "../support/cleanup.js";
import { lexwright } from "../support/programs.js";
import { served, unescaped } from "../support/site.js";
import { starterWorkspace } from "../support/workspace.js";

const workspace = starterWorkspace();
const read = (text, options) => readWordList(workspace.lexicon, text, "list.csv", options);
const tasksIn = async (text, options) => (await read(text, options)).flatMap(({ requests }) => requests.map(nameOf));

test.each([
  "settee\nphase out\n",
  "settees\nphased out",
  "\uFEFFWord\r\nSettees\r\n\r\n  phase  out \r\nsettee\r\n",
  "Farm terms;;\n\nNo;Term;Notes\n1;settee;common\n2;phase out;rare\n",
  "1\tsettee\n2\tto phase out\n",
  "expression,POS\nsettee,n.\nphase out,Verb\n",
])("%j asks for the same two words", async (text) =>
  expect(await tasksIn(Buffer.from(text))).toEqual(["settee (noun)", "phase out"]),
);

test("a row may name a sense, a category, a sentence or a seed", async () => {
  const rows = [
    "word,sentence,seed",
    "hire-v1",
    "levy (verb)",
    "levy,The levy rose.",
    "take X on,,HIRE-V1",
    "single desk",
  ];
  expect(await tasksIn(rows.join("\n"))).toEqual([
    "HIRE-V1",
    "levy",
    "levy (noun)",
    "HIRE-V1: take X on",
    "single desk (noun)",
  ]);
});

test("a word that the lexicon has is passed over, or gives its senses as seeds", async () => {
  expect(await read("sofas")).toMatchObject([{ kind: "skipped", note: "The lexicon has it: SOFA-N1." }]);
  expect(await tasksIn("sofas", { knownAsSeeds: true })).toEqual(["SOFA-N1"]);
});

test("a bad row is named by its number, and an unclear sheet is refused", async () => {
  const rows = await read("word;pos;sentence\nsettee\n\nNOSUCH-V1\nlevy;thing\nlevy;;It rains.\na, b\n;noun");
  expect(rows.filter(({ kind }) => kind === "fault").map(({ number }) => number)).toEqual([4, 5, 6, 7, 8]);
  await expect(read("Wort,Notiz\nsettee,rare")).rejects.toThrow(/several columns/);
  expect(await tasksIn("Wort,Notiz\nsettee,rare", { column: "Wort" })).toEqual(["settee (noun)"]);
  await expect(read("word\n")).rejects.toThrow(/has no words/);
  await expect(read("settee\n".repeat(2001))).rejects.toThrow(/more than 2,000 rows/);
});

test("an uploaded list is shown first, and then starts one run", async () => {
  const own = starterWorkspace();
  const site = await served(own);
  const body = new FormData();
  body.set("list", new Blob(["word\nsettee\nsofa\nphase out\nHIRE-V1\n"]), "terms.csv");
  const html = await (await fetch(`${site.url}/runs/word-list`, { method: "POST", body })).text();
  expect(html).toMatch(/terms.csv has <b>3 rows<\/b> to learn, 1 to pass over/);
  const field = (name) => unescaped(new RegExp(`name="${name}" value="([^"]*)"`).exec(html)[1]);
  const form = `file=${field("file")}&formId=${field("formId")}&then=none`;
  for (const _ of [1, 2]) expect((await site.post("/runs/word-list", form)).path).toBe("/runs/1");
  await expect.poll(() => reportOf(own.db, 1)).toMatchObject({ status: "done", done: 3 });
});

test("the command starts no run while a row is bad", async () => {
  const start = (text) =>
    lexwright(["runs", "start", file("list.csv", text), "--model", "none", "--json"], {
      LEXWRIGHT_WORKSPACE: workspace.directory,
    });
  expect(await start("settee\nNOSUCH-V1")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Row 2, "NOSUCH-V1"/),
  });
  expect((await start("settee")).json()).toMatchObject({ run: 1, report: { done: 1 } });
});

test("an accent is the same in either form", async () =>
  expect(await tasksIn("word,pos\ncafe\u0301 latte,noun")).toEqual(["café latte (noun)"]));

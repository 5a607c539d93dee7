import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { examplesOf, withExample, withoutExample } from "../../lexicon/examples.js";
import { decide } from "../../review/decisions.js";
import { attachExample, editSense } from "../../review/edit.js";
import { groupByMeaning } from "../../runs/meanings.js";
import { findHits } from "../../runs/search.js";
import { verb } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { addText, pending, starterWorkspace } from "../support/workspace.js";

const workspace = starterWorkspace({ LEXWRIGHT_MODEL: "none" });
const { lexicon } = workspace;
const SHORE = "We walked along the shore.";
await addText(
  workspace,
  ["The mill took on <b>six</b> workers for the job.", "The ship took on cargo.", "She took the clerk on.", SHORE].join(
    "\n",
  ),
);
const site = await served(workspace);
const entry = pending(workspace, "EMPLOY-V3", "take on X");

test("the page keeps the verb in its own column, marks X, and does not count a pending entry as held", async () => {
  const { html, text } = await site.get("/corpus?q=take+on+X");
  expect(html.match(/<span class="key"><mark>took<\/mark><\/span>/g)).toHaveLength(3);
  expect(html).toContain('<span class="filler" title="X">the clerk</span>');
  expect(html).not.toContain("<b>six");
  expect(text).toContain(`Not in the lexicon In review: ${entry.sense}`);
});

test("hits are grouped by meaning, and only a meaning that the lexicon has names a sense", async () => {
  decide(lexicon, "ann", "approve", [entry]);
  editSense(lexicon, "ann", entry.sense, { definition: "give someone a job" });
  const groups = await groupByMeaning(workspace, await findHits(workspace, "take on X", { limit: 9 }));
  const groupOf = (word) => groups.find(({ hits }) => hits.some(({ sentence }) => sentence.includes(word)));
  expect(groupOf("workers")).toMatchObject({ gloss: "give someone a job", held: [{ id: entry.sense }] });
  expect(groupOf("cargo")).toMatchObject({ gloss: expect.stringContaining("cargo"), held: [] });
  expect(groups.flatMap(({ hits }) => hits)).toHaveLength(3);
  expect((await site.get("/corpus?q=take+on+X&view=meanings")).text).toMatch(/cargo.*1 sentence\. Not in the lexicon/);
});

test.each([
  ["/examples", { category: "N" }, "EMPLOY-V3 is a verb, and the search is for a noun."],
  ["/examples", {}, 'does not use "employ X" as a verb'],
  ["/validations", { category: "N" }, "EMPLOY-V3 is a verb, and the search is for a noun."],
  ["/validations", {}, 'does not use "shore" as a verb'],
])("%s with %j refuses a noun for a verb's sense", async (path, fields, message) => {
  const before = lexicon.get("EMPLOY-V3").json;
  const { status, text } = await site.post(path, {
    ...fields,
    sense: "EMPLOY-V3",
    pattern: "shore",
    hit: `a\t${SHORE}`,
  });
  expect([status, text]).toEqual([422, expect.stringContaining(message)]);
  expect([lexicon.get("EMPLOY-V3").json, workspace.db.count("SELECT count(*) FROM runs")]).toEqual([before, 0]);
});

test("a sentence is attached only where the sense's words are used as the sense has them", () => {
  const attach = (sentence) => attachExample(lexicon, "ann", entry.sense, sentence);
  expect(() => attach("She took her seat on the stage.")).toThrow(/no example/);
  expect(() => attach("Here is my take on it.")).toThrow(/no example/);
  expect(attach("Two clerks were taken on.")).toBeTypeOf("number");
});

describe("a sentence with a semicolon", () => {
  const sentences = ["We employ; they fire.", "They employed him. Then he left.", "We employ cooks."];

  test("stays one example, whatever is added or removed", () => {
    const step = fc.tuple(fc.boolean(), fc.constantFrom(...sentences, "we employ a", "we employ b"));
    fc.assert(
      fc.property(fc.constantFrom("", "we employ a; we employ b"), fc.array(step), (EX, steps) => {
        let sense = verb("EMPLOY-V1", { EX });
        const expected = new Set(examplesOf(sense));
        for (const [adds, sentence] of steps) {
          if (adds && expected.add(sentence)) sense = withExample(sense, sentence);
          else if (expected.delete(sentence)) sense = withoutExample(sense, sentence);
          expect(examplesOf(sense)).toEqual([...expected]);
        }
      }),
      { seed: 22 },
    );
  });

  test("stays one example in the editor", () => {
    editSense(lexicon, "ann", "EMPLOY-V3", { examples: "" });
    editSense(lexicon, "ann", "EMPLOY-V3", { examples: sentences.join("\n") });
    expect(examplesOf(lexicon.get("EMPLOY-V3").json)).toEqual(sentences);
  });
});

import { expect, test } from "vitest";
import { precedentsFor } from "../../experience/precedents.js";
import { decisionTasks } from "../../experience/sources.js";
import { readFiller } from "../../lexicon/attribute.js";
import { cloneSense } from "../../lexicon/clone.js";
import { narrowed } from "../../lexicon/derive.js";
import { parseSense } from "../../lexicon/sense.js";
import { inDialect } from "../../lexicon/syntax/dialects.js";
import { verdictsIn } from "../../review/decided.js";
import { decide } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { getEntry, settledExpressions } from "../../review/entries.js";
import { saveFinding } from "../../review/evidence.js";
import { moveEntry } from "../../review/move.js";
import { countByStatus } from "../../review/queue.js";
import { undo } from "../../review/undo.js";
import { noun, role, verb } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { pending, pendingNarrower, starterWorkspace } from "../support/workspace.js";

function withGulp() {
  const workspace = starterWorkspace();
  const { id } = pendingNarrower(workspace, "DRINK-V1", "gulp X", "RAPIDITY", [">", 0.8]);
  const edit = (fields) => editEntry(workspace.lexicon, "ada", { id }, fields);
  const state = (of = id) => {
    const { body, concept } = getEntry(workspace.db, of);
    const { AGENT, THEME, ...added } = body["SEM-STRUC"][concept];
    return { added, addition: body.PROVENANCE.addition };
  };
  return { workspace, id, edit, state };
}
const FAST = { added: { RAPIDITY: [">", 0.8] }, addition: { property: "RAPIDITY", filler: [">", 0.8] } };

test.each([
  ["0.8", 0.8],
  [" Above .8", [">", 0.8]],
  ["<0,2", ["<", 0.2]],
  ["@vacuum cleaner", "VACUUM-CLEANER"],
])("the filler %j is %j", (typed, filler) => expect(readFiller(typed)).toEqual(filler));

test.each(["keyed", "listed"])("an addition takes the place of an optional phrase, in the %s dialect", (dialect) => {
  const phrase = { ROOT: "$VAR3", CAT: "PREP", "ROOT-WORD": "WITH", OPT: "+", OBJ: noun(4) };
  const keyed = verb("CLEAN-V1", {
    "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", DIRECTOBJECT: noun(2), PP: phrase },
    "SEM-STRUC": { CLEAN: { AGENT: role(1), THEME: role(2), INSTRUMENT: role(4) }, "^$VAR3": { "NULL-SEM": "+" } },
  });
  const clone = cloneSense(parseSense(inDialect(keyed, dialect).sense), "mop X");
  const mop = narrowed(clone, { property: "instrument", filler: "MOP" });
  expect(mop["SEM-STRUC"]).toEqual({ CLEAN: { AGENT: role(1), THEME: role(2), INSTRUMENT: "MOP" } });
  expect(parseSense(mop).arguments).toHaveLength(1);
  expect(() => narrowed(clone, { property: "THEME", filler: "ROOM" })).toThrow(/already fills THEME/);
});

test("they wait in a queue of their own, marked in plain words", async () => {
  const { workspace, id } = withGulp();
  editEntry(workspace.lexicon, "ann", { id }, { examples: "The boy gulped the milk." });
  pending(workspace, "DRINK-V1", "imbibe X");
  const site = await served(workspace);
  expect(countByStatus(workspace.db)).toMatchObject({ pending: 1, narrower: 1 });
  expect((await site.get("/entries")).text).not.toContain("gulp");
  const { text } = await site.get("/entries?status=narrower");
  expect(text).toContain("DRINK + RAPIDITY above 0.8");
  expect(text).toContain("Approve all 1 shown");
  const page = await site.get(`/entries/${id}`);
  expect(page.text).toMatch(/1 narrower.*it adds RAPIDITY above 0.8 . RAPIDITY: how quickly/);
  expect((await site.get(`/entries/${id}/edit`)).html).toContain('name="filler" value="above 0.8"');
  expect((await site.get("/exports")).text).toContain("Add the 2 pending");
});

test("the property and the filler can be changed, removed and given", () => {
  const { workspace, edit, state } = withGulp();
  edit({ property: "instrument", filler: "tool" });
  expect(state()).toEqual({ added: { INSTRUMENT: "TOOL" }, addition: { property: "INSTRUMENT", filler: "TOOL" } });
  edit({ property: "", filler: "" });
  expect(state()).toEqual({ added: {} });
  expect(countByStatus(workspace.db)).toMatchObject({ pending: 1, narrower: 0 });
  edit({ property: "RAPIDITY", filler: "above 0.8" });
  expect(state()).toEqual(FAST);
  undo(workspace.lexicon, "ada");
  expect(state()).toEqual({ added: {} });
});

test.each([
  [{ property: "SPEEDINESS" }, /DRINK has no role SPEEDINESS/],
  [{ filler: "fast" }, /RAPIDITY takes a number/],
  [{ filler: "" }, /Give the filler/],
  [{ property: "" }, /Name the property/],
  [{ property: "INSTRUMENT" }, /INSTRUMENT takes a concept/],
  [{ property: "INSTRUMENT", filler: "STRAW" }, /no concept STRAW/],
  [{ property: "THEME", filler: "FOOD" }, /already fills THEME/],
])("%j is refused", (fields, message) => {
  const { edit, state } = withGulp();
  expect(() => edit(fields)).toThrow(message);
  expect(state()).toEqual(FAST);
});

test("the addition survives a new pattern and a move, and follows SEM-STRUC", () => {
  const { workspace, id, edit, state } = withGulp();
  edit({ pattern: "gulp down X" });
  expect(state()).toEqual(FAST);
  const { entry } = moveEntry(workspace.lexicon, "ada", { id }, "EAT-V1");
  expect(state(entry)).toEqual(FAST);
  const { EAT, ...marks } = getEntry(workspace.db, entry).body["SEM-STRUC"];
  const write = (RAPIDITY) =>
    editEntry(
      workspace.lexicon,
      "ada",
      { id: entry },
      { meaning: JSON.stringify({ EAT: { ...EAT, RAPIDITY }, ...marks }) },
    );
  write(0.9);
  expect(state(entry).addition).toEqual({ property: "RAPIDITY", filler: 0.9 });
  write(undefined);
  expect(state(entry)).toEqual({ added: {} });
});

test("a verdict on one says nothing about sameness", () => {
  const workspace = starterWorkspace();
  const { lexicon, db } = workspace;
  const seed = lexicon.get("DRINK-V1");
  const found = (body) => {
    const evidence = { features: { odds: 1 } };
    return saveFinding(lexicon, {
      status: "pending",
      reason: "",
      run: 1,
      task: "",
      evidence,
      body: { ...body, EX: "They did it." },
    }).entry;
  };
  const entries = [
    narrowed(cloneSense(seed, "gulp X"), FAST.addition),
    cloneSense(seed, "imbibe X"),
    cloneSense(lexicon.get("SOFA-N1"), "couch"),
  ].map(found);
  decide(lexicon, "ada", "approve", entries);
  expect(verdictsIn(db).map(({ read }) => read().found.pattern)).toEqual(["imbibe X", "couch"]);
  expect(precedentsFor(db, "DRINK", "").map(({ mwe }) => mwe)).toEqual(["imbibe"]);
  expect(precedentsFor(db, "SOFA", "", "N")).toMatchObject([{ mwe: "couch", seed: { verb: "sofa" } }]);
  expect(decisionTasks(db).flatMap(({ examples }) => examples)).toHaveLength(1);
  expect(settledExpressions(lexicon, seed.meaning.key)).not.toHaveProperty("gulp");
});

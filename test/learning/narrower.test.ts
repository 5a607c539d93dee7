import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { allowedFor } from "../../learning/narrower/allowed.js";
import { getEntry } from "../../review/entries.js";
import { countByStatus } from "../../review/queue.js";
import { tasksOf } from "../../runs/report.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { knowledgeFolder } from "../support/knowledge.js";
import { emptyWorkspace, run, starterWorkspace, variablesFor } from "../support/workspace.js";

/** A model that paraphrases with "drink", and says yes to drinking and to doing it fast. */
function drinking(question) {
  if (question.includes('Write a sentence with "gulp')) return "|| She gulped the water.";
  const items = question.match(/^"[^"]+":$/gm);
  if (!items) return /^"[^"]+" in: /.test(question) ? "drink" : sensible(question);
  return items.map((item) => `${item} ${/^"drink,|high rapidity/.test(item) ? "Yes" : "No"}`).join("\n");
}

const workspaceWithModel = async () => starterWorkspace(variablesFor(await scriptedEndpoint(drinking)));
const FAST = { property: "RAPIDITY", filler: [">", 0.7] };

test("only the properties and fillers that the concept allows are offered", () => {
  const { scales, named } = allowedFor(starterWorkspace().lexicon, "CHOP", ["knife", "fast", "expensive"]);
  expect(Object.keys(scales)).toContain("RAPIDITY");
  expect(Object.keys(scales)).not.toContain("COSTLINESS");
  expect(named[0]).toContainEqual({ property: "INSTRUMENT", filler: expect.stringMatching(/TOOL|KNIFE/) });
  expect(named.slice(1)).toEqual([[FAST], []]);
});

test.each([
  ["default", true],
  ["sem", false],
])("an instrument beside the only %s one is offered: %s", (facet, isOffered) => {
  const local = [{ slot: "instrument", facet, filler: "@FIRM" }];
  const workspace = emptyWorkspace();
  const concept = { name: "@BARGAIN", isa: ["@DEAL"], def: "", local, block: [] };
  workspace.import(readLeia(knowledgeFolder(undefined, { "concepts/BARGAIN.ont": concept })));
  const [additions] = allowedFor(workspace.lexicon, "BARGAIN", ["manager"]).named;
  expect(additions.some(({ property }) => property === "INSTRUMENT")).toBe(isOffered);
});

test("a seed's narrower verbs are found only when asked for, and wait in their own queue", async () => {
  const workspace = await workspaceWithModel();
  await run(workspace, ["DRINK-V1"], { find: "synonyms" });
  expect(countByStatus(workspace.db).narrower).toBe(0);
  const { candidates } = await run(workspace, [{ seed: "DRINK-V1", expression: "gulp" }], { find: "narrower" });
  expect(candidates.gulp).toMatchObject({ relation: "narrower", status: "accepted" });
  expect(getEntry(workspace.db, candidates.gulp.entry).body["SEM-STRUC"].DRINK.RAPIDITY).toEqual(FAST.filler);
  expect(countByStatus(workspace.db).narrower).toBe(1);
});

test("a verb that the lexicon has in the seed's own meaning is no kind of it", async () => {
  const asked = [{ seed: "EMPLOY-V3", expression: "recruit" }];
  const { candidates } = await run(await workspaceWithModel(), asked, { find: "narrower" });
  expect(candidates.recruit).toMatchObject({ status: "duplicate", sense: "RECRUIT-V1" });
});

test("the dictionaries propose the kinds of a seed's meaning", async () => {
  const { candidates } = await run(await workspaceWithModel(), ["DRINK-V1"], { find: "narrower" });
  expect(candidates.guzzle).toMatchObject({ relation: "narrower", addition: FAST });
});

test("an unknown verb becomes a concept and one property", async () => {
  const workspace = await workspaceWithModel();
  const { id } = await run(workspace, [{ word: "gulp", sentence: "She gulped her tea.", category: "V" }], {
    find: "narrower",
  });
  const [best] = tasksOf(workspace.db, id)[0].outcome.candidates;
  expect(getEntry(workspace.db, best.entry).body.PROVENANCE).toMatchObject({ seed: "DRINK-V1", addition: FAST });
});

test("a noun seed is refused, with the reason", async () => {
  const { error } = await run(starterWorkspace(), ["SOFA-N1"], { find: "narrower", model: "none" });
  expect(error).toMatch(/for verbs only/);
});

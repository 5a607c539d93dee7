import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { deniedBy } from "../../learning/inverted/opposite.js";
import { getEntry } from "../../review/entries.js";
import { describeMeaning, tasksOf } from "../../runs/report.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { knowledgeFolder, noun } from "../support/knowledge.js";
import { emptyWorkspace, run, starterWorkspace, variablesFor } from "../support/workspace.js";

const withModel = async (script = sensible) => starterWorkspace(variablesFor(await scriptedEndpoint(script)));

async function outcomeOf(workspace, inquiry, settings = { model: "none" }) {
  const { id } = await run(workspace, [inquiry], settings);
  return tasksOf(workspace.db, id)[0].outcome;
}

async function bestEntry(workspace, inquiry, settings?) {
  const [best] = (await outcomeOf(workspace, inquiry, settings)).candidates;
  return getEntry(workspace.db, best.entry).body;
}

test("a noun seed gains its synonym, and not a wider word", async () => {
  const workspace = await withModel();
  const { candidates } = await run(workspace, ["SOFA-N1"]);
  expect(candidates.couch).toMatchObject({ status: "accepted", relation: "same" });
  expect(workspace.lexicon.get(candidates.couch.sense).json).toMatchObject({ CAT: "N", "SEM-STRUC": "SOFA" });
  expect(candidates.furniture.accepted).toBe(false);
});

test("an adjective seed's synonym has its place on the scale", async () => {
  const workspace = await withModel();
  const { candidates } = await run(workspace, ["BIG-ADJ1"]);
  const meaningOf = (id) => workspace.lexicon.get(id).json["SEM-STRUC"];
  expect(meaningOf(candidates.large.sense)).toEqual(meaningOf("BIG-ADJ1"));
});

test("an unknown noun shares the concept of its synonym, and proposes no new one", async () => {
  const inquiry = { word: "couch", sentence: "The cat slept on the couch.", category: "N" };
  const body = await bestEntry(starterWorkspace(), inquiry);
  expect(body).toMatchObject({ "SEM-STRUC": "SOFA", PROVENANCE: { seed: "SOFA-N1" } });
  expect(body.PROVENANCE.newConcept).toBeUndefined();
});

test("a noun that is only a kind of something gets a concept, with a parent and a definition", async () => {
  const inquiry = { word: "tractor", sentence: "A tractor stood in the field.", category: "N" };
  const body = await bestEntry(starterWorkspace(), inquiry);
  expect(body["SEM-STRUC"]).toBe("TRACTOR");
  expect(body.PROVENANCE.newConcept).toMatchObject({ parent: "VEHICLE", definition: expect.stringMatching(/vehicle/) });
});

test("a noun that names a concept without a noun gets that concept, and no new one below it", async () => {
  const workspace = emptyWorkspace();
  const concept = (name, parent) => ({ name: `@${name}`, isa: [`@${parent}`], def: "", local: [], block: [] });
  const bull = {
    CAT: "N",
    DEF: "a male of cattle",
    "SYN-STRUC": noun(0),
    "SEM-STRUC": "BULL",
    SENSE: "BULL-N1",
    WORD: "BULL",
  };
  const concepts = {
    "concepts/CATTLE.ont": concept("CATTLE", "OBJECT"),
    "concepts/BULL.ont": concept("BULL", "CATTLE"),
  };
  workspace.import(readLeia(knowledgeFolder([bull], concepts)));
  const body = await bestEntry(workspace, { word: "cattle", sentence: "The cattle grazed.", category: "N" });
  expect([body["SEM-STRUC"], body.PROVENANCE.newConcept]).toEqual(["CATTLE", undefined]);
});

test("an unknown adjective gets its synonym's property and value", async () => {
  const workspace = starterWorkspace();
  const body = await bestEntry(workspace, { word: "jobless", sentence: "He is jobless.", category: "ADJ" });
  expect(body["SEM-STRUC"]).toEqual(workspace.lexicon.get("UNEMPLOYED-ADJ1").json["SEM-STRUC"]);
});

test("an adjective that denies a known one gets the other end of its scale", async () => {
  const workspace = starterWorkspace();
  const [best] = (await outcomeOf(workspace, { word: "untired", sentence: "untired", category: "ADJ" })).candidates;
  expect(getEntry(workspace.db, best.entry).body["SEM-STRUC"]["^$VAR1"].FATIGUE).toBeLessThan(0.5);
  expect(describeMeaning(best, "untired")).toBe("as the opposite of TIRED-ADJ1");
});

test.each([
  ["tactless", "tactful"],
  ["dissimilar", "similar"],
  ["sugar-free", "sugar"],
])("%s may deny %s", (word, denied) => expect(deniedBy(word)).toContain(denied));

test("where nothing is learned, the outcome says why", async () => {
  const outcome = await outcomeOf(starterWorkspace(), { word: "zorkle", sentence: "zorkle", category: "ADJ" });
  expect(outcome).toMatchObject({ candidates: [], reason: expect.stringMatching(/No dictionary has "zorkle"/) });
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { readStarter } from "../../formats/starter.js";
import { cloneSense } from "../../lexicon/clone.js";
import { conceptFrom, withNewConcept } from "../../lexicon/derive.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { setConcept } from "../../review/concepts.js";
import { decide, setPolicy } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { entriesWith, getEntry } from "../../review/entries.js";
import { saveFinding } from "../../review/evidence.js";
import { history } from "../../review/history.js";
import { moveEntry, otherMeanings } from "../../review/move.js";
import { exportToFolder } from "../../review/sharing/export.js";
import { undo } from "../../review/undo.js";
import { folder } from "../support/cleanup.js";
import { served } from "../support/site.js";
import { emptyWorkspace, pending, pendingConcept, starterWorkspace } from "../support/workspace.js";

const concept = (name, parent, definition = "another thing") => conceptFrom({ name, parent, definition });

function withStool() {
  const workspace = starterWorkspace();
  const { id } = pendingConcept(workspace, "bar stool", "FURNITURE");
  return {
    workspace,
    id,
    stored: (name = "BAR-STOOL") => workspace.lexicon.ontology.find(name),
    act: (verdict, who = "ada", entry = id) => decide(workspace.lexicon, who, verdict, [{ id: entry }]),
    edit: (fields) => editEntry(workspace.lexicon, "ada", { id }, fields),
    takeBack: (decision?) => undo(workspace.lexicon, "ada", decision),
  };
}

function found(workspace, word, parent, { run = 1, score = 0.5, status = "pending" } = {}) {
  const { lexicon } = workspace;
  const clone = withNewConcept(cloneSense(lexicon.get("SOFA-N1"), word), { name: word, parent, definition: "a thing" });
  const body = { ...clone, PROVENANCE: { ...clone.PROVENANCE, run, score } };
  return saveFinding(lexicon, { status, reason: "", run, task: "", evidence: {}, body }).entry;
}

test("the concept and its sense are approved, undone and rejected in one decision", () => {
  const { workspace, stored, act, takeBack } = withStool();
  expect([stored(), listFaults(workspace.db)]).toEqual([undefined, []]);
  act("approve");
  expect(stored()).toMatchObject({ name: "@BAR-STOOL", isa: ["@FURNITURE"], def: "what a bar stool is" });
  expect(history(workspace.db, 9)).toHaveLength(1);
  takeBack();
  expect([stored(), listFaults(workspace.db)]).toEqual([undefined, []]);
  act("approve");
  act("reject");
  expect([stored(), workspace.lexicon.find("BAR_STOOL-N1")]).toEqual([undefined, undefined]);
  takeBack();
  expect(stored()).toBeDefined();
});

test("with two reviewers, it joins the ontology with the second approval", () => {
  const { workspace, stored, act } = withStool();
  setPolicy(workspace.lexicon, { approvals: 2, sample: 0 });
  act("approve");
  expect(stored()).toBeUndefined();
  act("approve", "bo");
  expect(stored()).toBeDefined();
  act("reject", "cy");
  expect(stored()).toBeUndefined();
});

test("its name, parent and definition can be edited, also once it is approved", () => {
  const { workspace, id, stored, act, edit, takeBack } = withStool();
  edit({ concept: "high stool", parent: "sofa", definition: "a tall seat", pattern: "bar-stool" });
  act("approve");
  expect(stored("HIGH-STOOL")).toMatchObject({ isa: ["@SOFA"], def: "a tall seat" });
  edit({ parent: "FURNITURE" });
  expect(stored("HIGH-STOOL").isa).toEqual(["@FURNITURE"]);
  expect(() => edit({ parent: "HIGH-STOOL" })).toThrow(/its own ancestor/);
  edit({ concept: "STOOL" });
  expect([stored("HIGH-STOOL"), stored("STOOL").def]).toEqual([undefined, "a tall seat"]);
  takeBack();
  takeBack();
  expect([stored("HIGH-STOOL").isa, stored("STOOL")]).toEqual([["@SOFA"], undefined]);
  edit({ concept: "SOFA", parent: "" });
  expect([stored("HIGH-STOOL"), getEntry(workspace.db, id).proposes]).toEqual([undefined, ""]);
  expect(listFaults(workspace.db)).toEqual([]);
});

test.each([
  [{ parent: "SEAT" }, /no concept SEAT to be the parent/],
  [{ parent: "" }, /no concept BAR-STOOL/],
  [{ concept: "PET" }, /PET already, which is a kind of ANIMAL/],
  [{ concept: "SIZE" }, /name of a property/],
  [{ concept: "A/B" }, /cannot be a concept's name/],
])("%j is refused", (fields, message) => expect(() => withStool().edit(fields)).toThrow(message));

test("it stays while another sense needs it, and leaves with the last", () => {
  const { workspace, stored, act, takeBack } = withStool();
  const approval = act("approve");
  const second = pending(workspace, "BAR_STOOL-N1", "high chair");
  takeBack(approval);
  expect([!!stored(), listFaults(workspace.db)]).toEqual([true, []]);
  act("reject", "ada", second.id);
  expect(stored()).toBeUndefined();
  takeBack();
  expect([!!stored(), listFaults(workspace.db)]).toEqual([true, []]);
});

test.each([
  ["an edit of its own", concept("BAR-STOOL", "FURNITURE")],
  ["a child", concept("PIANO-STOOL", "BAR-STOOL")],
])("it stays if it has had %s", (_, body) => {
  const { workspace, stored, act } = withStool();
  act("approve");
  setConcept(workspace.lexicon, "ada", body);
  act("reject");
  expect([!!stored(), stored(body.name.slice(1))]).toEqual([true, body]);
});

test("a name that was taken meanwhile is not approved, and the page says so", async () => {
  const { workspace, id, stored, act } = withStool();
  setConcept(workspace.lexicon, "bo", concept("BAR-STOOL", "TOOL"));
  expect(() => act("approve")).toThrow(/"bar stool": The ontology has a concept BAR-STOOL already/);
  expect((await (await served(workspace)).get(`/entries/${id}`)).text).toContain("Give the new one another name");
  act("reject");
  expect(stored().isa).toEqual(["@TOOL"]);
});

test("a run's proposals get a free name, the best parent, and no second entry", () => {
  const workspace = starterWorkspace();
  expect(found(workspace, "pet", "DEVICE").body).toMatchObject({ "SEM-STRUC": "PET-DEVICE" });
  const { id } = found(workspace, "futon", "SOFA", { status: "worth-a-look" });
  const worse = found(workspace, "futon", "ROOM", { status: "turned-down", score: 0.1 });
  expect(worse).toMatchObject({ id, status: "worth-a-look", body: { PROVENANCE: { newConcept: { parent: "SOFA" } } } });
  editEntry(workspace.lexicon, "ada", { id }, { parent: "FURNITURE" }, { approve: true });
  expect(found(workspace, "futon", "SOFA", { run: 2 })).toMatchObject({ id, status: "approved" });
});

test("the entry can move to the parent instead", () => {
  const { workspace, id, stored } = withStool();
  const [offer] = otherMeanings(workspace.lexicon, getEntry(workspace.db, id));
  const { entry } = moveEntry(workspace.lexicon, "ada", { id }, offer.sense.id);
  expect([getEntry(workspace.db, entry), stored()]).toMatchObject([{ concept: "FURNITURE", proposes: "" }, undefined]);
});

test("they are exported, withdrawn and imported together", () => {
  const { workspace, act } = withStool();
  const directory = folder();
  const exported = (options = {}) => {
    exportToFolder(workspace.lexicon, directory, options);
    return ["words/BAR_STOOL.word", "concepts/BAR-STOOL.ont"].map((path) => existsSync(join(directory, path)));
  };
  expect(exported()).toEqual([false, false]);
  expect(exported({ learned: true })).toEqual([true, true]);
  expect(exported()).toEqual([false, false]);
  act("approve");
  expect(exported()).toEqual([true, true]);
  const colleague = emptyWorkspace();
  expect(colleague.import(readLeia(directory))).toMatchObject({ faults: 0, clashes: [] });
  expect(entriesWith(colleague.db, ["approved"])).toMatchObject([{ concept: "BAR-STOOL", proposes: "concept" }]);
  act("reject");
  expect(exported()).toEqual([false, false]);
});

test("a later import keeps it, and reports a lost parent or a taken name", () => {
  const { workspace, stored, act } = withStool();
  act("approve");
  pendingConcept(workspace, "futon", "SOFA");
  pendingConcept(workspace, "drone", "AIRPLANE");
  expect(workspace.import(readStarter()).clashes).toEqual([]);
  const starter = readStarter();
  const concepts = [...starter.concepts.filter(({ name }) => name !== "@SOFA"), concept("DRONE", "ANIMAL")];
  expect(workspace.import({ ...starter, concepts }).clashes).toEqual([
    { sense: "FUTON-N1", problem: "uses SOFA, which the ontology does not have" },
    { sense: "DRONE-N1", problem: expect.stringContaining("rename it") },
  ]);
  expect(stored()).toBeDefined();
});

test("the pages show the proposal", async () => {
  const { workspace, id } = withStool();
  const site = await served(workspace);
  expect((await site.get("/entries")).text).toMatch(/bar stool noun bar stool BAR-STOOL new, a kind of FURNITURE/);
  expect((await site.get(`/entries/${id}`)).text).toMatch(/New concept BAR-STOOL what a bar stool is.*Beside it: SOFA/);
  expect((await site.get(`/entries/${id}/edit`)).html).toContain('name="parent" value="FURNITURE"');
  expect(await site.get("/concepts/BAR-STOOL")).toMatchObject({
    status: 200,
    text: expect.stringContaining("Approving its entry adds it"),
  });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../common/errors.js";
import { cloneSense } from "../../lexicon/clone.js";
import { withBindings } from "../../reading/bindings.js";
import { decide } from "../../review/decisions.js";
import { editEntry, editSense } from "../../review/edit.js";
import { entriesWith, getEntry } from "../../review/entries.js";
import { saveFinding } from "../../review/evidence.js";
import { saveEntry } from "../../review/save-entry.js";
import { flagsOf, lostExamples } from "../../review/trial/store.js";
import { undo } from "../../review/undo.js";
import { trialSources } from "../../runs/readers.js";
import { writtenUp } from "../../runs/write-up.js";
import { verb } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { addText } from "../support/workspace.js";
import { readingWorkspace } from "./lexicon.js";

const cloned = (workspace, seed, pattern, EX) => ({ ...cloneSense(workspace.lexicon.get(seed), pattern), EX, DEF: "" });
const entry = (workspace, ...clone) =>
  saveEntry(workspace.lexicon, { status: "pending", reason: "", body: cloned(workspace, ...clone) });
const flags = async (workspace, { id }) => (await flagsOf(trialSources(workspace), [id])).get(id);

test.each([
  ["EMPLOY-V1", "take on X", "The manager took on an actor.", []],
  ["EMPLOY-V1", "take on X", "", [{ code: "misfit-example" }]],
  ["EMPLOY-V1", "take on X", "The manager took on a hammer.", [{ code: "misfit-example" }]],
  ["EMPLOY-V1", "take on X", "The manager took an actor.", [{ code: "misfit-example" }]],
  ["DISMISS-V1", "say goodbye to X", "The manager said goodbye to the actor.", []],
  ["DISMISS-V1", "put X in harm's way", "He put the actor in harm's way.", []],
  ["DISMISS-V1", "call X names", "The bullies called the new boy names.", []],
  ["HEED-V1", "be made up of X", "The firm is made up of actors.", []],
  ["HEED-V1", "listen to X", "He listened to the woman.", [{ code: "repeats", sense: "LISTEN-V1" }]],
  ["DISMISS-V1", "take up X", "He took up the hand.", [{ code: "rival", sense: "TAKE-V2" }]],
  ["DISMISS-V1", "listen to X", "He listened to the woman.", [{ code: "rival", sense: "LISTEN-V1" }]],
  ["MANAGER-N1", "woman", "The woman left.", [{ code: "rival", sense: "WOMAN-N1" }]],
  ["MANAGER-N1", "fire", "The fire left.", []],
])("%s as “%s”, with “%s”", async (seed, pattern, example, expected) => {
  const workspace = readingWorkspace();
  const own = entry(workspace, seed, pattern, example);
  expect(await flags(workspace, own)).toMatchObject(expected);
  if (expected.length === 0) expect(withBindings(own.body)["EXAMPLE-BINDINGS"].join(" ")).toMatch(/-0\b/);
});

test("a run saves no entry that repeats a sense with an optional phrase", () => {
  const workspace = readingWorkspace();
  const body = cloned(workspace, "HEED-V1", "listen to X", "");
  const saved = saveFinding(workspace.lexicon, { status: "pending", reason: "", body, run: 1, task: "", evidence: {} });
  expect(saved).toEqual({ duplicateOf: "LISTEN-V1" });
});

test.each([
  [
    "SEDATE-V1",
    "put out X",
    "The manager put out the actor.",
    ["The woman put out the fire.", "Later he put out a small fire too."],
    "Require HUMAN",
  ],
  ["DISMISS-V1", "give X the sack", "He gave the actor the sack.", ["The woman gave him a sack."], "Require “the”"],
])("%s as “%s” captures another use, until its remedy is taken", async (seed, pattern, example, others, label) => {
  const workspace = readingWorkspace();
  const own = entry(workspace, seed, pattern, example);
  expect(await flags(workspace, own)).toEqual([]);
  await addText(workspace, others.join(" "));
  const [flag] = await flags(workspace, own);
  expect(flag).toMatchObject({ code: "captures", sentences: expect.arrayContaining(others), remedy: { label } });
  const site = await served(workspace);
  expect((await site.get(`/entries/${own.id}`)).text).toContain(label);
  expect((await site.post(`/entries/${own.id}/edit`, { version: own.version, ...flag.remedy.fields })).status).toBe(
    200,
  );
  expect(await flags(workspace, own)).toEqual([]);
  expect(getEntry(workspace.db, own.id).pattern).toBe(pattern);
});

test("twins are flagged on every screen, left out of bulk approval, and settled by one choice", async () => {
  const workspace = readingWorkspace();
  const example = "The manager got hold of an actor.";
  const [hire, hear] = ["EMPLOY-V1", "HEED-V1"].map((seed) => entry(workspace, seed, "get hold of X", example));
  const clean = entry(workspace, "EMPLOY-V1", "take on X", "The manager took on an actor.");
  const site = await served(workspace);
  for (const path of ["/entries", "/entries/by-seed", `/entries/${hire.id}`])
    expect((await site.get(path)).text).toContain("waits for the same use");
  const shown = (await site.get("/entries")).html.match(/(?<=name="shown" value=")\d+/g);
  expect(shown).toEqual([String(clean.id)]);
  const [form] = (await site.get(`/entries/${hire.id}`)).html.match(/<form class="row heading".*?<\/form>/s);
  await site.post(
    "/decisions",
    new URLSearchParams([...form.matchAll(/name="(.*?)" value="(.*?)"/g)].map((it) => it.slice(1))).toString(),
  );
  expect([hire, hear].map(({ id }) => getEntry(workspace.db, id).status)).toEqual(["approved", "rejected"]);
});

test("an entry is written with its own definition and its example's bindings, which follow an edit", () => {
  const workspace = readingWorkspace();
  const clone = cloned(workspace, "EMPLOY-V1", "put X on the payroll", "The manager put an actor on the payroll.");
  const write = (gloss) => writtenUp(workspace.lexicon.ontology, clone, { gloss, derivation: { kind: "same" } });
  expect(write("start to pay someone").DEF).toBe("start to pay someone");
  const body = write();
  expect(body.DEF).toBe("put X on the payroll = hire X (a human)");
  expect(body["EXAMPLE-BINDINGS"].join(" ")).toBe("THE MANAGER-1 PUT-0 AN ACTOR-2 ON-3 THE PAYROLL-4");
  expect(body["EXAMPLE-DEPS"].map((dependency) => dependency.join(" "))).toEqual([
    "DOBJ $VAR0 $VAR2",
    "NSUBJ $VAR0 $VAR1",
    "POBJ $VAR3 $VAR4",
    "PREP $VAR0 $VAR3",
  ]);
  expect(withBindings({ ...body, EX: "No such words." })["EXAMPLE-BINDINGS"]).toEqual([]);
  const { id } = saveEntry(workspace.lexicon, { status: "pending", reason: "", body });
  editEntry(workspace.lexicon, "ann", { id }, { examples: "He put her on the payroll." });
  expect(getEntry(workspace.db, id).body["EXAMPLE-BINDINGS"].join(" ")).toBe("HE-1 PUT-0 HER-2 ON-3 THE PAYROLL-4");
});

test("a sense that loses on its own example is listed until it is mended, and its page has corpus sentences", async () => {
  const workspace = readingWorkspace([verb("EMPLOY-V3", { EX: "he employs the hammer" })]);
  const lost = async () => [...(await lostExamples(trialSources(workspace)))].filter(([, flags]) => flags.length);
  expect(await lost()).toMatchObject([["EMPLOY-V3", [{ code: "loses-example", sense: "EMPLOY-V2" }]]]);
  editSense(workspace.lexicon, "ann", "EMPLOY-V3", { examples: "he employs the fire" });
  expect(await lost()).toEqual([]);
  await addText(workspace, "The woman employed a hammer on it. The woman employed an actor for it.");
  const { text } = await (await served(workspace)).get("/senses/EMPLOY-V2?wait=1");
  expect([text.includes("a hammer on it"), text.includes("an actor for it")]).toEqual([true, false]);
});

test("the flags that are kept equal those of a fresh trial, whatever was changed since", async () => {
  const examples = ["The manager took on an actor.", "The manager took up the hammer.", "He listened to the woman."];
  const steps = {
    learn: (workspace, a, b) =>
      entry(
        workspace,
        ["EMPLOY-V1", "HEED-V1", "DISMISS-V1"][a % 3],
        ["take on X", "take up X", "listen to X"][b % 3],
        examples[b % 3],
      ),
    approve: ({ lexicon }, a) => decide(lexicon, "ann", "approve", [{ id: 1 + a }]),
    reject: ({ lexicon }, a) => decide(lexicon, "ann", "reject", [{ id: 1 + a }]),
    edit: ({ lexicon }, a, b) => editEntry(lexicon, "ann", { id: 1 + a }, { examples: examples[b % 3] }),
    constrain: ({ lexicon }, a) => editSense(lexicon, "ann", "TAKE-V2", { objectConstraint: a % 2 ? "FIRE" : "TOOL" }),
    undo: ({ lexicon }) => undo(lexicon, "ann"),
  };
  const step = fc.tuple(fc.constantFrom("learn", "learn", ...Object.keys(steps)), fc.nat(3), fc.nat(2));
  const check = async (history) => {
    const workspace = readingWorkspace();
    const ids = () => entriesWith(workspace.db, ["pending"]).map(({ id }) => id);
    const all = async () => JSON.stringify([...(await flagsOf(trialSources(workspace), ids()))]);
    for (const [name, a, b] of history) {
      try {
        steps[name](workspace, a, b);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
      const kept = await all();
      workspace.db.run("DELETE FROM trials");
      expect(kept).toBe(await all());
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), check), { seed: 24, numRuns: 8 });
});

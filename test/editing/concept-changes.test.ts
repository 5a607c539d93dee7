// Renaming, merging and retiring a concept.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { filesIn, readLeia } from "../../formats/leia-read.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { rebuildIndexes } from "../../lexicon/store/indexes.js";
import { save } from "../../lexicon/store/revisions.js";
import { changeConcept } from "../../review/concept-changes.js";
import { planMerge, planRename, planRetirement } from "../../review/concept-plans.js";
import { setConcept } from "../../review/concepts.js";
import { decide } from "../../review/decisions.js";
import { editSense } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { history } from "../../review/history.js";
import { engineer } from "../sharing/support.js";
import { knowledgeFolder, role, verb } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { concept, conceptFiles, meaning, nounSense, row, submit } from "./support.js";

const ROLES = { AGENT: role(1), THEME: role(2) };
const SENSES = [
  verb("EMPLOY-V3"),
  verb("REHIRE-V1", { "SEM-STRUC": { HIRE: ROLES, "HIRE-1": { THEME: "HIRE.THEME" } } }),
  verb("QUIT-V1", { "SEM-STRUC": { ASPECT: { SCOPE: { VALUE: "REFSEM1" } }, REFSEM1: { HIRE: ROLES } } }),
  verb("PLAN-V1", meaning("DEAL", { AGENT: role(1), THEME: role(2, { SEM: ["HIRE", "RECRUIT"] }) })),
  verb("RECRUIT-V1", meaning("RECRUIT")),
  nounSense("HIRING", "HIRE"),
];
const FILES = conceptFiles(
  concept("RECRUIT", ["DEAL"], [row("theme", "FIRM")]),
  concept("DRAFT", ["RECRUIT"]),
  concept("SUBCONTRACT", ["HIRE"]),
  concept("OFFICE", ["OBJECT"], [row("location-of", "HIRE")]),
);
const lab = () => knowledgeFolder(SENSES, FILES);

function opened(folder = lab(), who = "ada") {
  const person = engineer(folder, who);
  const { lexicon } = person;
  const doing =
    (plan) =>
    (...names) =>
      changeConcept(lexicon, who, () => plan(lexicon, ...names));
  const sorted = (things) => things.map((one) => JSON.stringify(one)).sort();
  const state = () => sorted([...lexicon.bodies(), ...lexicon.refresh().ontology.all()]);
  return {
    ...person,
    folder,
    state,
    rename: doing(planRename),
    merge: doing(planMerge),
    retire: doing(planRetirement),
  };
}

function expectFreshIndexes({ db, lexicon }) {
  const tables = ["senses", "expressions", "seeds", "faults", "mentions", "catalogue"];
  const indexes = () => tables.map((table) => db.all(`SELECT * FROM ${table} ORDER BY 1, 2, 3`));
  const kept = indexes();
  rebuildIndexes(lexicon, lexicon.bodies());
  expect(kept).toEqual(indexes());
}

const namesHire = (text) => /["@]HIRE["-.]/.test(text);

describe.each([
  ["rename", ["hire", "take on"]],
  ["merge", ["HIRE", "RECRUIT"]],
  ["merge", ["HIRE", "DEAL"]],
])("%s %j", (change, names) => {
  test("reaches every sense, concept, entry and export, as one decision with one undo", () => {
    const ada = opened();
    const entries = ["take on X", "sign up X", "bring in X"].map((pattern) => ada.learn(pattern));
    ada.approve(entries[0]);
    decide(ada.lexicon, "ada", "reject", [{ id: entries[1].id }]);
    const stored = () => [...ada.state(), ...entries.map(({ id }) => JSON.stringify(getEntry(ada.db, id).body))];
    const [before, decisions] = [stored(), history(ada.db, 99).length];
    expect(ada[change](...names).entries).toHaveLength(3);
    expect(stored().filter(namesHire)).toEqual([]);
    expect(entries.map(({ id }) => getEntry(ada.db, id).status)).toEqual(["approved", "rejected", "pending"]);
    expect([listFaults(ada.db), history(ada.db, 99).length]).toEqual([[], decisions + 1]);
    expectFreshIndexes(ada);
    ada.export(ada.folder, { learned: true });
    expect([...filesIn(ada.folder).values()].map(String).filter(namesHire)).toEqual([]);
    ada.undo();
    expect(stored()).toEqual(before);
    expectFreshIndexes(ada);
    const { concepts } = readLeia(ada.export(ada.folder));
    expect(concepts.map(({ name }) => name).filter((name) => /HIRE|TAKE-ON/.test(name))).toEqual(["@HIRE"]);
  });

  test("outlasts an import of the old files, and reaches a colleague with their entries", () => {
    const ada = opened();
    const bo = opened(ada.folder, "bo");
    const entry = bo.learn("take on X");
    const { successor } = ada[change](...names);
    ada.import(ada.folder);
    expect(ada.state().filter(namesHire)).toEqual([]);
    ada.export(ada.folder);
    bo.import(ada.folder);
    expect([bo.state().filter(namesHire), getEntry(bo.db, entry.id).concept]).toEqual([[], successor]);
    bo.undo();
    expect([getEntry(bo.db, entry.id).concept, listFaults(bo.db)]).toEqual(["HIRE", []]);
  });

  test.each(["import", "export"])("takes along what a colleague has not shared yet, at their %s", (step) => {
    const ada = opened();
    const bo = opened(ada.folder, "bo");
    bo.set(verb("ENGAGE-V1"));
    bo.approve(bo.learn("take on X"));
    setConcept(bo.lexicon, "bo", concept("APPRENTICE", ["HIRE"]));
    ada[change](...names);
    ada.export(ada.folder);
    bo[step](ada.folder);
    bo.import(ada.folder);
    ada.import(bo.export(ada.folder));
    expect([bo.state().filter(namesHire), listFaults(bo.db), bo.clashes()]).toEqual([[], [], []]);
    expect(ada.state()).toEqual(bo.state());
  });

  test("takes in what a colleague has meanwhile changed or written with the old name", () => {
    const ada = opened();
    const bo = opened(ada.folder, "bo");
    editSense(bo.lexicon, "bo", "EMPLOY-V3", { objectConstraint: "BOSS" });
    bo.set(verb("ENGAGE-V1"));
    bo.export(ada.folder);
    const { successor } = ada[change](...names);
    ada.import(ada.folder);
    expect(ada.sense("EMPLOY-V3")["SEM-STRUC"]).toEqual({ [successor]: { ...ROLES, THEME: role(2, { SEM: "BOSS" }) } });
    expect([ada.clashes(), listFaults(ada.db), ada.state().filter(namesHire)]).toEqual([[], [], []]);
    bo.import(ada.export(ada.folder));
    expect(bo.state()).toEqual(ada.state());
  });
});

test("after any changes to concepts, the indexes equal those that are built afresh", () => {
  const sized = verb("WEIGH-V1", meaning("RECRUIT", { ...ROLES, SIZE: "OFFICE", "CAUSED-BY": "FIRM" }));
  const files = {
    ...FILES,
    ...conceptFiles(concept("MEASURING-UNIT", ["OBJECT"])),
    "properties/SIZE.prop": { name: "$SIZE", type: "scalar" },
  };
  const ada = opened(knowledgeFolder([...SENSES, sized], files));
  const slots = fc.subarray(["agent", "theme", "effect"]);
  const change = fc.tuple(
    fc.constantFrom("HIRE", "RECRUIT", "DEAL", "OFFICE"),
    fc.constantFrom("EVENT", "WORK", "OBJECT", "MEASURING-UNIT"),
    slots,
    slots,
  );
  const property = fc.property(change, ([id, parent, own, blocked]) => {
    const blocks = blocked.map((slot) => ({ slot, facet: "sem", filler: "*" }));
    const body = concept(
      id,
      [parent],
      own.map((slot) => row(slot, "OBJECT")),
      blocks,
    );
    ada.lexicon.transaction(() => save(ada.lexicon, { kind: "concept", id, body }));
    expectFreshIndexes(ada);
  });
  fc.assert(property, { seed: 1, numRuns: 80, endOnFailure: true });
});

test("a merged concept leaves its rows and children to the other", () => {
  const { merge, lexicon } = opened();
  merge("RECRUIT", "HIRE");
  expect(lexicon.ontology.find("HIRE").local).toEqual([row("theme", "FIRM")]);
  expect(lexicon.ontology.parents("DRAFT")).toEqual(["HIRE"]);
  expect(lexicon.get("PLAN-V1").meaning.frames.DEAL.THEME.SEM).toEqual(["HIRE"]);
});

test("a retired concept's children move up with what they inherited, and its senses go only on request", () => {
  const ada = opened();
  editSense(ada.lexicon, "ada", "PLAN-V1", { objectConstraint: "" });
  const before = ada.state();
  expect(() => ada.retire("RECRUIT")).toThrow(/meaning of RECRUIT-V1/);
  ada.retire("RECRUIT", { withSenses: true });
  expect(ada.lexicon.ontology.find("DRAFT")).toMatchObject({ isa: ["@DEAL"], local: [row("theme", "FIRM")] });
  expect(ada.sense("RECRUIT-V1")).toBeUndefined();
  expectFreshIndexes(ada);
  ada.undo();
  expect(ada.state()).toEqual(before);
});

test.each([
  ["rename", ["HIRE", "sub_contract"], /differs from the concept SUBCONTRACT only/],
  ["rename", ["HIRE", "HI-RE"], /only by spaces, hyphens or underscores/],
  ["rename", ["HIRE", "DEAL"], /Merge HIRE into it/],
  ["rename", ["HIRE", "AGENT"], /is a property/],
  ["rename", ["HIRE", "../x"], /a name of letters/],
  ["rename", ["HIRES", "X"], /It has HIRE/],
  ["rename", ["EVENT", "HAPPENING"], /has to stay/],
  ["merge", ["HIRE", "HIRE"], /Name another concept/],
  ["merge", ["HIRE", "FIRM"], /FIRM has no role AGENT/],
  ["retire", ["HIRE"], /needed by/],
])("%s %j is refused, and changes nothing", (change, names, message) => {
  const ada = opened();
  const before = ada.state();
  expect(() => ada[change](...names)).toThrow(message);
  expect(ada.state()).toEqual(before);
});

test("the undo of a renaming takes later entries along, and waits for later edits", () => {
  const ada = opened();
  const { decision } = ada.rename("HIRE", "TAKE-ON");
  const entry = ada.learn("sign up X");
  setConcept(ada.lexicon, "ada", concept("APPRENTICE", ["TAKE-ON"]));
  expect(() => ada.undo(decision)).toThrow(/APPRENTICE/);
  ada.undo();
  ada.undo(decision);
  expect(getEntry(ada.db, entry.id).concept).toBe("HIRE");
});

test("a page carries out only what it has previewed, and open forms follow the new name", async () => {
  const ada = opened();
  const site = await served(ada.workspace);
  const forms = [await site.get("/concept-editor?concept=HIRE"), await site.get("/senses/EMPLOY-V3/edit")];
  const preview = await submit(site, await site.get("/concept-changes?concept=hire&change=rename"), { to: "take on" });
  expect(preview.text).toMatch(/HIRE becomes TAKE-ON.*5 senses change.*2 other concepts change/);
  expect((await submit(site, preview, { to: "ENGAGE" })).status).toBe(409);
  expect(ada.lexicon.refresh().ontology.find("HIRE")).toBeDefined();
  expect((await submit(site, preview)).path).toMatch(/^\/concepts\/TAKE-ON\?did=/);
  for (const form of forms) await submit(site, await submit(site, form, { definition: "typed before" }));
  expect(ada.lexicon.ontology.find("TAKE-ON").def).toBe("typed before");
  expect(ada.sense("EMPLOY-V3")).toMatchObject({ DEF: "typed before", "SEM-STRUC": { "TAKE-ON": ROLES } });
});

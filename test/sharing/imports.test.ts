import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { readStarter } from "../../formats/starter.js";
import { knowledgeState } from "../../lexicon/store/base.js";
import { setConcept } from "../../review/concepts.js";
import { decide } from "../../review/decisions.js";
import { attachExample, editEntry, editSense, removeExample, retireSense } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { findDecision, history } from "../../review/history.js";
import { saveEntry } from "../../review/save-entry.js";
import { chooseVersion, openClashes } from "../../review/sharing/clashes.js";
import { exportToFolder } from "../../review/sharing/export.js";
import { previewImport } from "../../review/sharing/import.js";
import { undo } from "../../review/undo.js";
import { concept, conceptFiles } from "../editing/support.js";
import { folder } from "../support/cleanup.js";
import { pending, pendingConcept, starterWorkspace } from "../support/workspace.js";
import { byHand, copyOf, engineer, filed, lab, sense } from "./support.js";

const wordFile = (name, ...senses) => ({
  [`words/${name}.word`]: { word: senses[0].WORD, senses: Object.fromEntries(senses.map((one) => [one.SENSE, one])) },
});
const everything = ({ db }) =>
  ["senses", "concepts", "revisions", "files", "expressions", "seeds", "faults", "clashes"].map((table) =>
    db.all(`SELECT * FROM ${table} ORDER BY 1, 2`),
  );
const definitionsOf = ({ lexicon }, word) => lexicon.ofWord(word).map(({ id, definition }) => `${id} ${definition}`);
const choose = (person, id, side) => chooseVersion(person.lexicon, person.who, { kind: "sense", id }, side);

describe("a part of the lexicon", () => {
  test("removes nothing, even with the top of the ontology in it", () => {
    const source = lab();
    const [ada, bo] = [engineer(source), engineer(source, "bo")];
    for (const name of ["ALL", "EVENT"])
      setConcept(ada.lexicon, "ada", { ...ada.lexicon.ontology.find(name), def: "reworded" });
    ada.define("EMPLOY-V3", "reworded");
    const patch = ada.patch();
    expect(ada.import(patch).decision).toBeNull();
    expect(bo.import(patch)).toMatchObject({
      changed: { senses: 1, concepts: 2 },
      removed: { senses: 0, concepts: 0 },
    });
    expect(bo.lexicon.bodies()).toHaveLength(readLeia(source).senses.length);
  });

  test("in a second file for a word adds to that word, and is exported in the word's own file", () => {
    const ada = engineer(lab());
    ada.import(folder(wordFile("take-additions", sense("TAKE-V9", "HIRE"))));
    expect(ada.lexicon.ofWord("take")).toHaveLength(9);
    const files = readLeia(ada.patch()).contents;
    expect([...files].map(([path, { keys }]) => [path, keys.length])).toEqual([["words/TAKE.word", 9]]);
  });

  test("takes a word's only sense away, and the colleague's export does not bring it back", () => {
    const source = lab();
    const [ada, bo] = [engineer(source), engineer(source, "bo")];
    retireSense(ada.lexicon, "ada", "BRING-V1");
    bo.import(ada.patch());
    expect([bo.sense("BRING-V1"), filed(bo.export(source), "BRING-V1")]).toEqual([undefined, undefined]);
  });

  test("of the starter lexicon holds only what has changed, a retired word included", () => {
    const [ada, bo] = [starterWorkspace(), starterWorkspace()];
    retireSense(ada.lexicon, "ada", "GUESS-V1");
    const patch = folder();
    exportToFolder(ada.lexicon, patch, { changed: true });
    expect([...readLeia(patch).files.keys()]).toEqual(["words/GUESS.word"]);
    bo.import(readLeia(patch));
    expect(bo.lexicon.find("GUESS-V1")).toBeUndefined();
  });
});

describe("a version that the workspace has had", () => {
  test.each([
    ["in another folder", (stale) => stale],
    ["copied over the shared folder", (stale, shared) => cpSync(stale, shared, { recursive: true }) ?? shared],
  ])("is old news %s", (_, deliver) => {
    const shared = lab();
    const stale = byHand(copyOf(shared), "EMPLOY-V2", { DEF: "theirs" });
    const ada = engineer(shared);
    ada.define("EMPLOY-V3", "mine");
    ada.set(sense("EMPLOY-V4", "BOSS"));
    ada.import(ada.export(shared));
    expect(ada.import(deliver(stale, shared)).older).toEqual(["EMPLOY-V3", "EMPLOY-V4"]);
    expect(definitionsOf(ada, "employ")).toEqual(["EMPLOY-V2 theirs", "EMPLOY-V3 mine", "EMPLOY-V4 to take on a BOSS"]);
    expect(ada.clashes()).toEqual([]);
  });

  test("is taken on request, but not over the engineer's own change", () => {
    const first = lab();
    const ada = engineer(first);
    ada.import(byHand(copyOf(first), "EMPLOY-V2", { DEF: "second" }));
    ada.define("EMPLOY-V3", "mine");
    ada.export();
    ada.import(copyOf(first));
    expect(ada.sense("EMPLOY-V2").DEF).toBe("second");
    ada.import(copyOf(first), { takesOlder: true });
    expect(definitionsOf(ada, "employ")).toEqual(["EMPLOY-V2 to take on a FIRM", "EMPLOY-V3 mine"]);
  });

  test("is followed where the folder that brought a change withdraws it", () => {
    const shared = lab();
    const ada = engineer(shared);
    ada.import(byHand(shared, "EMPLOY-V9", sense("EMPLOY-V9", "BOSS")));
    byHand(shared, "EMPLOY-V9", null);
    expect(filed(ada.export(shared), "EMPLOY-V9")).toBeUndefined();
    expect(ada.import(shared).removed.senses).toBe(1);
  });

  test("is news where a colleague went back to it on purpose, and only once", () => {
    const source = lab();
    const [ada, bo] = [engineer(source), engineer(source, "bo")];
    const EXAMPLE = "We employ a cook.";
    attachExample(ada.lexicon, "ada", "EMPLOY-V3", EXAMPLE);
    ada.set(sense("EMPLOY-V4", "BOSS"));
    bo.import(ada.patch());
    removeExample(bo.lexicon, "bo", "EMPLOY-V3", EXAMPLE);
    retireSense(bo.lexicon, "bo", "EMPLOY-V4");
    const patch = bo.patch();
    ada.import(patch);
    expect([ada.sense("EMPLOY-V3").EX, ada.sense("EMPLOY-V4")]).toEqual(["the mill employs weavers", undefined]);
    attachExample(ada.lexicon, "ada", "EMPLOY-V3", EXAMPLE);
    ada.import(copyOf(patch));
    expect(ada.sense("EMPLOY-V3").EX).toContain(EXAMPLE);
  });

  test("that a colleague puts back clashes with a change here that they cannot have seen", () => {
    const shared = lab();
    const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
    const first = ada.sense("BRING-V1").DEF;
    bo.define("BRING-V1", "second");
    ada.import(bo.export(shared));
    for (const person of [ada, bo]) person.define("BRING-V1", first);
    bo.export(shared);
    bo.undo();
    ada.import(bo.patch());
    expect([ada.sense("BRING-V1").DEF, ada.clashes()]).toEqual([first, ["BRING-V1"]]);
  });

  test("includes the workspace's own export in the listed dialect", () => {
    const ada = engineer(lab());
    ada.approve(ada.learn("take on"));
    const before = ada.lexicon.bodies();
    expect(ada.import(ada.export(folder(), { dialect: "listed" })).decision).toBeNull();
    expect(ada.lexicon.bodies()).toEqual(before);
  });

  test("includes an entry that has been through the lab's software, which drops Lexwright's fields", () => {
    const shared = lab();
    const ada = engineer(shared);
    const { id, sense: number } = ada.approve(ada.learn("take on"));
    byHand(ada.export(shared), number, { PROVENANCE: undefined, SEPARABLE: undefined, DEF: "corrected" });
    ada.import(shared);
    expect(getEntry(ada.db, id)).toMatchObject({ status: "approved", sense: number, body: { DEF: "corrected" } });
    expect(ada.lexicon.ofWord("take")).toHaveLength(9);
  });
});

describe("a clash", () => {
  function clashed() {
    const shared = lab();
    const ada = engineer(shared);
    const edit = ada.define("EMPLOY-V3", "mine");
    ada.import(byHand(shared, "EMPLOY-V3", { DEF: "theirs", SYNONYMS: ["ENGAGE"] }));
    return { shared, ada, edit };
  }

  test("is only in the fields that both changed", () => {
    const { ada } = clashed();
    expect(ada.sense("EMPLOY-V3")).toMatchObject({ DEF: "mine", SYNONYMS: ["ENGAGE"] });
    expect(openClashes(ada.db)).toMatchObject([
      { fields: ["DEF"], differences: [{ field: "DEF", before: '"mine"', after: '"theirs"' }] },
    ]);
  });

  test("outlasts an example, an undo and more imports, and no export overwrites it", () => {
    const { shared, ada, edit } = clashed();
    ada.undo(attachExample(ada.lexicon, "ada", "EMPLOY-V3", "We employ a cook."));
    ada.import(ada.export());
    ada.import(shared);
    ada.undo(edit);
    expect(ada.clashes()).toEqual(["EMPLOY-V3"]);
    expect(() => ada.export(shared)).toThrow(/words\/EMPLOY.word: EMPLOY-V3 has a clash/);
    expect(filed(shared, "EMPLOY-V3").DEF).toBe("theirs");
  });

  test.each([
    ["mine", "mine"],
    ["imported", "theirs"],
  ])("is settled by choosing %s, which keeps the other fields", (side, DEF) => {
    const { shared, ada } = clashed();
    attachExample(ada.lexicon, "ada", "EMPLOY-V3", "We employ a cook.");
    const choice = choose(ada, "EMPLOY-V3", side);
    const settled = { DEF, SYNONYMS: ["ENGAGE"], EX: expect.stringContaining("a cook") };
    expect(filed(ada.export(shared), "EMPLOY-V3")).toMatchObject(settled);
    ada.undo(choice);
    expect([ada.clashes(), ada.sense("EMPLOY-V3").DEF]).toEqual([["EMPLOY-V3"], "mine"]);
  });

  test("that is settled for the import is not reversed by the undo of an edit that had agreed with it", () => {
    const { ada } = clashed();
    const agreeing = ada.define("EMPLOY-V3", "theirs");
    choose(ada, "EMPLOY-V3", "imported");
    expect(() => ada.undo(agreeing)).toThrow(/Undo that one first/);
  });

  test("is not settled from a form that showed other versions", () => {
    const { shared, ada } = clashed();
    const [{ version, ...thing }] = openClashes(ada.db);
    ada.import(byHand(shared, "EMPLOY-V3", { DEF: "theirs again" }));
    expect(() => chooseVersion(ada.lexicon, "ada", thing, "imported", version)).toThrow(/changed elsewhere/);
  });
});

describe("an entry", () => {
  test.each([
    ["in the shared folder", (shared) => shared],
    ["in a copy", copyOf],
  ])("that a colleague corrects %s is corrected here", (_, where) => {
    const shared = lab();
    const ada = engineer(shared);
    const { id, sense: number } = ada.approve(ada.learn("take on"));
    const corrected = byHand(where(ada.export(shared)), number, { DEF: "corrected" });
    ada.import(corrected);
    expect([ada.clashes(), getEntry(ada.db, id)]).toMatchObject([
      [],
      { status: "approved", body: { DEF: "corrected" } },
    ]);
    expect(filed(ada.export(corrected), number).DEF).toBe("corrected");
  });

  test("that both correct is a clash that can be chosen", () => {
    const shared = lab();
    const ada = engineer(shared);
    const { id, sense: number } = ada.approve(ada.learn("take on"));
    const bo = engineer(ada.export(shared), "bo");
    bo.define(number, "theirs");
    editEntry(ada.lexicon, "ada", { id }, { definition: "mine" });
    ada.import(bo.export(shared));
    expect(openClashes(ada.db)).toMatchObject([{ id: number, fields: ["DEF"] }]);
    choose(ada, number, "imported");
    expect(getEntry(ada.db, id)).toMatchObject({ status: "approved", body: { DEF: "theirs" } });
  });

  test("that a later colleague rejects leaves its author's lexicon too", () => {
    const shared = lab();
    const ada = engineer(shared);
    const { id, sense: number } = ada.approve(ada.learn("take on"));
    const bo = engineer(ada.export(shared), "bo");
    retireSense(bo.lexicon, "bo", number);
    ada.import(bo.export(shared));
    expect([ada.sense(number), getEntry(ada.db, id).status]).toEqual([undefined, "turned-down"]);
    ada.undo();
    expect(getEntry(ada.db, id)).toMatchObject({ status: "approved", sense: number });
  });

  test("that both have learned is one entry", () => {
    const shared = lab();
    const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
    ada.learn("take up");
    const { id } = ada.learn("take on");
    const { sense: number } = bo.approve(bo.learn("take on"));
    ada.import(bo.export(shared));
    expect(getEntry(ada.db, id)).toMatchObject({ status: "approved", sense: number });
    expect(
      ada.lexicon
        .ofWord("take")
        .map(({ pattern }) => pattern)
        .slice(8)
        .sort(),
    ).toEqual(["take on X", "take up X"]);
  });

  test("that was rejected here is not approved by a colleague's files unasked", () => {
    const shared = lab();
    const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
    const { id } = ada.learn("take on");
    decide(ada.lexicon, "ada", "reject", [{ id }]);
    const { sense: number } = bo.approve(bo.learn("take on"));
    expect(filed(ada.export(bo.export(shared)), number)).toBeDefined();
    ada.import(shared);
    expect([ada.clashes(), ada.sense(number)]).toEqual([[number], undefined]);
    choose(ada, number, "imported");
    expect(getEntry(ada.db, id).status).toBe("approved");
  });
});

describe("two new senses with one number", () => {
  function rivals() {
    const shared = lab();
    const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
    ada.set(sense("BRING-V2", "FIRM"));
    bo.set(sense("BRING-V2", "HUMAN"));
    return { shared, ada, bo };
  }

  test("both stay, and the one in the shared folder keeps the number", () => {
    const { shared, ada, bo } = rivals();
    ada.export(shared);
    expect(() => bo.export(shared)).toThrow(/words\/BRING.word: BRING-V2/);
    bo.import(shared);
    ada.import(bo.export(shared));
    for (const person of [ada, bo])
      expect(definitionsOf(person, "bring").slice(1)).toEqual([
        "BRING-V2 to take on a FIRM",
        "BRING-V3 to take on a HUMAN",
      ]);
  });

  test("get the same numbers on both sides when their files cross", () => {
    const { ada, bo } = rivals();
    const first = [ada.patch(), bo.patch()];
    const cross = ([toBo, toAda]) => [ada.import(toAda), bo.import(toBo)].map(({ decision }) => !!decision);
    expect(cross(first)).toEqual([true, true]);
    expect(cross(first)).toEqual([false, false]);
    expect(cross([ada.patch(), bo.patch()])).toEqual([false, false]);
    expect(definitionsOf(ada, "bring")).toHaveLength(3);
    expect([definitionsOf(ada, "bring"), ada.clashes(), bo.clashes()]).toEqual([definitionsOf(bo, "bring"), [], []]);
  });

  test("stay two where the colleague who renumbered one has edited it too", () => {
    const { shared, ada, bo } = rivals();
    ada.export(shared);
    ada.import(bo.patch());
    ada.define("BRING-V3", "corrected");
    bo.import(ada.export(shared));
    expect(bo.lexicon.ofWord("bring")).toHaveLength(3);
    expect([bo.sense("BRING-V3").DEF, bo.clashes()]).toEqual(["corrected", []]);
  });

  test("go back to how they were when the import is undone", () => {
    const { shared, ada, bo } = rivals();
    bo.approve(bo.learn("take on"));
    ada.set(sense("TAKE-V9", "HIRE"));
    ada.approve(ada.learn("bring in"));
    bo.set(sense("BRING-V3", "WORK"));
    const before = everything(bo);
    bo.undo(bo.import(ada.export(shared)).decision);
    expect(everything(bo)).toEqual(before);
  });
});

describe("nothing is replaced unasked", () => {
  test("the removal of many senses needs consent, and that of a few does not", () => {
    const shared = lab();
    const ada = engineer(shared);
    const before = everything(ada);
    const shrunk = folder(wordFile("TAKE", sense("TAKE-V9", "HIRE")));
    expect(() => ada.import(shrunk)).toThrow(
      /would add 1 sense; remove 8 senses. Among the removed: TAKE-V1.*--replace/,
    );
    expect(previewImport(ada.lexicon, readLeia(shrunk))).toMatchObject({ needsReplace: true, removed: { senses: 8 } });
    expect(everything(ada)).toEqual(before);
    rmSync(join(shared, "words/BRING.word"));
    expect(ada.import(shared).removed.senses).toBe(1);
    expect(ada.import(shrunk, { isConfirmed: true }).removed.senses).toBe(8);
    expect(ada.sense("EMPLOY-V3")).toBeDefined();
  });

  test("another lexicon needs it, and its undo gives back every number, edit and file", () => {
    const ada = engineer(lab());
    ada.define("EMPLOY-V3", "mine");
    ada.set(sense("GUESS-V1", "BOSS"));
    const { id, sense: number } = ada.approve(ada.learn("postpone off"));
    const before = everything(ada);
    expect(() => ada.workspace.import(readStarter())).toThrow(/another lexicon/);
    const { decision } = ada.workspace.import(readStarter(), { who: "ada", isConfirmed: true });
    expect([getEntry(ada.db, id).sense, ada.clashes()]).toEqual(["POSTPONE-V2", ["EMPLOY-V3"]]);
    expect(ada.sense("GUESS-V2").DEF).toBe("to take on a BOSS");
    const later = pending(ada.workspace, "GUESS-V1", "bring up");
    ada.undo(decision);
    expect(getEntry(ada.db, id).sense).toBe(number);
    expect([later.sense, getEntry(ada.db, later.id).sense]).toEqual(["BRING-V1", "BRING-V2"]);
    saveEntry(ada.lexicon, { ...later, status: "turned-down" }, later.id);
    expect(everything(ada)).toEqual(before);
  });

  test("the starter lexicon gives way, until someone has decided anything in it", () => {
    const [untouched, edited] = [starterWorkspace(), starterWorkspace()];
    pending(untouched, "EMPLOY-V3", "take on");
    editSense(edited.lexicon, "ada", "GUESS-V1", { definition: "mine" });
    expect(untouched.import(readLeia(lab()))).toMatchObject({ replaces: true, needsReplace: false });
    expect(untouched.lexicon.find("GUESS-V1")).toBeUndefined();
    expect(() => edited.import(readLeia(lab()))).toThrow(/another lexicon/);
  });

  test("a file that Windows cannot hold has not been removed from a copy that lacks it", () => {
    const shared = lab();
    const ada = engineer(shared);
    ada.import(folder(wordFile("*COLON*", sense("*COLON*-V1", "HIRE"))));
    ada.export(shared);
    rmSync(join(shared, "words/*COLON*.word"));
    expect(ada.import(shared).decision).toBeNull();
  });
});

describe("undo", () => {
  test.each([
    ["an edit", (ada) => ada.define("EMPLOY-V3", "mine")],
    ["a retirement", (ada) => retireSense(ada.lexicon, "ada", "BRING-V1")],
    ["a new sense", (ada) => ada.set(sense("FETCH-V1", "BOSS"))],
    ["a new concept", (ada) => setConcept(ada.lexicon, "ada", concept("MILL", ["FIRM"]))],
  ])("takes %s back after its export was imported, here and in the folder", (_, change) => {
    const shared = lab();
    const ada = engineer(shared);
    const contents = ({ senses, concepts }) => new Set([...senses, ...concepts]);
    const before = contents(readLeia(shared));
    change(ada);
    ada.import(ada.export(shared));
    ada.undo();
    expect(contents({ senses: ada.lexicon.bodies(), concepts: ada.lexicon.ontology.all() })).toEqual(before);
    expect(contents(readLeia(ada.export(shared)))).toEqual(before);
  });

  test("takes an entry's new concept along, after its export was imported", () => {
    const workspace = starterWorkspace();
    const { id } = pendingConcept(workspace, "bar stool", "FURNITURE");
    decide(workspace.lexicon, "ada", "approve", [{ id }]);
    const directory = folder();
    exportToFolder(workspace.lexicon, directory, {});
    workspace.import(readLeia(directory));
    undo(workspace.lexicon, "ada");
    expect(workspace.lexicon.ontology.find("BAR-STOOL")).toBeUndefined();
  });

  test("of an edit keeps what an import changed in other fields, and so does the undo of that import", () => {
    const shared = lab();
    const ada = engineer(shared);
    const edit = ada.define("EMPLOY-V3", "mine");
    const { decision } = ada.import(byHand(shared, "EMPLOY-V3", { EX: "theirs" }));
    ada.undo(edit);
    expect(ada.sense("EMPLOY-V3")).toEqual(sense("EMPLOY-V3", "HUMAN", { EX: "theirs" }));
    ada.undo(decision);
    expect(ada.sense("EMPLOY-V3")).toEqual(sense("EMPLOY-V3", "HUMAN"));
  });

  test("says why it cannot, where an import has changed the same field", () => {
    const shared = lab();
    const ada = engineer(shared);
    const edit = ada.define("EMPLOY-V3", "mine");
    ada.import(byHand(ada.export(shared), "EMPLOY-V3", { DEF: "corrected" }));
    expect(() => ada.undo(edit)).toThrow(/EMPLOY-V3 has since been changed in DEF/);
  });

  test("of an import leaves the folder alone, and its changes can be imported again", () => {
    const shared = lab();
    const ada = engineer(shared);
    const before = everything(ada);
    byHand(byHand(shared, "EMPLOY-V3", { DEF: "theirs" }), "EMPLOY-V2", null);
    const { decision } = ada.import(shared);
    expect(findDecision(ada.db, decision)).toMatchObject({
      reason: expect.stringContaining("changed 1 sense; removed 1 sense"),
      revised: [
        { id: "EMPLOY-V3", what: "changed", fields: ["DEF"] },
        { id: "EMPLOY-V2", what: "removed" },
      ],
    });
    ada.export(shared);
    ada.undo();
    expect(everything(ada)).toEqual(before);
    expect([filed(ada.export(shared), "EMPLOY-V3").DEF, filed(shared, "EMPLOY-V2")]).toEqual(["theirs", undefined]);
    expect(ada.import(shared)).toMatchObject({ changed: { senses: 1 }, removed: { senses: 1 } });
  });

  test("of an import is refused once something rests on it", () => {
    const shared = lab();
    const ada = engineer(shared);
    const { decision } = ada.import(folder(conceptFiles(concept("MILL", ["FIRM"]))));
    const child = setConcept(ada.lexicon, "ada", concept("SAWMILL", ["MILL"]));
    expect(() => ada.undo(decision)).toThrow(/SAWMILL rests on this import/);
    ada.undo(child);
    ada.set(sense("FETCH-V1", "MILL"));
    expect(() => ada.undo(decision)).toThrow(/FETCH-V1.*no concept MILL/);
  });

  test("of the first import leaves a new workspace", () => {
    const ada = engineer(lab());
    expect(history(ada.db, 9)).toMatchObject([{ action: "import", who: "ada" }]);
    ada.undo();
    expect([knowledgeState(ada.db).isEmpty, ada.lexicon.bodies()]).toEqual([true, []]);
  });
});

describe.each([
  ["a concept below it", (bo) => setConcept(bo.lexicon, "bo", concept("SAWMILL", ["MILL"]))],
  ["a new sense", (bo) => bo.set(sense("FETCH-V1", "MILL"))],
  ["an edited sense", (bo) => bo.set(sense("EMPLOY-V3", "MILL"))],
])("a concept that its author undoes stays, if a colleague has made %s", (_, build) => {
  test.each(["ada bo", "bo ada"])("and they export in the order %s", (order) => {
    const shared = lab();
    const people = { ada: engineer(shared), bo: engineer(shared, "bo"), cy: engineer(shared, "cy") };
    const { ada, bo } = people;
    setConcept(ada.lexicon, "ada", concept("MILL", ["FIRM"]));
    bo.import(ada.export(shared));
    build(bo);
    ada.undo();
    for (const who of order.split(" ")) people[who].export(shared);
    for (const person of Object.values(people)) {
      expect(person.import(shared)).toMatchObject({ faults: 0, raised: 0 });
      expect(readLeia(person.export(shared)).files.has("concepts/MILL.ont")).toBe(true);
    }
  });
});

test("a sense that was sent to a colleague and then retired does not come back unasked by way of the folder", () => {
  const shared = lab();
  const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
  ada.set(sense("FETCH-V1", "BOSS"));
  bo.import(ada.patch());
  retireSense(ada.lexicon, "ada", "FETCH-V1");
  bo.define("FETCH-V1", "theirs");
  ada.import(bo.export(shared));
  expect([ada.sense("FETCH-V1"), ada.clashes()]).toEqual([undefined, ["FETCH-V1"]]);
});

test("examples that both sides add are all kept", () => {
  const shared = lab();
  const [ada, bo] = [engineer(shared), engineer(shared, "bo")];
  for (const person of [ada, bo]) {
    attachExample(person.lexicon, person.who, "EMPLOY-V3", `We employ ${person.who}.`);
    person.export(shared);
  }
  for (const person of [ada, bo]) {
    expect(person.import(shared).raised).toBe(0);
    expect(person.sense("EMPLOY-V3").EX).toBe("the mill employs weavers\nWe employ ada.\nWe employ bo.");
  }
});

test("an edited sense is not blended with a new one that has taken its number in the folder", () => {
  const shared = lab();
  const [ada, bo, cy] = ["ada", "bo", "cy"].map((who) => engineer(shared, who));
  ada.set(sense("FETCH-V1", "BOSS"));
  bo.import(ada.export(shared));
  attachExample(bo.lexicon, "bo", "FETCH-V1", "We fetch a boss.");
  ada.undo();
  cy.set(sense("FETCH-V1", "FIRM"));
  bo.import(cy.export(ada.export(shared)));
  expect(definitionsOf(bo, "fetch")).toEqual(["FETCH-V1 to take on a FIRM", "FETCH-V2 to take on a BOSS"]);
  expect(bo.sense("FETCH-V2").EX).toContain("We fetch a boss.");
});

test("a colleague's new concept leaves with its noun when that is rejected, and comes back with it", () => {
  const [ada, bo, shared] = [starterWorkspace(), starterWorkspace(), folder()];
  decide(ada.lexicon, "ada", "approve", [pendingConcept(ada, "bar stool", "FURNITURE")]);
  exportToFolder(ada.lexicon, shared, {});
  bo.import(readLeia(shared));
  retireSense(bo.lexicon, "bo", "BAR_STOOL-N1");
  expect(exportToFolder(bo.lexicon, shared, {}).removed).toEqual(["concepts/BAR-STOOL.ont", "words/BAR_STOOL.word"]);
  undo(bo.lexicon, "bo");
  expect(bo.lexicon.ontology.parents("BAR-STOOL")).toEqual(["FURNITURE"]);
});

test("an import of very many changes leaves the same indexes as a first import", () => {
  const many = Array.from({ length: 60 }, (_, at) => concept(`KIND${at}`, [at ? `KIND${at - 1}` : "FIRM"]));
  const shared = lab();
  const ada = engineer(shared);
  const before = everything(ada);
  cpSync(folder({ ...conceptFiles(...many), ...wordFile("FETCH", sense("FETCH-V1", "KIND59")) }), shared, {
    recursive: true,
  });
  ada.import(shared);
  expect(everything(ada)).toEqual(everything(engineer(shared)));
  ada.undo();
  expect(everything(ada)).toEqual(before);
});

import { expect, test } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { listClashes } from "../../lexicon/store/clashes.js";
import { setConcept } from "../../review/concepts.js";
import { editSense, retireSense } from "../../review/edit.js";
import { setSenses } from "../../review/set-from-file.js";
import { undo } from "../../review/undo.js";
import { folder } from "../support/cleanup.js";
import { verb } from "../support/knowledge.js";
import { concept, conceptFiles, knowledgeWith, nounSense, workspaceWith } from "./support.js";

const SENSES = ["EMPLOY-V1", "HIRE-V1", "ENGAGE-V1", "ENLIST-V1"].map((id) => verb(id));
const clashing = ({ db }) => listClashes(db).map(({ id }) => id);

test("a new import keeps edits, takes what only it changed, and marks what both did", () => {
  const workspace = workspaceWith(SENSES);
  const { lexicon } = workspace;
  const edit = editSense(lexicon, "ada", "EMPLOY-V1", { definition: "mine" }).decision;
  editSense(lexicon, "ada", "HIRE-V1", { definition: "mine" });
  retireSense(lexicon, "ada", "ENLIST-V1");
  for (const name of ["DOG", "ANIMAL"]) setConcept(lexicon, "ada", { ...lexicon.ontology.find(name), def: "mine" });
  setConcept(lexicon, "ada", concept("PUPPY", ["DOG"]));

  const theirs = [SENSES[0], verb("HIRE-V1", { DEF: "theirs" }), verb("ENGAGE-V1", { DEF: "theirs" }), SENSES[3]];
  const newer = knowledgeWith(theirs, conceptFiles({ ...concept("DOG", ["ANIMAL"]), def: "theirs" }));
  workspace.import(newer);
  workspace.import(newer);
  expect(SENSES.map(({ SENSE }) => lexicon.find(SENSE)?.definition)).toEqual(["mine", "mine", "theirs", undefined]);
  expect(["DOG", "ANIMAL"].map((name) => lexicon.ontology.find(name).def)).toEqual(["mine", "mine"]);
  expect(lexicon.ontology.children("DOG")).toEqual(["PUPPY"]);
  expect(clashing(workspace)).toEqual(["DOG", "HIRE-V1"]);
  undo(lexicon, "ada", edit);
  expect(lexicon.get("EMPLOY-V1").json).toEqual(SENSES[0]);
});

test("a folder of concepts alone is laid over the ontology", () => {
  const workspace = workspaceWith();
  workspace.import(readLeia(folder(conceptFiles(concept("PUPPY", ["DOG"]), concept("DOG", ["OBJECT"])))));
  const { ontology } = workspace.lexicon;
  expect(ontology.lineage("PUPPY")).toEqual(["PUPPY", "DOG", "OBJECT", "ALL"]);
  expect(ontology.children("ANIMAL")).toEqual([]);
  expect(workspace.lexicon.get("EMPLOY-V1").meaning.concept).toBe("HIRE");
});

test("concepts that make a cycle are refused, also where it runs through the engineer's edit", () => {
  const workspace = workspaceWith();
  const laidOver = (...concepts) => workspace.import(readLeia(folder(conceptFiles(...concepts))));
  expect(() => laidOver(concept("ANIMAL", ["DOG"]))).toThrow(/its own ancestor/);
  setConcept(workspace.lexicon, "ada", concept("FIRM", ["DOG"]));
  expect(() => laidOver(concept("ANIMAL", ["FIRM"]))).toThrow(/its own ancestor.*your edits/s);
  expect(workspace.lexicon.ontology.parents("ANIMAL")).toEqual(["OBJECT"]);
});

test("a few words with a few concepts are laid over the lexicon too", () => {
  const workspace = workspaceWith();
  const words = { "words/HIRE.word": { word: "HIRE", senses: { "HIRE-V1": verb("HIRE-V1") } } };
  workspace.import(readLeia(folder({ ...words, ...conceptFiles(concept("PUPPY", ["DOG"])) })));
  expect(workspace.lexicon.ofConcept("HIRE").map(({ id }) => id)).toEqual(["EMPLOY-V1", "HIRE-V1"]);
});

test("an import and a save index a sense alike", () => {
  const nouns = [nounSense("HOUND", "dog"), { ...nounSense("CUR", { DOG: {} }), SYNONYMS: ["MUTT_DOG"] }];
  const senses = [...SENSES, ...nouns, nounSense("BITCH", { DOG: { GENDER: "FEMALE" } })];
  const [imported, saved] = [workspaceWith(senses), workspaceWith([])];
  setSenses(saved.lexicon, "ada", senses);
  for (const table of ["senses", "expressions", "seeds", "faults"]) {
    const rowsOf = ({ db }) => db.all(`SELECT * FROM ${table} ORDER BY 1, 2`);
    expect(rowsOf(saved)).toEqual(rowsOf(imported));
  }
});

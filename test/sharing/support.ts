import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readLeia } from "../../formats/leia-read.js";
import { noteStarterCorpus } from "../../lexicon/store/base.js";
import { listClashes } from "../../lexicon/store/clashes.js";
import { decide } from "../../review/decisions.js";
import { editSense } from "../../review/edit.js";
import { saveEntry } from "../../review/save-entry.js";
import { setSenses } from "../../review/set-from-file.js";
import { exportToFolder } from "../../review/sharing/export.js";
import { undo } from "../../review/undo.js";
import { folder } from "../support/cleanup.js";
import { knowledgeFolder, verb } from "../support/knowledge.js";
import { emptyWorkspace, pending } from "../support/workspace.js";

/** A constraint keeps two senses of a word from being duplicates. */
export const sense = (id, constraint, changes = {}) =>
  verb(id, {
    DEF: `to take on a ${constraint}`,
    "SEM-STRUC": { HIRE: { AGENT: { VALUE: "^$VAR1" }, THEME: { VALUE: "^$VAR2", SEM: constraint } } },
    ...changes,
  });

const TAKE = ["ALL", "OBJECT", "HUMAN", "BOSS", "FIRM", "EVENT", "WORK", "DEAL"].map((name, at) =>
  sense(`TAKE-V${at + 1}`, name),
);

/** A lab's folder. TAKE has eight senses, EMPLOY two, and BRING one. */
export const lab = () =>
  knowledgeFolder([sense("EMPLOY-V2", "FIRM"), sense("EMPLOY-V3", "HUMAN"), sense("BRING-V1", "BOSS"), ...TAKE]);

export function copyOf(directory) {
  const copy = folder();
  cpSync(directory, copy, { recursive: true });
  return copy;
}

const wordFile = (directory, id) => join(directory, `words/${id.replace(/-[A-Z]+\d+$/, "")}.word`);

/** A sense as a folder has it. */
export function filed(directory, id) {
  const path = wordFile(directory, id);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).senses[id] : undefined;
}

/** Changes some fields of a sense in a folder, as a colleague with a text editor would. Null removes it. */
export function byHand(directory, id, fields) {
  const file = JSON.parse(readFileSync(wordFile(directory, id), "utf8"));
  file.senses[id] = fields ? { ...file.senses[id], ...fields } : undefined;
  writeFileSync(wordFile(directory, id), JSON.stringify(file));
  return directory;
}

let clock = 0;

/** Someone with a workspace of their own, who has imported a folder. */
export function engineer(directory, who = "ada") {
  const workspace = emptyWorkspace();
  const { db, lexicon } = workspace;
  db.connection.pragma("synchronous = OFF");
  noteStarterCorpus(db);
  const person = {
    who,
    workspace,
    db,
    lexicon,
    import: (from, options = {}) => workspace.import(readLeia(from), { who, ...options }),
    export: (to = folder(), options = {}) => exportToFolder(lexicon, to, options) && to,
    patch: () => person.export(folder(), { changed: true }),
    define: (id, definition) => editSense(lexicon, who, id, { definition }).decision,
    set: (...senses) => setSenses(lexicon, who, senses),
    undo: (id?) => undo(lexicon, who, id),
    sense: (id) => lexicon.refresh().find(id)?.json,
    clashes: () => listClashes(db).map(({ id }) => id),
    /** A pending entry, as a run leaves it. */
    learn(pattern, seed = "EMPLOY-V3") {
      const entry = pending(workspace, seed, pattern);
      entry.body.PROVENANCE.learnedAt = new Date(clock++).toISOString();
      return saveEntry(lexicon, entry, entry.id);
    },
    approve: (entry) => decide(lexicon, who, "approve", [{ id: entry.id }]) && entry,
  };
  person.import(directory);
  return person;
}

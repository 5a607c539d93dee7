import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../common/errors.js";
import { conceptName } from "../../ontology/concept.js";
import { hierarchyFault } from "../../ontology/hierarchy.js";
import type { Database } from "../../storage/database.js";
import type { Clash, Knowledge } from "../knowledge.js";
import { headword, isLearned, type LabSense } from "../lab-sense.js";
import { isWhole as standsAlone } from "../whole.js";
import { type Progress, rebuildIndexes, storeConcept, storeSense } from "./indexes.js";
import type { Lexicon } from "./lexicon.js";
import { importedVersion, type Revision, type StoredRevision, selectRevisions, storeRevision } from "./revisions.js";

export const knowledgeState = (db: Database): { isEmpty: boolean; origin: string } => ({
  isEmpty: db.count("SELECT revision FROM knowledge") === 0,
  origin: db.column<string>("SELECT origin FROM knowledge")[0] ?? "",
});

/** Whether the workspace has been offered the starter corpus, which happens once. */
export const hadStarterCorpus = (db: Database): boolean => db.count("SELECT furnished FROM knowledge") > 0;
export const noteStarterCorpus = (db: Database): void => void db.run("UPDATE knowledge SET furnished = 1");

/** The imported files' bytes, by their paths. */
export const importedFiles = (db: Database): Map<string, Buffer> =>
  new Map(db.all<{ path: string; bytes: Buffer }>("SELECT * FROM files").map(({ path, bytes }) => [path, bytes]));

/** Writes a body without its indexes, which an import rebuilds afterwards. */
function write(lexicon: Lexicon, { kind, id, body }: Revision): void {
  if (kind === "sense") {
    lexicon.db.run("DELETE FROM senses WHERE id = ?", id);
    if (body) storeSense(lexicon, body, "");
  } else if (kind === "concept") {
    lexicon.db.run("DELETE FROM isa WHERE child = ?", id);
    lexicon.db.run("DELETE FROM concepts WHERE name = ?", id);
    if (body) storeConcept(lexicon, body);
  }
}

function storeBase(
  lexicon: Lexicon,
  { files, concepts, origin }: Knowledge,
  senses: LabSense[],
  isWhole: boolean,
): void {
  const { db } = lexicon;
  if (isWhole) for (const table of ["files", "concepts", "isa", "senses"]) db.run(`DELETE FROM ${table}`);
  else {
    for (const { WORD } of senses) db.run("DELETE FROM senses WHERE word = ?", headword(WORD));
    db.run(
      "DELETE FROM isa WHERE child IN (SELECT value FROM json_each(?))",
      JSON.stringify(concepts.map(({ name }) => conceptName(name))),
    );
  }
  db.run("UPDATE knowledge SET origin = iif(? OR origin = '', ?, origin)", Number(isWhole), origin);
  for (const [path, bytes] of files) db.run("REPLACE INTO files VALUES (?, ?)", path, bytes);
  for (const concept of concepts) storeConcept(lexicon, concept);
  for (const sense of senses) storeSense(lexicon, sense, "");
}

/** Lays a revision over the new base. Where both changed the same thing, the engineer's stands until they choose. */
function reapply(lexicon: Lexicon, revision: StoredRevision): Clash[] {
  const { db } = lexicon;
  const { kind, id } = revision;
  const theirs = importedVersion(db, kind, id).body;
  const bothChanged = !isDeepStrictEqual(theirs, revision.base) && !isDeepStrictEqual(theirs, revision.body);
  storeRevision(db, { ...revision, clash: revision.clash || bothChanged }, theirs);
  write(lexicon, revision);
  return bothChanged
    ? [{ sense: id, problem: "was changed both here and in the import; yours stands until you choose" }]
    : [];
}

function checkHierarchy({ ontology }: Lexicon, names: string[]): void {
  const fault = hierarchyFault(names, (name) => ontology.find(name) && ontology.parents(name));
  if (fault) throw new UserError(`The concept ${fault.concept}, field isa: ${fault.problem}. Nothing was imported.`);
}

/** The import and the engineer's concepts may each be sound, and still make a cycle together. */
function checkForCycles({ ontology }: Lexicon, revisions: Revision[]): void {
  const edited = revisions.filter(({ kind }) => kind === "concept").map(({ id }) => id);
  const fault = hierarchyFault(edited, (name) => ontology.parents(name));
  if (fault)
    throw new UserError(`${fault.problem}, once your edits are laid over the import. Change its parents first.`);
}

/** Puts new knowledge in place of the base, or over a part of it, and lays the revisions over that again. */
export function replaceBase(lexicon: Lexicon, knowledge: Knowledge, progress?: Progress): Clash[] {
  const { db } = lexicon;
  const isWhole = standsAlone(knowledge);
  const revisions = selectRevisions(db, "WHERE kind != 'seed'");
  for (const { kind, id } of revisions) write(lexicon, importedVersion(db, kind, id));
  db.run("DELETE FROM revisions WHERE kind != 'seed'");

  const senses = knowledge.senses.filter((sense) => !isLearned(sense));
  // With nothing to lay over the senses, they are written only once, with their indexes.
  const isAsRead = isWhole && revisions.length === 0;
  storeBase(lexicon, knowledge, isAsRead ? [] : senses, isWhole);
  lexicon.touch();
  if (!isWhole)
    checkHierarchy(
      lexicon,
      knowledge.concepts.map(({ name }) => conceptName(name)),
    );
  const clashes = revisions.flatMap((revision) => reapply(lexicon, revision));
  lexicon.touch(isAsRead ? knowledge.concepts : []);
  checkForCycles(lexicon, revisions);
  rebuildIndexes(lexicon, isAsRead ? senses : lexicon.bodies(), progress);
  return clashes;
}

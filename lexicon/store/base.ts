// The base is what was last imported: the files, and the versions that revisions differ from.
import { UserError } from "../../common/errors.js";
import { conceptName } from "../../ontology/concept.js";
import { hierarchyFault } from "../../ontology/hierarchy.js";
import type { Database } from "../../storage/database.js";
import type { Knowledge } from "../knowledge.js";
import { isLearned, type LabSense } from "../lab-sense.js";
import { keyOf, type Thing, type Version } from "../merge/fields.js";
import { type Progress, rebuildIndexes, storeConcept, storeSense } from "./indexes.js";
import type { Lexicon } from "./lexicon.js";
import {
  currentVersion,
  importedVersion,
  parsed,
  putUnindexed,
  type Revision,
  revisionOf,
  storeRevision,
  written,
} from "./revisions.js";

export function knowledgeState(db: Database): { isEmpty: boolean; origin: string } {
  const [origin = ""] = db.column<string>("SELECT origin FROM knowledge");
  return { isEmpty: origin === "", origin };
}

/** Whether the workspace has been offered the starter corpus, which happens once. */
export const hadStarterCorpus = (db: Database): boolean => db.count("SELECT furnished FROM knowledge") > 0;
export const noteStarterCorpus = (db: Database): void => void db.run("UPDATE knowledge SET furnished = 1");

type FileRow = { path: string; bytes: Buffer };

/** The imported files' bytes, by their paths. */
export const importedFiles = (db: Database): Map<string, Buffer> =>
  new Map(db.all<FileRow>("SELECT * FROM files").map(({ path, bytes }) => [path, bytes]));

export const importedPaths = (db: Database): string[] => db.column("SELECT path FROM files");

/** Two names that differ only in letter case are one file on macOS and Windows. */
export const importedFile = (db: Database, path: string): FileRow | undefined =>
  db.get("SELECT * FROM files WHERE path = @path COLLATE NOCASE ORDER BY path != @path", { path });

/** How many senses and concepts the base has. */
export function countImported(db: Database, kind: Thing["kind"]): number {
  const own = "SELECT count(body) - count(base) FROM revisions WHERE kind = ?";
  return db.count(`SELECT count(*) FROM ${kind}s`) - db.count(own, kind);
}

/** All that the base has. */
export const importedThings = (db: Database): Thing[] =>
  db.all(
    `SELECT 'sense' AS kind, id FROM senses UNION ALL SELECT 'concept', name FROM concepts
     EXCEPT SELECT kind, id FROM revisions UNION ALL SELECT kind, id FROM revisions WHERE base IS NOT NULL`,
  );

export function storeFile(db: Database, path: string, bytes: Buffer | null): void {
  if (bytes) db.run("REPLACE INTO files VALUES (?, ?)", path, bytes);
  else db.run("DELETE FROM files WHERE path = ?", path);
}

const storeBase = (db: Database, thing: Thing, base: Version): void =>
  storeRevision(db, revisionOf(thing, currentVersion(db, thing)), base);

/** Makes some files and versions the imported ones. The lexicon stays as it is. A decision keeps what they replace. */
export function moveBase(
  db: Database,
  files: Map<string, Buffer | null>,
  versions: (Thing & { body: Version })[],
  decision: number | undefined,
): void {
  const keep = (kind: string, id: string, value: unknown): unknown =>
    decision && db.run("INSERT OR IGNORE INTO former VALUES (?, ?, ?, ?)", decision, kind, id, value);
  for (const [path, bytes] of files) {
    keep("file", path, db.column("SELECT bytes FROM files WHERE path = ?", path)[0] ?? null);
    storeFile(db, path, bytes);
  }
  for (const { body, ...thing } of versions) {
    keep(thing.kind, thing.id, written(importedVersion(db, thing)));
    storeBase(db, thing, body);
  }
}

/** Whether an import has replaced a file that had these bytes or, for null, has added it. */
export const isFormerFile = (db: Database, path: string, bytes: Buffer | null): boolean =>
  db.count(
    `SELECT count(*) FROM decisions CROSS JOIN former ON decision = decisions.id AND kind = 'file' AND former.id = ?
     WHERE action = 'import' AND decisions.id > (SELECT era FROM knowledge) AND value IS ?`,
    path,
    bytes,
  ) > 0;

const formerOf = <Value>(db: Database, decision: number, kind: string): { id: string; value: Value }[] =>
  db.all("SELECT id, value FROM former WHERE decision = ? AND kind = ? ORDER BY rowid", decision, kind);

/** Takes back `moveBase`, and returns the paths of the files that it changes. */
export function moveBaseBack(db: Database, decision: number): string[] {
  const files = formerOf<Buffer | null>(db, decision, "file");
  for (const { id, value } of files) storeFile(db, id, value);
  for (const kind of ["sense", "concept"] as const)
    for (const { id, value } of formerOf<string | null>(db, decision, kind)) storeBase(db, { kind, id }, parsed(value));
  db.run("DELETE FROM former WHERE decision = ?", decision);
  return files.map(({ id }) => id);
}

/** A whole lexicon: its base, the engineer's revisions of it, and the era of its sightings. */
export interface Edition {
  knowledge: Knowledge;
  own: Revision[];
  era: number;
}

/** Keeps the base and the given revisions, before a decision replaces them by another lexicon. */
export function shelveEdition(db: Database, decision: number, own: Revision[]): void {
  const unrevised = (kind: string, id: string): string =>
    `SELECT @decision, '${kind}', ${id}, body FROM ${kind}s WHERE ${id} NOT IN (SELECT id FROM revisions WHERE kind = '${kind}')`;
  db.run(
    `INSERT INTO former SELECT @decision, 'file', path, bytes FROM files
     UNION ALL ${unrevised("sense", "id")} UNION ALL ${unrevised("concept", "name")}
     UNION ALL SELECT @decision, kind, id, base FROM revisions WHERE base IS NOT NULL
     UNION ALL SELECT @decision, 'edition', origin, json_object('era', era, 'own', json(@own)) FROM knowledge`,
    { decision, own: JSON.stringify(own) },
  );
}

export const replacedLexicon = (db: Database, decision: number): boolean =>
  db.count("SELECT count(*) FROM former WHERE decision = ? AND kind = 'edition'", decision) > 0;

/** Hands back what `shelveEdition` kept. */
export function unshelveEdition(db: Database, decision: number): Edition {
  const bodies = (kind: string) => formerOf<string>(db, decision, kind).map(({ value }) => JSON.parse(value));
  const [{ id: origin = "", value = "{}" } = {}] = formerOf<string>(db, decision, "edition");
  const files = new Map(formerOf<Buffer>(db, decision, "file").map(({ id, value }) => [id, value]));
  const knowledge = { origin, files, senses: bodies("sense"), concepts: bodies("concept") };
  db.run("DELETE FROM former WHERE decision = ?", decision);
  return { knowledge, ...JSON.parse(value) };
}

export const versionsIn = ({ senses, concepts }: Pick<Knowledge, "senses" | "concepts">): Map<string, object> =>
  new Map<string, object>([
    ...senses.map((sense) => [sense.SENSE, sense] as const),
    ...concepts.map((concept) => [keyOf({ kind: "concept", id: conceptName(concept.name) }), concept] as const),
  ]);

function layOver(lexicon: Lexicon, senses: LabSense[], own: Revision[]): void {
  for (const sense of senses) storeSense(lexicon, sense, "");
  for (const revision of own) {
    storeRevision(lexicon.db, revision, importedVersion(lexicon.db, revision));
    putUnindexed(lexicon, revision);
  }
  const edited = own.filter(({ kind }) => kind === "concept").map(({ id }) => id);
  const cycle = hierarchyFault(edited, (name) => lexicon.ontology.parents(name));
  if (cycle)
    throw new UserError(`${cycle.problem}, once your edits are laid over the import. Change its parents first.`);
}

/** Puts a whole lexicon in place of the workspace's. Its learned senses stay out until their entries put them in. */
export function installEdition(lexicon: Lexicon, { knowledge, own, era }: Edition, progress?: Progress): void {
  const { db } = lexicon;
  for (const table of ["files", "concepts", "isa", "senses"]) db.run(`DELETE FROM ${table}`);
  db.run("DELETE FROM revisions WHERE kind != 'seed'");
  db.run("UPDATE knowledge SET origin = ?, era = ?", knowledge.origin, era);
  for (const [path, bytes] of knowledge.files) storeFile(db, path, bytes);
  for (const concept of knowledge.concepts) storeConcept(lexicon, concept);
  lexicon.touch(knowledge.concepts);
  const senses = knowledge.senses.filter((sense) => !isLearned(sense));
  for (const sense of knowledge.senses.filter(isLearned))
    storeRevision(db, { kind: "sense", id: sense.SENSE, body: null }, sense);
  // With nothing to lay over the senses, they are written only once, with their indexes.
  if (own.length > 0) layOver(lexicon, senses, own);
  rebuildIndexes(lexicon, own.length > 0 ? lexicon.bodies() : senses, progress);
}

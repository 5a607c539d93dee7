import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../common/errors.js";
import type { Concept } from "../../ontology/concept.js";
import { hierarchyFault } from "../../ontology/hierarchy.js";
import type { Database } from "../../storage/database.js";
import type { LabSense } from "../lab-sense.js";
import { isSameVersion, type Thing, type Version } from "../merge/fields.js";
import type { SeedChanges } from "../readiness.js";
import { parseSense } from "../sense.js";
import { type Checked, mentioning, missingConcept, recheck, type StoredFault, twinIds } from "./faults.js";
import {
  indexSeed,
  indexSense,
  type Progress,
  rebuildIndexes,
  removeConcept,
  removeSense,
  storeConcept,
  storeSense,
} from "./indexes.js";
import type { Lexicon } from "./lexicon.js";
import { mentionsOfConcept, mentionsOfSense, removeMentions, storeMentions } from "./mentions.js";

interface Bodies {
  sense: LabSense;
  concept: Concept;
  seed: SeedChanges;
}
export type RevisionKind = keyof Bodies;

/** What stands in place of an imported sense or concept, or beside them. A null body retires or removes it. */
export type Revision = {
  [Kind in RevisionKind]: {
    kind: Kind;
    id: string;
    body: Bodies[Kind] | null;
  };
}[RevisionKind];

/** A revision with the imported body that it replaces, if there is one. */
export type StoredRevision = {
  [Kind in RevisionKind]: Extract<Revision, { kind: Kind }> & { base: Bodies[Kind] | null };
}[RevisionKind];

/** A stored body, which is of whatever kind its row says. */
export const parsed = (json: string | null | undefined): ReturnType<typeof JSON.parse> => JSON.parse(json ?? "null");
export const written = (body: unknown): string | null => (body === null ? null : JSON.stringify(body));

export function selectRevisions(db: Database, clause: string, ...values: unknown[]): StoredRevision[] {
  return db
    .all<{ kind: RevisionKind; id: string; base: string | null; body: string | null }>(
      `SELECT * FROM revisions ${clause}`,
      ...values,
    )
    .map(({ kind, id, base, body }) => ({ kind, id, base: parsed(base), body: parsed(body) }));
}

export const findRevision = (db: Database, kind: RevisionKind, id: string): StoredRevision | undefined =>
  selectRevisions(db, "WHERE kind = ? AND id = ?", kind, id)[0];

/** The senses and concepts that differ from the imported files, and whether each side has them. */
export const revisedThings = (db: Database): (Thing & { wasThere: number; isThere: number })[] =>
  db.all(
    "SELECT kind, id, base IS NOT NULL AS wasThere, body IS NOT NULL AS isThere FROM revisions WHERE kind != 'seed'",
  );

export const isRevised = (db: Database, { kind, id }: Revised): boolean =>
  db.count("SELECT count(*) FROM revisions WHERE kind = ? AND id = ?", kind, id) > 0;

export const retiredSenses = (db: Database, word: string): string[] =>
  db.column(
    "SELECT DISTINCT id FROM used_ids WHERE id > ? || '-' AND id < ? || '.' AND id NOT IN (SELECT id FROM senses)",
    word,
    word,
  );

const CURRENT = {
  sense: "SELECT body FROM senses WHERE id = ?",
  concept: "SELECT body FROM concepts WHERE name = ?",
  seed: "SELECT body FROM revisions WHERE kind = 'seed' AND id = ?",
};
type Revised = Pick<Revision, "kind" | "id">;

export const currentJson = (db: Database, { kind, id }: Revised): string | undefined =>
  db.column<string>(CURRENT[kind], id)[0];

/** What the lexicon has under an id now. */
export const currentVersion = (db: Database, thing: Revised): Version => parsed(currentJson(db, thing));

/** What the imported files have under an id. */
export function importedVersion(db: Database, thing: Revised): Version {
  if (thing.kind === "seed") return null;
  const [base] = db.column<string | null>("SELECT base FROM revisions WHERE kind = ? AND id = ?", thing.kind, thing.id);
  return base === undefined ? currentVersion(db, thing) : parsed(base);
}

/** Versions of one thing are all of its kind, which the types cannot follow through a merge. */
export const revisionOf = ({ kind, id }: Revised, body: Version): Revision => ({ kind, id, body }) as Revision;

/** A row says that a thing differs from the imported files, so there is none where the two agree. */
export function storeRevision(db: Database, { kind, id, body }: Revision, base: Version): void {
  if (isSameVersion(body, base)) db.run("DELETE FROM revisions WHERE kind = ? AND id = ?", kind, id);
  else db.run("REPLACE INTO revisions VALUES (?, ?, ?, ?)", kind, id, written(base), written(body));
}

/** Writes a body without its indexes, which must be built afresh afterwards. */
export function putUnindexed(lexicon: Lexicon, { kind, id, body }: Revision): void {
  if (kind === "sense") {
    lexicon.db.run("DELETE FROM senses WHERE id = ?", id);
    if (body) storeSense(lexicon, body, "");
  } else if (kind === "concept") {
    removeConcept(lexicon, id);
    if (body) storeConcept(lexicon, body);
    lexicon.touch();
  }
}

function putSense(lexicon: Lexicon, id: string, body: LabSense | null): Checked[] {
  const [before, after] = [lexicon.find(id), body && parseSense(body)];
  if (before) removeSense(lexicon, before);
  if (before) removeMentions(lexicon, mentionsOfSense(lexicon, before.json));
  if (after) indexSense(lexicon, after);
  if ([before, after].some((sense) => sense?.category === "N" && !sense.json.LEARNED)) lexicon.touch();
  const twins = [before, after].flatMap((sense) => (sense ? twinIds(lexicon.db, sense) : []));
  return [id, ...twins].map((changed) => ({ kind: "sense", id: changed }));
}

function checkHierarchy({ ontology }: Lexicon, name: string): void {
  const parentsOf = (concept: string): string[] | undefined => ontology.find(concept) && ontology.parents(concept);
  const fault = hierarchyFault([name, ...ontology.children(name)], parentsOf);
  if (fault)
    throw new UserError(
      `${fault.concept}: ${fault.problem.replace("no file defines", "the ontology would lack")}. Nothing was saved.`,
    );
}

/** The seeds that have no definition but their concept's. */
const seedsDefinedBy = (db: Database, name: string, definition: string): string[] =>
  db.column(
    "SELECT id FROM senses CROSS JOIN seeds USING (id) WHERE senses.concept = ? AND definition IN ('', ?)",
    name,
    definition.replace(/\s+/g, " "),
  );

function putConcept(lexicon: Lexicon, name: string, body: Concept | null): Checked[] {
  const slots = (): string[] => [...lexicon.ontology.slotsOf(name)].sort();
  const [before, slotsBefore] = [lexicon.ontology.find(name), slots()];
  const keepsPlace = isDeepStrictEqual(before?.isa, body?.isa);
  removeConcept(lexicon, name);
  if (before) removeMentions(lexicon, mentionsOfConcept(before));
  if (body) storeConcept(lexicon, body);
  if (body) storeMentions(lexicon, mentionsOfConcept(body));
  if (keepsPlace) lexicon.touchRows(name);
  else {
    lexicon.touch();
    checkHierarchy(lexicon, name);
  }
  // Constraints are read when they are needed. Only parents and slots bear on the indexes of the senses below.
  const keepsRoles = keepsPlace && isDeepStrictEqual(slotsBefore, slots());
  const senses = keepsRoles ? seedsDefinedBy(lexicon.db, name, before?.def ?? "") : lexicon.idsUnder(name);
  for (const id of senses) indexSeed(lexicon, lexicon.get(id));
  const changed: Checked[] = [{ kind: "concept", id: name }, ...senses.map((id): Checked => ({ kind: "sense", id }))];
  if (!body) return [...changed, ...mentioning(lexicon.db, name)];
  return before ? changed : [...changed, ...missingConcept(lexicon.db, name)];
}

function put(lexicon: Lexicon, { kind, id, body }: Revision): Checked[] {
  if (kind === "sense") return putSense(lexicon, id, body);
  if (kind === "concept") return putConcept(lexicon, id, body);
  const seed = lexicon.find(id);
  if (seed) indexSeed(lexicon, seed);
  return [];
}

/** The one way in which a sense, a concept or a seed changes. It updates every index, and returns the new faults. */
export function save(lexicon: Lexicon, revision: Revision): StoredFault[] {
  const { db } = lexicon;
  storeRevision(db, revision, importedVersion(db, revision));
  if (!lexicon.defersIndexes) return put(lexicon, revision).flatMap((changed) => recheck(lexicon, changed));
  putUnindexed(lexicon, revision);
  return [];
}

/** Does work that saves so much that it is quicker to build the indexes afresh. Its saves report no faults. */
export function savingMany<T>(lexicon: Lexicon, work: () => T, progress?: Progress): T {
  lexicon.defersIndexes = true;
  try {
    const result = work();
    lexicon.touch();
    rebuildIndexes(lexicon, lexicon.bodies(), progress);
    return result;
  } finally {
    lexicon.defersIndexes = false;
  }
}

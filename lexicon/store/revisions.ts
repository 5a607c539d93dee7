import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../common/errors.js";
import type { Concept } from "../../ontology/concept.js";
import { hierarchyFault } from "../../ontology/hierarchy.js";
import type { Database } from "../../storage/database.js";
import type { LabSense } from "../lab-sense.js";
import type { SeedChanges } from "../readiness.js";
import { parseSense } from "../sense.js";
import { type Checked, mentioning, missingConcept, recheck, type StoredFault, twinIds } from "./faults.js";
import { indexSeed, indexSense, removeConcept, removeSense, storeConcept } from "./indexes.js";
import type { Lexicon } from "./lexicon.js";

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
    /** Set while a later import has changed the same thing, and nobody has chosen between the two. */
    clash?: boolean;
  };
}[RevisionKind];

/** A revision with the imported body that it replaces, if there is one. */
export type StoredRevision = {
  [Kind in RevisionKind]: Extract<Revision, { kind: Kind }> & { base: Bodies[Kind] | null };
}[RevisionKind];

/** A stored body, which is of whatever kind its row says. */
const parsed = (json: string | null | undefined): ReturnType<typeof JSON.parse> => JSON.parse(json ?? "null");
const written = (body: unknown): string | null => (body === null ? null : JSON.stringify(body));

export function selectRevisions(db: Database, clause: string, ...values: unknown[]): StoredRevision[] {
  return db
    .all<{ kind: RevisionKind; id: string; base: string | null; body: string | null; clash: number }>(
      `SELECT * FROM revisions ${clause}`,
      ...values,
    )
    .map(({ kind, id, base, body, clash }) => ({ kind, id, base: parsed(base), body: parsed(body), clash: !!clash }));
}

export const findRevision = (db: Database, kind: RevisionKind, id: string): StoredRevision | undefined =>
  selectRevisions(db, "WHERE kind = ? AND id = ?", kind, id)[0];

export const clashingRevisions = (db: Database): StoredRevision[] =>
  selectRevisions(db, "WHERE clash ORDER BY kind, id");

export const retiredSenses = (db: Database, word: string): string[] =>
  db.column(
    "SELECT id FROM revisions WHERE kind = 'sense' AND id > ? || '-' AND id < ? || '.' AND body IS NULL",
    word,
    word,
  );

/** What the import has under an id, as a revision that would put it back. */
export function importedVersion(db: Database, kind: RevisionKind, id: string): Revision {
  const own = findRevision(db, kind, id);
  if (own || kind === "seed") return { kind, id, body: parsed(written(own?.base ?? null)) };
  const sql = kind === "sense" ? "SELECT body FROM senses WHERE id = ?" : "SELECT body FROM concepts WHERE name = ?";
  return { kind, id, body: parsed(db.column<string>(sql, id)[0]) };
}

/** A revision that equals the import is no revision. */
export function storeRevision(db: Database, { kind, id, body, clash }: Revision, base: unknown): void {
  if (isDeepStrictEqual(parsed(written(body)), base))
    db.run("DELETE FROM revisions WHERE kind = ? AND id = ?", kind, id);
  else db.run("REPLACE INTO revisions VALUES (?, ?, ?, ?, ?)", kind, id, written(base), written(body), Number(!!clash));
}

function putSense(lexicon: Lexicon, id: string, body: LabSense | null): Checked[] {
  const [before, after] = [lexicon.find(id), body && parseSense(body)];
  if (before) removeSense(lexicon, before);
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
  if (body) storeConcept(lexicon, body);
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

/** The one way in which the lexicon changes between imports. It updates every index, and returns the new faults. */
export function save(lexicon: Lexicon, revision: Revision): StoredFault[] {
  const { db } = lexicon;
  storeRevision(db, revision, importedVersion(db, revision.kind, revision.id).body);
  return put(lexicon, revision).flatMap((changed) => recheck(lexicon, changed));
}

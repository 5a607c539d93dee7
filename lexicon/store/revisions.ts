import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../common/errors.js";
import type { Concept, Row } from "../../ontology/concept.js";
import { hierarchyFault } from "../../ontology/hierarchy.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Database } from "../../storage/database.js";
import type { LabSense } from "../lab-sense.js";
import { isSameVersion, type Thing, type Version } from "../merge/fields.js";
import type { SeedChanges } from "../readiness.js";
import { parseSense } from "../sense.js";
import { type StoredFault, twinIds } from "./faults.js";
import {
  indexSense,
  type Progress,
  rebuildIndexes,
  removeConcept,
  removeSense,
  storeConcept,
  storeSense,
} from "./indexes.js";
import type { Lexicon } from "./lexicon.js";
import {
  conceptsMentioning,
  mentionsOfConcept,
  mentionsOfSense,
  removeMentions,
  sensesMentioning,
  storeMentions,
} from "./mentions.js";
import { Stale } from "./stale.js";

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

function putSense(lexicon: Lexicon, stale: Stale, id: string, body: LabSense | null): void {
  const [before, after] = [lexicon.find(id), body && parseSense(body)];
  if (before) {
    removeSense(lexicon, before);
    removeMentions(lexicon, mentionsOfSense(lexicon, before.json));
  }
  if (after) indexSense(lexicon, after);
  if ([before, after].some((sense) => sense?.category === "N" && !sense.json.LEARNED)) lexicon.touchNouns();
  const twins = [before, after].flatMap((sense) => (sense ? twinIds(lexicon.db, sense) : []));
  stale.check("sense", [id, ...twins]);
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

/** Whether the concept, and so all below it, is sure to have the same slots in its new version. */
function keepsSlots(ontology: Ontology, name: string, before: Concept, after: Concept): boolean {
  const slotsIn = ({ local = [] }: Concept): string[] => local.map(({ slot }) => slot.toUpperCase());
  const wholeBlocks = ({ block = [] }: Concept): Row[] => block.filter(({ filler }) => filler === "*");
  return (
    isDeepStrictEqual(wholeBlocks(before), wholeBlocks(after)) &&
    slotsIn(before).every((slot) => slotsIn(after).includes(slot)) &&
    slotsIn(after).every((slot) => ontology.slotsOf(name).has(slot))
  );
}

function putConcept(lexicon: Lexicon, stale: Stale, name: string, body: Concept | null): void {
  const before = lexicon.ontology.find(name);
  const hasMoved = !isDeepStrictEqual(before?.isa, body?.isa);
  if (hasMoved || !(before && body && keepsSlots(lexicon.ontology, name, before, body))) stale.watchBelow(name);
  removeConcept(lexicon, name);
  if (before) removeMentions(lexicon, mentionsOfConcept(before));
  if (body) {
    storeConcept(lexicon, body);
    storeMentions(lexicon, mentionsOfConcept(body));
  }
  lexicon.touchConcept(name, { hasMoved });
  if (hasMoved) checkHierarchy(lexicon, name);
  stale.check("concept", [name]);
  if (before?.def !== body?.def) stale.reseed(seedsDefinedBy(lexicon.db, name, before?.def ?? ""));
  if (before && body) return;
  stale.check("sense", sensesMentioning(lexicon, name));
  stale.check("concept", conceptsMentioning(lexicon, name));
}

/** What the saves under way in each lexicon have made stale. */
const underWay = new WeakMap<Lexicon, Stale>();

/** Does work that saves several things, and checks them after the last. Returns the new faults, of which its saves report none. */
export function savingTogether(lexicon: Lexicon, work: (stale: Stale) => void): StoredFault[] {
  const outer = underWay.get(lexicon);
  const stale = outer ?? new Stale(lexicon);
  underWay.set(lexicon, stale);
  try {
    work(stale);
  } finally {
    if (!outer) underWay.delete(lexicon);
  }
  return outer ? [] : stale.settle();
}

/** The one way in which a sense, a concept or a seed changes. It updates every index, and returns the new faults. */
export function save(lexicon: Lexicon, revision: Revision): StoredFault[] {
  const { kind, id, body } = revision;
  storeRevision(lexicon.db, revision, importedVersion(lexicon.db, revision));
  if (lexicon.defersIndexes) {
    putUnindexed(lexicon, revision);
    return [];
  }
  return savingTogether(lexicon, (stale) => {
    if (kind === "sense") putSense(lexicon, stale, id, body);
    else if (kind === "concept") putConcept(lexicon, stale, id, body);
    else stale.reseed([id]);
  });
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

// A proposed concept lives in its entry, and is in the ontology while that is approved. So the two share every decision.
import { UserError } from "../common/errors.js";
import { isKnown } from "../lexicon/checks.js";
import { conceptFrom, withNewConcept } from "../lexicon/derive.js";
import type { LearnedSense, NewConcept } from "../lexicon/lab-sense.js";
import { isSameVersion } from "../lexicon/merge/fields.js";
import { NOWHERE } from "../lexicon/merge/past.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { currentVersion, revisionOf, save } from "../lexicon/store/revisions.js";
import { pastOf } from "../lexicon/store/sightings.js";
import { CASE_ROLES, type Concept } from "../ontology/concept.js";
import type { Ontology } from "../ontology/ontology.js";
import type { Database } from "../storage/database.js";
import type { Entry, EntryState, Status } from "./entries.js";
import { historyOf, wasChangedSince } from "./history.js";

const CONCEPT_NAME = /^[\p{L}\d][\p{L}\d.'-]*$/u;

/** The entries that propose a concept. */
export const proposersOf = (db: Database, name: string): { id: number; pattern: string; status: Status }[] =>
  db.all("SELECT id, pattern, status FROM entries WHERE concept = ? AND proposes = 'concept' ORDER BY id", name);

/** The concepts that entries propose and the ontology lacks, by their names. Approval would add them. */
export function pendingConcepts({ db, ontology }: Lexicon): Map<string, Concept> {
  const proposed = db
    .column<string>(
      "SELECT body -> '$.PROVENANCE.newConcept' FROM entries WHERE proposes = 'concept' AND +status = 'pending' ORDER BY +id DESC",
    )
    .map((json): NewConcept => JSON.parse(json));
  return new Map(proposed.filter(({ name }) => !ontology.find(name)).map((one) => [one.name, conceptFrom(one)]));
}

/** A concept of the same name below the same parent is taken to be the proposed one. Any other has the name. */
const isTaken = (ontology: Ontology, { name, parent }: NewConcept): boolean =>
  (isKnown(ontology, name) || CASE_ROLES.includes(name)) && (name === parent || !ontology.isA(name, parent));

/** Why a proposed concept cannot join the ontology as it is, if it cannot. */
export function conceptObstacle(ontology: Ontology, proposed: NewConcept): string | undefined {
  const { name, parent } = proposed;
  if (!ontology.find(parent)) return `The ontology has no concept ${parent} to be the parent of ${name}.`;
  if (!CONCEPT_NAME.test(name)) return `${name} cannot be a concept's name. Use letters, digits and hyphens.`;
  const [alike] = ontology.find(name) ? [] : ontology.spelledLike(name);
  if (alike) return `${name} differs from the concept ${alike} only by spaces, hyphens or underscores.`;
  if (!isTaken(ontology, proposed)) return undefined;
  if (!ontology.find(name)) return `${name} is the name of a property or a frame. Give the new concept another.`;
  const place = ontology.parents(name).join(" and ") || "nothing";
  return `The ontology has a concept ${name} already, which is a kind of ${place}. Give the new one another name, or empty its parent to use that one.`;
}

/** A run's proposal under a name that nothing else has: MOUSE-DEVICE where MOUSE is an animal. */
export function withFreeName(ontology: Ontology, body: LearnedSense): LearnedSense {
  const proposed = body.PROVENANCE.newConcept;
  if (!proposed || !isTaken(ontology, proposed)) return body;
  return withNewConcept(body, { ...proposed, name: `${proposed.name}-${proposed.parent}` });
}

/** Refuses to approve a concept that cannot join the ontology, or to give one such a name or parent. */
export function checkProposal({ ontology }: Lexicon, before: EntryState, after: EntryState): void {
  const [old, now] = [before.body.PROVENANCE.newConcept, after.body.PROVENANCE.newConcept];
  if (!now) return;
  const isSameName = old?.name === now.name;
  const isInOntology = isSameName && before.status === "approved";
  const isAsBefore = isSameName && old.parent === now.parent;
  if (isAsBefore && (isInOntology || after.status !== "approved")) return;
  // An approved concept is the entry's own, and moves with it to another parent.
  if (isInOntology && ontology.find(now.parent)) return;
  const obstacle = conceptObstacle(ontology, now);
  if (obstacle) throw new UserError(`"${after.body.PROVENANCE.pattern}": ${obstacle} Nothing was saved.`);
}

const approvedConcept = (state?: EntryState): NewConcept | undefined =>
  state?.status === "approved" ? state.body.PROVENANCE.newConcept : undefined;

/** Only what the edit changed, since the concept may have been changed on its own page too. */
const edited = (stored: Concept, old: NewConcept, now: NewConcept): Concept => ({
  ...stored,
  ...(old.parent !== now.parent && { isa: [`@${now.parent}`] }),
  ...(old.definition !== now.definition && { def: now.definition }),
});

function putIn(lexicon: Lexicon, now: NewConcept, old?: NewConcept): void {
  const { ontology } = lexicon;
  const stored = ontology.find(now.name);
  if (!ontology.find(now.parent)) return; // an import may bring such a sense, and reports it
  if (!stored) save(lexicon, { kind: "concept", id: now.name, body: conceptFrom(now) });
  else if (old?.name === now.name && (old.parent !== now.parent || old.definition !== now.definition))
    save(lexicon, { kind: "concept", id: now.name, body: edited(stored, old, now) });
}

/** A noun that was cloned from an approved concept's own may come back into use after the concept has left. */
function putBack(lexicon: Lexicon, name: string): void {
  const [proposer] = lexicon.ontology.find(name) ? [] : proposersOf(lexicon.db, name);
  if (!proposer) return;
  const sql = "SELECT body -> '$.PROVENANCE.newConcept' FROM entries WHERE id = ?";
  for (const json of lexicon.db.column<string>(sql, proposer.id)) putIn(lexicon, JSON.parse(json));
}

/** Whether a concept came by import with a colleague's noun, is still just as that proposed it, and has outlived it. */
function isLeftOver({ db, ontology }: Lexicon, proposed: NewConcept | undefined): boolean {
  if (!proposed || !isSameVersion(ontology.find(proposed.name) ?? null, conceptFrom(proposed))) return false;
  const wasEdited = historyOf(db, "concept", proposed.name).some(
    ({ action, undone_by }) => !undone_by && !["import", "undo"].includes(action),
  );
  return !wasEdited && proposersOf(db, proposed.name).every(({ status }) => status !== "pending");
}

/** Takes out a concept that no approved entry proposes, unless it has been edited or something else relies on it. */
function takeOut(lexicon: Lexicon, { concept: name, body, status }: Entry): void {
  const { db } = lexicon;
  const concept = { kind: "concept", id: name } as const;
  const goesWithNoun = ["pending", "approved"].includes(status) && isLeftOver(lexicon, body.PROVENANCE.newConcept);
  const [now, original] = [currentVersion(db, concept), goesWithNoun ? null : pastOf(db, concept, NOWHERE).original];
  if (isSameVersion(now, original) || (!goesWithNoun && wasChangedSince(db, name, 0))) return;
  if (proposersOf(db, name).some((proposer) => proposer.status === "approved")) return;
  if (!original && lexicon.ontology.children(name).length > 0) return;
  const faults = save(lexicon, revisionOf(concept, original));
  if (faults.length > 0) save(lexicon, revisionOf(concept, now));
}

/** Brings the ontology into line with an entry that has just been written. */
export function settleConcepts(lexicon: Lexicon, after: Entry, before?: Entry): void {
  const [old, now] = [approvedConcept(before), approvedConcept(after)];
  if (now) putIn(lexicon, now, old);
  else if (after.concept === before?.concept && !before.proposes && ["pending", "approved"].includes(after.status))
    putBack(lexicon, after.concept);
  // The last noun that kept a concept in the ontology takes it along, even if another one proposed it.
  if (before && before.concept !== now?.name && (old || proposersOf(lexicon.db, before.concept).length > 0))
    takeOut(lexicon, before);
}

// An undo takes a decision back, or says why it cannot.
import { UserError } from "../common/errors.js";
import { conceptsInConcept, conceptsInSense } from "../lexicon/concept-names.js";
import { isSameVersion, mergeVersions, type Version, WHOLE } from "../lexicon/merge/fields.js";
import { isLearnedVersion } from "../lexicon/merge/identity.js";
import { replacedLexicon } from "../lexicon/store/base.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { conceptsMentioning, sensesMentioning } from "../lexicon/store/mentions.js";
import { currentName, fateOf, renamedVersion } from "../lexicon/store/renamings.js";
import { currentVersion, type Revision, revisionOf, savingTogether } from "../lexicon/store/revisions.js";
import { wasReplacedBy } from "../lexicon/store/sightings.js";
import type { Database } from "../storage/database.js";
import type { Change } from "./change-kinds.js";
import { type AddedFault, refuseFaults } from "./changes.js";
import { CONCEPT_ACTIONS, recordTogether, takeRenamingsBack } from "./concept-changes.js";
import { recordDecision } from "./decisions.js";
import { inUse } from "./entries.js";
import {
  changesOf,
  type Decision,
  findDecision,
  insertDecision,
  lastDecision,
  laterDecisions,
  latestStanding,
  markUndone,
  wasChangedSince,
} from "./history.js";
import { afterRulesUndone, areIndependent, withoutDecision } from "./reviews.js";
import { RULES_ACTION } from "./rules.js";
import { takeImportBack } from "./sharing/import.js";

const refusal = (message: string): UserError => new UserError(message, 409);

const undoFirst = ({ id, who }: { id: number; who: string }, what: string): UserError =>
  refusal(`Decision ${id}, by ${who}, ${what}. Undo that one first.`);

/** Refuses where a later decision rests on this one. */
function requireLast(db: Database, { id, action }: Decision): void {
  const rests = (later: ReturnType<typeof laterDecisions>[number]): boolean => {
    // Reviews of one version do not rest on each other, and an import need not have changed the same fields.
    if (areIndependent(action, later.action)) return false;
    if (later.action !== "import" || (later.kind !== "sense" && later.kind !== "concept")) return true;
    return wasReplacedBy(db, { kind: later.kind, id: later.thing }, later.id);
  };
  const later = laterDecisions(db, id).find(rests);
  if (later) throw undoFirst(later, "changed the same thing afterwards");
  if (action !== "import") return;
  const latest = latestStanding(db, replacedLexicon(db, id) ? undefined : "import");
  if (latest && latest.id !== id) throw undoFirst(latest, "rests on this import");
}

function undoable(db: Database, who: string, id = lastDecision(db, who)): Decision {
  if (id === undefined) throw new UserError(`${who} has no decision to undo. The history lists everyone's.`, 404);
  const decision = findDecision(db, id);
  if (!decision || decision.action === "undo") throw new UserError("There is no such decision to undo.", 404);
  if (decision.undone_by) throw refusal(`Decision ${id} has already been undone.`);
  requireLast(db, decision);
  return decision;
}

/** Takes a change to a sense or a concept back. What an import has since changed in other fields stays. */
function versionBefore(db: Database, before: Revision & { lost?: true }, after: Version, isImport: boolean): Version {
  const { id } = before;
  if (before.lost)
    throw refusal(`${id} cannot be put back: an import by an earlier Lexwright replaced the version before.`);
  const stored = currentVersion(db, before);
  // The same import may have given the number to an entry.
  const now = isImport && isLearnedVersion(stored) ? null : stored;
  const { body, clashing } = mergeVersions(after, now, before.body);
  const fields = clashing.includes(WHOLE) ? "" : ` in ${clashing.join(" and ")}`;
  if (clashing.length > 0)
    throw refusal(`${id} has since been changed${fields} by an import or an undo. Edit it instead.`);
  if (!isImport && isSameVersion(body, now) && !isSameVersion(now, after))
    throw refusal(`An import has since taken this change to ${id} back, or given it another number.`);
  return body;
}

function takingBack(db: Database, { id, action }: Decision): Change[] {
  if (action === RULES_ACTION) return afterRulesUndone(db);
  return changesOf(db, id).flatMap(({ before, after }): Change[] => {
    if (before.kind !== "sense" && before.kind !== "concept") return [withoutDecision(db, action, before)];
    // A new concept leaves with its entry, so an import's own removal of it may have found nothing to do.
    if (action === "import" && isSameVersion(before.body, after.body)) return [];
    return [revisionOf(before, versionBefore(db, before, after.body, action === "import"))];
  });
}

function conceptsIn({ ontology }: Lexicon, change: Change): string[] {
  if (!change.body || change.kind === "clash" || change.kind === "seed") return [];
  if (change.kind === "concept") return conceptsInConcept(change.body);
  return change.kind === "entry" && !inUse(change.status) ? [] : conceptsInSense(ontology, change.body);
}

/** What comes back has the names that its concepts have now, and cannot do without one that has been retired. */
function underCurrentNames(lexicon: Lexicon, changes: Change[]): Change[] {
  const returning = new Set(changes.flatMap(({ kind, id, body }) => (kind === "concept" && body ? id : [])));
  const rename = currentName(lexicon, returning);
  return changes.map((change) => {
    for (const name of conceptsIn(lexicon, change).filter((name) => !returning.has(name))) {
      const fate = fateOf(lexicon, name);
      const retirement = fate && !fate.successor && findDecision(lexicon.db, fate.decision);
      if (retirement) throw undoFirst(retirement, `retired ${fate.name}`);
    }
    return { ...change, body: renamedVersion(lexicon.ontology, change.kind, change.body, rename) } as Change;
  });
}

/** A concept cannot go while a later edit relies on it, even where that is no fault that `check` would list. */
function requireUnneeded(lexicon: Lexicon, decision: number, changes: Change[]): void {
  for (const { id: name } of changes.filter(({ kind, body }) => kind === "concept" && !body)) {
    const users = [...sensesMentioning(lexicon, String(name)), ...conceptsMentioning(lexicon, String(name))];
    const user = users.find((id) => wasChangedSince(lexicon.db, id, decision));
    if (user) throw refusal(`${user} has since come to rely on ${name}. Change that first.`);
  }
}

/** Records the undo as a decision of its own, and returns that one's id. */
function recordUndo(lexicon: Lexicon, who: string, decision: Decision): number {
  const { db } = lexicon;
  const changes = underCurrentNames(lexicon, takingBack(db, decision));
  const act = { who, action: "undo", reason: `decision ${decision.id}` };
  // What was mended may be faulty again. But a concept cannot go while a later edit relies on it.
  const isOldFault = (fault: AddedFault): boolean => !fault.id || !wasChangedSince(db, fault.id, decision.id);
  const isImport = decision.action === "import";
  if (!isImport && !CONCEPT_ACTIONS.includes(decision.action)) return recordDecision(lexicon, act, changes, isOldFault);
  const undoing = insertDecision(db, act);
  const together = (): void => {
    recordTogether(lexicon, undoing, changes);
    takeRenamingsBack(lexicon, decision.id, undoing);
    requireUnneeded(lexicon, decision.id, changes);
  };
  const faults = isImport ? takeImportBack(lexicon, decision.id, undoing, changes) : savingTogether(lexicon, together);
  refuseFaults(
    lexicon,
    faults.filter((fault) => !isOldFault(fault)),
  );
  if (isImport) takeRenamingsBack(lexicon, decision.id, undoing);
  return undoing;
}

/** Takes back a decision, by default the person's own latest. Later changes to the same things have to be undone first. */
export function undo(lexicon: Lexicon, who: string, id?: number): Decision {
  const { db } = lexicon;
  return lexicon.transaction(() => {
    const decision = undoable(db, who, id);
    markUndone(db, decision.id, decision.id); // from here on, its reviews do not count
    markUndone(db, decision.id, recordUndo(lexicon, who, decision));
    return decision;
  });
}

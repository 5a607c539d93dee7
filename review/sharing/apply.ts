// Saves the changes of an import, or of its undo. They are not refused for faults, and may be very many.
import { remembered } from "../../common/collections.js";
import { isLearned, type LabSense } from "../../lexicon/lab-sense.js";
import type { Thing, Version } from "../../lexicon/merge/fields.js";
import { identityOf, isLearnedVersion } from "../../lexicon/merge/identity.js";
import { listFaults } from "../../lexicon/store/faults.js";
import type { Progress } from "../../lexicon/store/indexes.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { revisionOf, savingMany } from "../../lexicon/store/revisions.js";
import { type Concept, conceptName } from "../../ontology/concept.js";
import { type HierarchyFault, hierarchyFault } from "../../ontology/hierarchy.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Change, EntryChange } from "../change-kinds.js";
import { type AddedFault, applyChange } from "../changes.js";
import { recordChange } from "../decisions.js";
import { type Entry, entryFor, getEntry, inUse, stateWith } from "../entries.js";
import { adopt, giveUpNumber, saveEntry } from "../save-entry.js";

/** Beyond these it is quicker to build every index afresh. A concept's change touches all the senses below it. */
const MANY = { changes: 1500, concepts: 40 };

const turnedDown = ({ id, body }: Entry): EntryChange => ({
  kind: "entry",
  id,
  status: "turned-down",
  reason: "A colleague took it out of the lab's files.",
  body,
});

/** A candidate that a run here turned down has no number, and becomes the entry of a colleague's equal sense. */
function spareEntry({ db }: Lexicon, sense: LabSense, used: Set<number>): Entry | undefined {
  const entry = entryFor(db, ...identityOf(sense));
  return entry && !entry.sense && !used.has(entry.id) ? entry : undefined;
}

/** A version for an id, with what is there now and the entry that is to have it. */
export type Target = Thing & { body: Version; mine: Version; entry?: Entry };

function entryChanges(lexicon: Lexicon, { id, body, entry }: Target, used: Set<number>): EntryChange[] {
  const sense = body as LabSense | null;
  if (sense && isLearned(sense)) {
    const holder = entry ?? spareEntry(lexicon, sense, used) ?? adopt(lexicon, sense);
    used.add(holder.id);
    return [{ kind: "entry", id: holder.id, ...stateWith(sense) }];
  }
  if (!entry) return [];
  if (sense || inUse(entry.status)) return [turnedDown(entry)];
  // A rejected entry only moves to another number.
  const { status, reason } = entry;
  return [{ kind: "entry", id: entry.id, status, reason, body: { ...entry.body, SENSE: id } }];
}

const isPlain = (version: Version): boolean => !!version && !isLearnedVersion(version);

/** The changes that give each id its version. A learned sense is changed through its entry. */
export function changesTo(lexicon: Lexicon, targets: Target[]): Change[] {
  const used = new Set<number>();
  return targets.flatMap((target): Change[] => {
    const { kind, body, mine } = target;
    if (kind === "concept") return [revisionOf(target, body)];
    const plain = isPlain(body) || isPlain(mine) ? [revisionOf(target, isPlain(body) ? body : null)] : [];
    return [...plain, ...entryChanges(lexicon, target, used)];
  });
}

type ConceptChange = { kind: string; id: string | number; body: unknown };

/** Each concept's parents once some changes are made. Undefined for one that will not exist. */
function parentsAfter(ontology: Ontology, changes: ConceptChange[]): (name: string) => string[] | undefined {
  const changed = new Map(
    changes.filter(({ kind }) => kind === "concept").map(({ id, body }) => [id, body as Concept | null]),
  );
  return (name) => (changed.has(name) ? changed.get(name) : ontology.find(name))?.isa.map(conceptName);
}

/** The first cycle or missing parent that some changes would leave. */
export function hierarchyFaultAfter(ontology: Ontology, changes: ConceptChange[]): HierarchyFault | undefined {
  const concepts = changes.filter(({ kind }) => kind === "concept");
  const names = concepts.flatMap(({ id, body }) => (body ? String(id) : ontology.children(String(id))));
  return hierarchyFault(names, parentsAfter(ontology, changes));
}

/** Parents come before their children and leave after them, and a number is free before an entry takes it. */
function inOrder(ontology: Ontology, changes: Change[]): Change[] {
  const parentsOf = parentsAfter(ontology, changes);
  const depths = new Map<string, number>();
  const depthOf = (name: string): number =>
    remembered(depths, name, () => 1 + Math.max(0, ...(parentsOf(name) ?? []).map(depthOf)));
  const concepts = changes.filter((change) => change.kind === "concept");
  const ancestors = ({ id }: { id: string }): number => ontology.lineage(id).length;
  return [
    ...concepts.filter(({ body }) => body).sort((a, b) => depthOf(a.id) - depthOf(b.id)),
    ...changes.filter(({ kind }) => kind === "sense"),
    ...changes.filter(({ kind }) => kind === "entry"),
    ...concepts.filter(({ body }) => !body).sort((a, b) => ancestors(b) - ancestors(a)),
    ...changes.filter(({ kind }) => kind === "clash"),
  ];
}

function applyInOrder(lexicon: Lexicon, decision: number, changes: Change[]): AddedFault[] {
  const ordered = inOrder(lexicon.ontology, changes);
  // Two senses may trade numbers.
  for (const change of ordered) {
    if (change.kind !== "entry") continue;
    const entry = getEntry(lexicon.db, change.id);
    const keepsNumber = entry.sense === change.body.SENSE && (inUse(change.status) || change.status === "rejected");
    if (entry.sense && !keepsNumber) giveUpNumber(lexicon, entry);
  }
  return ordered.flatMap((change) =>
    recordChange(lexicon, decision, change, () => {
      if (change.kind !== "entry")
        return applyChange(lexicon, change).map((fault) => ({ ...fault, id: fault.id ?? change.id }));
      saveEntry(lexicon, change, change.id);
      return [];
    }),
  );
}

/** Makes a decision's changes, whose hierarchy must be sound, and returns the faults that they add. */
export function applyChanges(
  lexicon: Lexicon,
  decision: number,
  changes: Change[],
  { changesProperties = false, progress }: { changesProperties?: boolean; progress?: Progress } = {},
): AddedFault[] {
  const concepts = changes.filter(({ kind }) => kind === "concept");
  if (!changesProperties && changes.length <= MANY.changes && concepts.length <= MANY.concepts)
    return applyInOrder(lexicon, decision, changes);
  const had = new Set(listFaults(lexicon.db).map((fault) => JSON.stringify(fault)));
  savingMany(lexicon, () => applyInOrder(lexicon, decision, changes), progress);
  return listFaults(lexicon.db).filter((fault) => !had.has(JSON.stringify(fault)));
}

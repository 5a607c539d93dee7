// Renaming, merging and retiring a concept. Each is one decision, with one undo.
import { unique } from "../common/collections.js";
import { faultsOf, type StoredFault } from "../lexicon/store/faults.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { noteSuccession, type Succession, successionsOf } from "../lexicon/store/renamings.js";
import { savingTogether } from "../lexicon/store/revisions.js";
import type { Change } from "./change-kinds.js";
import { applyUnchecked, refuseFaults } from "./changes.js";
import type { ConceptPlan } from "./concept-plans.js";
import { recordChange } from "./decisions.js";
import { entriesNumbered } from "./entries.js";
import { carryDismissals } from "./faults/dismissals.js";
import { insertDecision } from "./history.js";
import { carryEntries, entriesRenamed, updateRegions } from "./renamed-entries.js";

export const CONCEPT_ACTIONS = ["rename concept", "merge concept", "retire concept"];

export interface ConceptReport extends Pick<ConceptPlan, "action" | "name" | "successor"> {
  /** Null for a preview. */
  decision: number | null;
  /** The senses that change or, with a retired concept, go. Learned ones are among the entries. */
  senses: string[];
  /** The other concepts that change. */
  concepts: string[];
  entries: { id: number; pattern: string }[];
  /** The senses that a merge makes duplicates of others. */
  duplicates: string[];
}

/** Concepts come first, so that an entry finds its own in place and does not put it in or take it out itself. */
export function recordTogether(lexicon: Lexicon, decision: number, changes: Change[]): void {
  const concepts = changes.filter(({ kind }) => kind === "concept");
  for (const change of [...concepts, ...changes.filter(({ kind }) => kind !== "concept")])
    recordChange(lexicon, decision, change, () => applyUnchecked(lexicon, change));
}

/** Notes what has become of a concept, and takes the entries and dismissals that still name it along. */
export function succeed(lexicon: Lexicon, succession: Succession): void {
  const { name, successor } = succession;
  noteSuccession(lexicon.db, succession);
  if (!successor) return;
  carryEntries(lexicon, name, successor);
  carryDismissals(lexicon.db, name, successor);
  updateRegions(lexicon, successor);
}

/** After the undo of a renaming, the new name is the old one's former name. Entries that runs have made since go back too. */
export function takeRenamingsBack(lexicon: Lexicon, decision: number, undoing: number): void {
  for (const { name, successor } of successionsOf(lexicon.db, decision)) {
    if (successor && !lexicon.ontology.find(successor))
      succeed(lexicon, { decision: undoing, name: successor, successor: name });
    else if (successor) carryEntries(lexicon, name, name);
    updateRegions(lexicon, name);
  }
}

/** A fault that only has the new name in place of the old is no new one. */
function faultsUnderOldName({ db }: Lexicon, { name, successor, changes }: ConceptPlan, senses: string[]): Set<string> {
  const concepts = changes.flatMap(({ kind, id }) => (kind === "concept" ? [String(id)] : []));
  const ownFaults = faultsOf(db, "concept", name).map(({ message }) => message);
  return new Set([
    ...senses.flatMap((id) =>
      faultsOf(db, "sense", id).map(({ message }) => `${id} ${message.replace(name, successor ?? name)}`),
    ),
    // Its rows, with any faults that they have, go to the concepts that take its place.
    ...concepts.flatMap((id) => ownFaults.map((message) => `${id} ${message}`)),
  ]);
}

function carryOut(lexicon: Lexicon, who: string, plan: ConceptPlan): ConceptReport {
  const { action, name, successor, changes } = plan;
  const idsOf = (wanted: Change["kind"]) => changes.flatMap(({ kind, id }) => (kind === wanted ? [id] : []));
  const entries = successor
    ? entriesRenamed(lexicon, name, successor)
    : entriesNumbered(lexicon.db, idsOf("entry").map(Number));
  const senses = idsOf("sense").map(String);
  const old = faultsUnderOldName(lexicon, plan, [...senses, ...entries.flatMap(({ sense }) => sense ?? [])]);
  const parents = lexicon.ontology.parents(name);
  const reason = successor ? `${name} ${action === "merge concept" ? "into" : "to"} ${successor}` : name;
  const decision = insertDecision(lexicon.db, { who, action, reason });
  const faults = savingTogether(lexicon, () => {
    recordTogether(lexicon, decision, changes);
    succeed(lexicon, { decision, name, successor });
  });
  if (action !== "rename concept") for (const parent of parents) updateRegions(lexicon, parent);
  const isDuplicate = ({ code }: StoredFault): boolean => code === "duplicate";
  // A renaming changes no meaning. A sense that was waiting for the new name was faulty already.
  const added = action === "rename concept" ? [] : faults.filter(({ id, message }) => !old.has(`${id} ${message}`));
  refuseFaults(
    lexicon,
    added.filter((fault) => !isDuplicate(fault)),
  );
  return {
    ...{ decision, action, name, successor, senses },
    concepts: idsOf("concept").flatMap((id) =>
      id === name || (id === successor && action === "rename concept") ? [] : String(id),
    ),
    entries: entries.map(({ id, pattern }) => ({ id, pattern })),
    duplicates: unique(added.filter(isDuplicate).map(({ id }) => id)),
  };
}

/** Carries out a plan that is made under the write lock. A preview meets the same checks, and is taken back. */
export function changeConcept(
  lexicon: Lexicon,
  who: string,
  plan: () => ConceptPlan,
  { preview = false } = {},
): ConceptReport {
  const work = (): ConceptReport => carryOut(lexicon, who, plan());
  return preview ? { ...lexicon.tryOut(work), decision: null } : lexicon.transaction(work);
}

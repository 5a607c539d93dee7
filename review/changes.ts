import { UserError } from "../common/errors.js";
import { checkSense, type Fault } from "../lexicon/checks.js";
import { parseSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { findRevision, importedVersion, type Revision, type RevisionKind, save } from "../lexicon/store/revisions.js";
import { type EntryState, getEntry, inUse, saveEntry } from "./entries.js";
import { checkProposal } from "./new-concepts.js";

/** A new state for one thing: an entry, or a sense, concept or seed of the lexicon. */
export type Change = ({ kind: "entry"; id: number } & EntryState) | Revision | AsImported;

/** Whatever the import has under this id, now or later. */
interface AsImported {
  kind: RevisionKind;
  id: string;
  imported: true;
}

/** A fault, with the sense or concept that has it where that is not plain. */
export type AddedFault = Fault & { id?: string };

/** The state that a thing has now, as the change that would bring it back. */
export function currentState({ db }: Lexicon, change: Change): Change {
  if (change.kind === "entry") {
    const { status, reason, body } = getEntry(db, change.id);
    return { kind: "entry", id: change.id, status, reason, body };
  }
  const stored = findRevision(db, change.kind, change.id);
  if (!stored) return { kind: change.kind, id: change.id, imported: true };
  const { base: _, ...revision } = stored;
  return revision;
}

function applyToEntry(lexicon: Lexicon, id: number, state: EntryState): AddedFault[] {
  const before = getEntry(lexicon.db, id);
  checkProposal(lexicon, before, state);
  const after = saveEntry(lexicon, state, id);
  const isNewHere = !inUse(before.status) || after.words !== before.words || after.meaning !== before.meaning;
  const twin = inUse(after.status) && isNewHere && lexicon.twinOf(after.words, after.meaning, after.body.SENSE);
  if (twin) throw new UserError(`${twin} already has the words and meaning of "${after.pattern}". Nothing was saved.`);
  const had = checkSense(lexicon.ontology, parseSense(before.body)).map(({ message }) => message);
  return checkSense(lexicon.ontology, parseSense(after.body)).filter(({ message }) => !had.includes(message));
}

/** Makes a change, and returns the faults that it adds. Two entries that are twins are refused at once. */
export function applyChange(lexicon: Lexicon, change: Change): AddedFault[] {
  if (change.kind === "entry") return applyToEntry(lexicon, change.id, change);
  const revision = "imported" in change ? importedVersion(lexicon.db, change.kind, change.id) : change;
  const isSameThing = ({ id }: AddedFault): boolean => id === change.id;
  // A duplicate is a fault of both senses, and telling of one is enough.
  return save(lexicon, revision)
    .filter((fault) => fault.code !== "duplicate" || isSameThing(fault))
    .map((fault) => (isSameThing(fault) ? { ...fault, id: undefined } : fault));
}

const FAULTS_NAMED = 5;

export function refuseFaults({ ontology }: Lexicon, faults: AddedFault[]): void {
  if (faults.length === 0) return;
  const explain = ({ id, message }: AddedFault): string => {
    const missing = /no concept (\S+)\.$/.exec(message)?.[1];
    const near = missing && !id ? ontology.search(missing.slice(0, 4), 3) : [];
    return `${id ? `${id}: ` : ""}${message}${near.length ? ` It has ${near.join(", ")}.` : ""}`;
  };
  const more = faults.length > FAULTS_NAMED ? ` There would be ${faults.length - FAULTS_NAMED} more faults.` : "";
  throw new UserError(`${faults.slice(0, FAULTS_NAMED).map(explain).join(" ")}${more} Nothing was saved.`);
}

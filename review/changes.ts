import { UserError } from "../common/errors.js";
import { isDeeperThan } from "../common/json.js";
import { checkSense, type Fault } from "../lexicon/checks.js";
import { conceptsInSense } from "../lexicon/concept-names.js";
import type { LabSense } from "../lexicon/lab-sense.js";
import { thingOf } from "../lexicon/merge/fields.js";
import { parseSense } from "../lexicon/sense.js";
import { clashOf, storeClash } from "../lexicon/store/clashes.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { fateOf } from "../lexicon/store/renamings.js";
import { currentVersion, revisionOf, save } from "../lexicon/store/revisions.js";
import type { Change } from "./change-kinds.js";
import { type EntryState, getEntry, inUse } from "./entries.js";
import { checkProposal } from "./new-concepts.js";
import { updateRegions } from "./renamed-entries.js";
import { saveEntry } from "./save-entry.js";

/** A fault, with the sense or concept that has it where that is not plain. */
export type AddedFault = Fault & { id?: string };

/** The state that a thing has now, as the change that would bring it back. */
export function currentState({ db }: Lexicon, change: Change): Change {
  if (change.kind === "entry") {
    const { status, reason, body } = getEntry(db, change.id);
    return { kind: "entry", id: change.id, status, reason, body };
  }
  if (change.kind === "clash") return { kind: "clash", id: change.id, body: clashOf(db, thingOf(change.id)) };
  return revisionOf(change, currentVersion(db, change));
}

/** Refuses to bring a sense back that needs a concept which has been retired. */
export function requireConceptsKept(lexicon: Lexicon, body: LabSense): void {
  const proposed = body.PROVENANCE?.newConcept?.name;
  const gone = conceptsInSense(lexicon.ontology, body).find((name) => name !== proposed && fateOf(lexicon, name));
  if (gone) throw new UserError(`${body.SENSE}: ${noConcept(lexicon, gone)} Bring that back first.`, 409);
}

function applyToEntry(lexicon: Lexicon, id: number, state: EntryState): AddedFault[] {
  const before = getEntry(lexicon.db, id);
  checkProposal(lexicon, before, state);
  if (inUse(state.status) && !inUse(before.status)) requireConceptsKept(lexicon, state.body);
  const after = saveEntry(lexicon, state, id);
  const isNewHere = !inUse(before.status) || after.words !== before.words || after.meaning !== before.meaning;
  const twin = inUse(after.status) && isNewHere && lexicon.twinOf(after.words, after.meaning, after.body.SENSE);
  if (twin) throw new UserError(`${twin} already has the words and meaning of "${after.pattern}". Nothing was saved.`);
  const had = checkSense(lexicon.ontology, parseSense(before.body)).map(({ message }) => message);
  return checkSense(lexicon.ontology, parseSense(after.body)).filter(({ message }) => !had.includes(message));
}

/** The lab's largest sense has 5,000 characters, and its largest concept 40,000. */
const MAX_CHARACTERS = 200_000;
/** The lab's files nest 100 levels at most, and a sense lies two levels down in its file. */
const MAX_DEPTH = 98;

/** Refuses what would make a file that no import reads. What an import brought may be edited, but may not grow. */
export function requireReadable(lexicon: Lexicon, change: Change): void {
  if (change.kind === "clash" || !change.body) return;
  const length = (body: unknown): number => JSON.stringify(body).length;
  if (length(change.body) > MAX_CHARACTERS && length(change.body) > length(currentState(lexicon, change).body))
    throw new UserError("A sense or a concept has at most 200,000 characters. Nothing was saved.", 413);
  if (isDeeperThan(change.body, MAX_DEPTH))
    throw new UserError(`A sense or a concept nests at most ${MAX_DEPTH} levels deep. Nothing was saved.`);
}

/** Makes a change, and returns the faults that it adds. Two entries that are twins are refused at once. */
export function applyChange(lexicon: Lexicon, change: Change): AddedFault[] {
  if (change.kind === "entry") return applyToEntry(lexicon, change.id, change);
  if (change.kind === "clash") {
    storeClash(lexicon.db, thingOf(change.id), change.body);
    return [];
  }
  const isSameThing = ({ id }: AddedFault): boolean => id === change.id;
  const parents = (): string => (change.kind === "concept" ? lexicon.ontology.parents(change.id).join() : "");
  const parentsBefore = parents();
  const faults = save(lexicon, change);
  if (parentsBefore && parentsBefore !== parents()) updateRegions(lexicon, change.id);
  // A duplicate is a fault of both senses, and telling of one is enough.
  return faults
    .filter((fault) => fault.code !== "duplicate" || isSameThing(fault))
    .map((fault) => (isSameThing(fault) ? { ...fault, id: undefined } : fault));
}

/** Makes a change that is not to be refused by itself: one of many that are checked together. */
export function applyUnchecked(lexicon: Lexicon, change: Change): void {
  if (change.kind === "entry") saveEntry(lexicon, change, change.id);
  else if (change.kind === "clash") applyChange(lexicon, change);
  else save(lexicon, change);
}

/** Says what became of a concept that the ontology lacks, or what its name may be a slip for. */
export function noConcept(lexicon: Lexicon, name: string): string {
  const lacks = `The ontology has no concept ${name}.`;
  const fate = fateOf(lexicon, name);
  if (fate) return `${lacks} ${fate.successor ? `It is now ${fate.successor}.` : "It was retired."}`;
  const near = lexicon.ontology.nearest(name, 3);
  return near.length ? `${lacks} It has ${near.join(", ")}.` : lacks;
}

const FAULTS_NAMED = 5;

/** Its message names the first few faults. */
export class FaultsRefused extends UserError {
  constructor(
    message: string,
    readonly faults: AddedFault[],
  ) {
    super(message);
  }
}

export function refuseFaults(lexicon: Lexicon, faults: AddedFault[]): void {
  if (faults.length === 0) return;
  const explain = ({ id, message }: AddedFault): string => {
    const missing = /no concept (.+)\.$/.exec(message)?.[1];
    if (id) return `${id}: ${message}`;
    return missing ? noConcept(lexicon, missing) : message;
  };
  const more = faults.length > FAULTS_NAMED ? ` There would be ${faults.length - FAULTS_NAMED} more faults.` : "";
  throw new FaultsRefused(`${faults.slice(0, FAULTS_NAMED).map(explain).join(" ")}${more} Nothing was saved.`, faults);
}

import { isDeepStrictEqual } from "node:util";
import { digest } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { faultsHadBy } from "../lexicon/checks.js";
import { withCurrentProposals } from "../lexicon/derive.js";
import { applyFields, withPattern } from "../lexicon/editing/apply.js";
import { withExample, withoutExample } from "../lexicon/examples.js";
import { isLearned, type LabSense } from "../lexicon/lab-sense.js";
import { isSameVersion } from "../lexicon/merge/fields.js";
import type { SeedChanges } from "../lexicon/readiness.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedChanges } from "../lexicon/store/seed-changes.js";
import { withBindings } from "../reading/bindings.js";
import type { Change } from "./change-kinds.js";
import { decide, entryAsSeen, type MarkedChange, recordDecision, review, type Seen } from "./decisions.js";
import { type Entry, entryOfSense, getEntry, inUse, nextSenseId, stateWith } from "./entries.js";
import { requireSense } from "./fitting-sentence.js";
import type { Act } from "./history.js";
import { adopt } from "./save-entry.js";

/** What a form carries, so that a stale one can be told from a fresh one. */
export const versionOf = (body: unknown): string => digest(body ?? null);

export function requireVersion(name: string, body: unknown, version: string | undefined): void {
  if (version && version !== versionOf(body))
    throw new UserError(`${name} was changed elsewhere after you opened it. Nothing was saved.`, 409);
}

/** EXAMPLE-BINDINGS follow the examples and the syntax, unless they were edited too. */
function rebound(before: LabSense, edited: LabSense): LabSense {
  const isSame = (field: string): boolean => isDeepStrictEqual(before[field], edited[field]);
  const isOutdated = !["EX", "SYN-STRUC", "WORD"].every(isSame) && isSame("EXAMPLE-BINDINGS");
  return isOutdated ? withBindings(edited) : edited;
}

/** An entry stays an entry, with its provenance, whatever else is written over it. */
function entryChange({ id, status, reason, body }: Entry, edited: LabSense, approves = false): MarkedChange {
  const provenance = isLearned(edited) ? edited.PROVENANCE : body.PROVENANCE;
  const learned = withCurrentProposals({ ...rebound(body, edited), LEARNED: true, PROVENANCE: provenance });
  return { kind: "entry", id, status, reason, body: learned, mark: approves ? { verdict: "approve" } : undefined };
}

/** An edit and its approval are one decision. Returns its id, unless there was nothing to save. */
export function editEntry(
  lexicon: Lexicon,
  who: string,
  seen: Seen,
  fields: unknown,
  { approve = false } = {},
): number | undefined {
  return lexicon.transaction(() => {
    const entry = entryAsSeen(lexicon.db, seen);
    const edited = applyFields(lexicon.ontology, parseSense(entry.body), fields).json;
    if (isDeepStrictEqual(edited, entry.body)) return approve ? decide(lexicon, who, "approve", [seen]) : undefined;
    requireZones(edited, parseSense(entry.body));
    const action = approve ? "edit and approve" : "edit";
    return recordDecision(lexicon, { who, action }, [entryChange(entry, edited, approve || undefined)]);
  });
}

export const isNumbered = ({ SENSE, WORD, CAT }: LabSense): boolean =>
  SENSE.replace(/\d+$/, "#") === `${WORD}-${CAT.toUpperCase()}#`;

export interface Saved {
  /** Undefined where nothing has changed. */
  decision?: number;
  /** The id that the sense has now. Another word or category gives it a new one. */
  id: string;
}

/** A sense keeps its id while that goes with its word and category. */
export function withId(lexicon: Lexicon, body: LabSense, replaced: Sense | undefined): LabSense {
  if (!body.WORD) throw new UserError("Give the word or expression.");
  const isAsBefore = body.SENSE === replaced?.id && body.WORD === replaced.json.WORD && body.CAT === replaced.json.CAT;
  return isAsBefore || isNumbered(body)
    ? body
    : { ...body, SENSE: nextSenseId(lexicon, body.WORD, body.CAT.toUpperCase()) };
}

/** Refuses to leave a zone empty. A few of the lab's function words mean nothing, and may stay so. */
export function requireZones(body: LabSense, model?: Sense): void {
  const isEmpty = (zone: object | string): boolean => Object.keys(zone).length === 0;
  for (const zone of ["SYN-STRUC", "SEM-STRUC"] as const)
    if (isEmpty(body[zone]) && !(model && isEmpty(model.json[zone])))
      throw new UserError(`The ${zone} of ${body.SENSE || body.WORD} is empty. Nothing was saved.`);
}

/** Saves a sense in place of `replaced`, or as a new one. The faults of the sense that it was made from are let pass. */
function saveSense(lexicon: Lexicon, act: Act, body: LabSense, replaced?: Sense, model = replaced): Saved {
  return lexicon.transaction(() => {
    if (replaced && isSameVersion(body, replaced.json)) return { id: replaced.id };
    const numbered = withId(lexicon, body, replaced);
    requireZones(numbered, model);
    const isInherited = faultsHadBy(lexicon.ontology, model);
    const decision = recordDecision(lexicon, act, changesFor(lexicon, numbered, replaced), isInherited);
    return { decision, id: numbered.SENSE };
  });
}

export function changesFor(lexicon: Lexicon, body: LabSense, replaced: Sense | undefined): MarkedChange[] {
  const entry = entryOfSense(lexicon.db, replaced?.id ?? body.SENSE);
  if (entry && !inUse(entry.status))
    throw new UserError(
      `${entry.sense} is the number of the rejected entry "${entry.pattern}". Restore that, or use another number.`,
    );
  if (entry) return [entryChange(entry, body)];
  if (isLearned(body) && !replaced) return [{ kind: "entry", id: adopt(lexicon, body).id, ...stateWith(body) }];
  const { LEARNED: _learned, PROVENANCE: _provenance, ...plain } = body;
  const retired: Change[] =
    replaced && replaced.id !== body.SENSE ? [{ kind: "sense", id: replaced.id, body: null }] : [];
  return [...retired, { kind: "sense", id: body.SENSE, body: isLearned(body) ? plain : body }];
}

export function editSense(lexicon: Lexicon, who: string, id: string, fields: unknown, version?: string): Saved {
  return lexicon.transaction(() => {
    const sense = lexicon.get(id);
    requireVersion(sense.id, sense.json, version);
    return saveSense(lexicon, { who, action: "edit" }, applyFields(lexicon.ontology, sense, fields).json, sense);
  });
}

/** Makes a sense from a form that started as a blank or as a copy. */
export function createSense(lexicon: Lexicon, who: string, start: Sense, fields: unknown): Saved {
  const { json, pattern } = applyFields(lexicon.ontology, start, fields, { isNew: !start.word });
  const { LEARNED: _learned, PROVENANCE: _provenance, ...plain } = json;
  const body = withPattern(parseSense(plain), pattern).json;
  if (Object.keys(body["SEM-STRUC"]).length === 0)
    throw new UserError("Name the concept that the sense means, or write its SEM-STRUC.");
  return saveSense(
    lexicon,
    { who, action: "create" },
    { ...body, SENSE: "" },
    undefined,
    start.word ? start : undefined,
  );
}

/** Takes a sense out of the lexicon. A learned one is rejected, so that it is not proposed again. */
export function retireSense(lexicon: Lexicon, who: string, id: string, reason = ""): number {
  return lexicon.transaction(() => {
    const sense = lexicon.get(id);
    const entry = entryOfSense(lexicon.db, sense.id);
    if (entry) return review(lexicon, who, [{ id: entry.id, verdict: "reject", reason, settles: true }]);
    return recordDecision(lexicon, { who, action: "retire", reason }, [{ kind: "sense", id: sense.id, body: null }]);
  });
}

function changeExamples(
  lexicon: Lexicon,
  act: Act,
  id: string,
  change: (sense: Sense) => LabSense,
): number | undefined {
  const short = { ...act, reason: act.reason?.slice(0, 200) };
  return lexicon.transaction(() => {
    // A candidate that is not in the lexicon goes by its entry's number, as "entry 12".
    const number = /^entry (\d{1,15})$/i.exec(id)?.[1];
    const entry = number ? getEntry(lexicon.db, Number(number)) : undefined;
    const sense = entry ? parseSense(entry.body) : lexicon.get(id);
    const body = change(sense);
    if (body === sense.json) return undefined;
    return entry
      ? recordDecision(lexicon, short, [entryChange(entry, body)])
      : saveSense(lexicon, short, body, sense).decision;
  });
}

/** Returns the decision's id, unless the sense had the example already. One that does not use the sense is refused. */
export const attachExample = (lexicon: Lexicon, who: string, id: string, sentence: string): number | undefined =>
  changeExamples(lexicon, { who, action: "add example", reason: sentence }, id, (sense) => {
    const body = withExample(sense.json, sentence);
    if (body !== sense.json) requireSense(sentence, sense);
    return body;
  });

export const removeExample = (lexicon: Lexicon, who: string, id: string, sentence: string): number | undefined =>
  changeExamples(lexicon, { who, action: "remove example", reason: sentence }, id, (sense) =>
    withoutExample(sense.json, sentence),
  );

/** Returns the decision's id, unless the seed had these changes already. */
export function changeSeed(lexicon: Lexicon, who: string, id: string, changes: SeedChanges): number | undefined {
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value?.length));
  if (isDeepStrictEqual(given, seedChanges(lexicon.db, id))) return undefined;
  const body = Object.keys(given).length ? given : null;
  return recordDecision(lexicon, { who, action: "change seed" }, [{ kind: "seed", id, body }]);
}

// `sense set` and `concept set`. A file may be older than what it names, or may leave fields out.
import { UserError } from "../common/errors.js";
import { headword, isLearned, type LabSense } from "../lexicon/lab-sense.js";
import {
  agree,
  differingFields,
  fieldsIn,
  isSameVersion,
  mergeVersions,
  type Version,
  valueIn,
  withFieldsOf,
} from "../lexicon/merge/fields.js";
import { areTwins, hasSameOrigin, haveSameZones, RECORDS } from "../lexicon/merge/identity.js";
import type { Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { type Concept, conceptName } from "../ontology/concept.js";
import { setConcept } from "./concepts.js";
import { recordDecision } from "./decisions.js";
import { changesFor, isNumbered, requireZones, withId } from "./edit.js";
import { entryOfSense, nextSenseId } from "./entries.js";
import { earlierVersions } from "./history.js";

export interface SetOptions {
  /** Saves just what the file says, whatever that drops. */
  force?: boolean;
}

/** The fields of a thing that stay as they are, though the file has them otherwise or not at all. */
export interface Kept {
  id: string;
  fields: string[];
}

/** How far a file is from a version. A list of examples that only goes on from the version's is nearer than another. */
function distance(version: Version, file: Version): number {
  const weigh = (field: string): number => {
    const [old, typed] = [valueIn(version, field), valueIn(file, field)];
    return typeof old === "string" && typeof typed === "string" && typed.startsWith(`${old}\n`) ? 0.5 : 1;
  };
  return fieldsIn(file).reduce((total, field) => total + (agree(version, file, field) ? 0 : weigh(field)), 0);
}

/** A file's own changes, laid over the thing as it is now. The file is taken to come from the version nearest to it. */
function laidOver(
  id: string,
  who: string,
  now: object,
  file: object,
  earlier: ReturnType<typeof earlierVersions>,
): object {
  const plain = (version: Version): Version => withFieldsOf(version, {}, RECORDS);
  const distances = [...earlier.map(({ body }) => body), now].map((version) => distance(version, plain(file)));
  const at = distances.lastIndexOf(Math.min(...distances));
  const base = earlier[at]?.body ?? now;
  const complete = withFieldsOf(base, file, fieldsIn(file));
  const { body, clashing } = mergeVersions(plain(base), plain(now), plain(complete));
  const isUnedited = isSameVersion(plain(base), plain(complete));
  const since = earlier
    .slice(at)
    .filter(({ by }) => !by.undone_by && by.action !== "undo")
    .map(({ by }) => by);
  // Whoever sets an earlier file again, over nothing but their own edits, means to go back to it.
  const isDeliberate = since.every((by) => by.who === who && by.action === "edit");
  if (isUnedited && isDeliberate) return { ...complete };
  const lost = isUnedited ? differingFields(plain(now), plain(complete)) : clashing;
  if (lost.length > 0)
    throw new UserError(
      `The file has an earlier version of ${id}, and would drop newer changes to ${lost.join(" and ")}. Nothing was saved. Start from a new copy, or add --force.`,
      409,
    );
  return {
    ...withFieldsOf(
      withFieldsOf(now, body, fieldsIn(plain(now), body)),
      file,
      RECORDS.filter((field) => field in file),
    ),
  };
}

function keptIn(id: string, file: object, saved: object): Kept[] {
  const fields = differingFields(file, saved).filter((field) => ![...RECORDS, "SENSE", "WORD"].includes(field));
  return fields.length > 0 ? [{ id, fields }] : [];
}

/** The sense that a file's sense replaces. A clone's number is only a suggestion, and another sense may have taken it since. */
function replacedBy(lexicon: Lexicon, given: LabSense): Sense | undefined {
  const sense = lexicon.find(given.SENSE);
  if (!sense || !isLearned(given)) return sense;
  const entry = entryOfSense(lexicon.db, sense.id);
  const versions = entry
    ? [entry.body, ...earlierVersions(lexicon.db, "entry", entry.id).map(({ body }) => body as LabSense)]
    : [];
  const { approvedAt } = given.PROVENANCE;
  const isSame = (version: LabSense): boolean =>
    hasSameOrigin(version, given) || (!!approvedAt && version.PROVENANCE?.approvedAt === approvedAt);
  return versions.some(isSame) || (!entry && areTwins(sense.json, given)) ? sense : undefined;
}

/** A file's sense with its id and its word as they are stored. */
function inCapitals(lexicon: Lexicon, given: LabSense): LabSense {
  const stored = lexicon.find(given.SENSE);
  const WORD = stored?.json.WORD === given.WORD ? given.WORD : headword(given.WORD);
  const file = { ...given, SENSE: lexicon.idFor(given.SENSE), WORD };
  if (/\d$/.test(file.SENSE) && !isNumbered(file) && !stored)
    throw new UserError(
      `The id ${file.SENSE} does not go with the word ${WORD} and the category ${file.CAT}. Change one, or leave SENSE out.`,
    );
  return file;
}

/** Whether another sense than the file's was retired under its number. */
function wasAnothers({ db }: Lexicon, file: LabSense): boolean {
  const last = earlierVersions(db, "sense", file.SENSE).findLast(({ by }) => !by.undone_by && by.action !== "undo");
  return last?.by.action === "retire" && !(agree(last.body, file, "DEF") && haveSameZones(last.body, file));
}

/** A new sense has the number that its file gives, unless that was a retired sense's, or is a clone's and has been used. */
function withFreeNumber(lexicon: Lexicon, file: LabSense, taken: string[], { force }: SetOptions): LabSense {
  const { SENSE: id, WORD, CAT } = file;
  const isUsed = lexicon.hasUsed(id) || !!entryOfSense(lexicon.db, id) || taken.includes(id);
  const isTaken = isLearned(file) ? isUsed : !force && wasAnothers(lexicon, file);
  return isNumbered(file) && !isTaken ? file : { ...file, SENSE: nextSenseId(lexicon, WORD, CAT.toUpperCase(), taken) };
}

function overSense({ db }: Lexicon, who: string, { id, json }: Sense, file: LabSense): LabSense {
  const entry = entryOfSense(db, id);
  const earlier = entry ? earlierVersions(db, "entry", entry.id) : earlierVersions(db, "sense", id);
  return laidOver(id, who, json, file, earlier) as LabSense;
}

function readSense(lexicon: Lexicon, who: string, given: LabSense, taken: string[], { force }: SetOptions) {
  const file = inCapitals(lexicon, given);
  const replaced = force ? lexicon.find(file.SENSE) : replacedBy(lexicon, file);
  const merged = replaced && !force ? overSense(lexicon, who, replaced, file) : file;
  if (!force) requireZones(merged, replaced);
  const body = replaced ? withId(lexicon, merged, replaced) : withFreeNumber(lexicon, merged, taken, { force });
  return { body, replaced, kept: keptIn(body.SENSE, file, merged) };
}

/** Creates senses from the lab's own form, or changes those with their ids, in one decision. */
export function setSenses(
  lexicon: Lexicon,
  who: string,
  given: LabSense[],
  options: SetOptions = {},
): { decision: number | null; ids: string[]; kept: Kept[] } {
  if (given.length === 0) throw new UserError("The file has no sense.");
  return lexicon.transaction(() => {
    const ids: string[] = [];
    const senses = given.map((sense) => {
      const read = readSense(lexicon, who, sense, ids, options);
      ids.push(read.body.SENSE);
      return read;
    });
    if (new Set(ids).size < ids.length)
      throw new UserError("Two senses would get the same id. Give each its own SENSE.");
    const action = senses.every(({ replaced }) => replaced) ? "edit" : "create";
    const changes = senses.flatMap(({ body, replaced }) =>
      isSameVersion(body, replaced?.json ?? null) ? [] : changesFor(lexicon, body, replaced),
    );
    return {
      decision: changes.length > 0 ? recordDecision(lexicon, { who, action }, changes) : null,
      ids,
      kept: senses.flatMap(({ kept }) => kept),
    };
  });
}

/** Creates a concept from the lab's own form, or changes the one with its name. */
export function setConceptFile(
  lexicon: Lexicon,
  who: string,
  file: Concept,
  { force }: SetOptions = {},
): { decision: number | null; kept: Kept[] } {
  return lexicon.transaction(() => {
    const name = conceptName(file.name);
    const now = force ? undefined : lexicon.ontology.find(name);
    const concept = now
      ? (laidOver(name, who, now, file, earlierVersions(lexicon.db, "concept", name)) as Concept)
      : file;
    return { decision: setConcept(lexicon, who, concept) ?? null, kept: keptIn(name, file, concept) };
  });
}

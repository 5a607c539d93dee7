// How some files stand to the workspace's lexicon: all of it, a part of it, or another lexicon.
import { basename } from "node:path";
import { nameFault } from "../../formats/folder.js";
import { readSenses } from "../../formats/leia-read.js";
import { isNamedAfter, usualPath } from "../../formats/leia-write.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import { headword, type LabSense } from "../../lexicon/lab-sense.js";
import { differingFields, keyOf, type Thing, thingOf, type Version } from "../../lexicon/merge/fields.js";
import { asKnown } from "../../lexicon/merge/identity.js";
import { NOWHERE } from "../../lexicon/merge/past.js";
import { parseSense } from "../../lexicon/sense.js";
import { countImported, importedFile, importedThings, versionsIn } from "../../lexicon/store/base.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { currentJson, currentVersion, importedVersion, isRevised } from "../../lexicon/store/revisions.js";
import { holdingOf, isSighted, pastOf, sightedThings } from "../../lexicon/store/sightings.js";
import { dialectOf, listedObstacle } from "../../lexicon/syntax/dialects.js";
import { conceptName } from "../../ontology/concept.js";
import type { Database } from "../../storage/database.js";

const SAMPLE = 300;
/** An edit changes about this many fields. Two lexicons that merely share an id differ in more. */
const FIELDS_EDITED = { sense: 2, concept: 1 };

function sampleOf<T>(items: T[]): T[] {
  const step = Math.ceil(items.length / SAMPLE);
  return items.filter((_, at) => at % step === 0);
}

const isMost = <T>(items: T[], test: (item: T) => unknown): boolean => 2 * items.filter(test).length > items.length;

/** Whether it has the top of an ontology, and the concepts that most of its senses mean. */
function standsAlone({ senses, concepts }: Knowledge): boolean {
  if (!concepts.some(({ isa }) => isa.length === 0)) return false;
  const names = new Set(concepts.map(({ name }) => conceptName(name)));
  return isMost(sampleOf(senses), (sense) => names.has(parseSense(sense).meaning.concept));
}

/** For a sample of the ids that both have, whether the two versions are as close as an edit leaves them. */
function kinship(db: Database, knowledge: Knowledge): boolean[] {
  const known = [...versionsIn(knowledge)].filter(([key]) => currentJson(db, thingOf(key)));
  return sampleOf(known).map(([key, written]) => {
    const thing = thingOf(key);
    const [mine, past] = [currentVersion(db, thing), pastOf(db, thing, NOWHERE)];
    const theirs = thing.kind === "sense" ? asKnown(written as LabSense, mine as LabSense, past) : written;
    return [mine, ...past.versions].some((own) => differingFields(own, theirs).length <= FIELDS_EDITED[thing.kind]);
  });
}

/** Whether it is a lexicon of its own, and no version of the workspace's. */
export const isAnotherLexicon = (db: Database, knowledge: Knowledge): boolean =>
  standsAlone(knowledge) && !isMost(kinship(db, knowledge), Boolean);

const ENOUGH_TO_TELL = 20;

/** Whether it is another lexicon, or a good part of one. */
export function isOfAnotherLexicon(db: Database, knowledge: Knowledge): boolean {
  const kin = kinship(db, knowledge);
  return (kin.length >= ENOUGH_TO_TELL || standsAlone(knowledge)) && !isMost(kin, Boolean);
}

/** Whether it has more than half of the imported senses, or of the imported concepts. */
function hasMost(db: Database, knowledge: Knowledge, kind: Thing["kind"]): boolean {
  const ids =
    kind === "sense"
      ? knowledge.senses.map(({ SENSE }) => SENSE)
      : knowledge.concepts.map(({ name }) => conceptName(name));
  if (ids.length === 0) return false;
  const half = countImported(db, kind) / 2;
  return ids.length > half && ids.filter((id) => currentJson(db, { kind, id })).length > half;
}

/** Whether a folder holds the whole lexicon, so that a file which it lacks has been removed. */
export const isWholeFolder = (db: Database, knowledge: Knowledge): boolean =>
  holdingOf(db, knowledge.folder ?? "") !== "unfinished" &&
  hasMost(db, knowledge, "concept") &&
  hasMost(db, knowledge, "sense");

/** No export of changes has most of the concepts unchanged. Files that do are a whole lexicon, however few their words. */
export function isWholeImport(db: Database, knowledge: Knowledge): boolean {
  if (isWholeFolder(db, knowledge)) return true;
  if (knowledge.senses.length === 0 || holdingOf(db, knowledge.folder ?? "") === "unfinished") return false;
  const concepts = knowledge.concepts.filter(
    (concept) => currentJson(db, { kind: "concept", id: conceptName(concept.name) }) === JSON.stringify(concept),
  );
  return hasMost(db, { ...knowledge, concepts }, "concept");
}

/** A copy that has been through Windows lacks these files, and nobody has removed them. */
export const windowsCannotHold = (path: string): boolean => !!nameFault(basename(path), "win32");

/** What a whole lexicon lacks of all that has been outside the workspace. */
function lackedByWhole(db: Database, { files }: Knowledge, has: (key: string) => boolean): Thing[] {
  return [...importedThings(db), ...sightedThings(db)].filter((thing) => {
    if (has(keyOf(thing))) return false;
    const path = usualPath(thing);
    return files.has(path) || !windowsCannotHold(path);
  });
}

/** A word file speaks for the senses that the imported file of its name had, and the one named after a word for its new senses too. */
function lackedByWordFiles(lexicon: Lexicon, { contents }: Knowledge, has: (key: string) => boolean): Thing[] {
  const { db } = lexicon;
  return [...(contents ?? [])].flatMap(([path, { word }]) => {
    if (!word) return [];
    const filed = importedFile(db, path);
    const ofWord = isNamedAfter(path, word) ? lexicon.everyIdOf(word) : [];
    const unfiled = ofWord.filter((id) => !filed || !importedVersion(db, { kind: "sense", id }));
    const ids = [...(filed ? readSenses(filed.bytes, path).map(({ SENSE }) => SENSE) : []), ...unfiled];
    return ids.filter((id) => !has(id)).map((id): Thing => ({ kind: "sense", id }));
  });
}

/** Tells the senses that files in the listed dialect lack only because that dialect cannot express them. */
function inexpressibleIn(db: Database, { senses }: Knowledge): (thing: Thing) => boolean {
  const keyedWords = new Set(senses.filter((sense) => dialectOf(sense) === "keyed").map(({ WORD }) => headword(WORD)));
  const hasListed = senses.some((sense) => dialectOf(sense) === "listed");
  return (thing) => {
    const own = hasListed && thing.kind === "sense" && (currentVersion(db, thing) as LabSense | null);
    return !!own && !keyedWords.has(headword(own.WORD)) && !!listedObstacle(own);
  };
}

/** The versions in some files that need a look, by their keys. Null stands for a thing that the files should have, and lack. */
export function versionsToCompare(lexicon: Lexicon, knowledge: Knowledge, isWhole: boolean): Map<string, Version> {
  const { db } = lexicon;
  const versions = versionsIn(knowledge);
  const has = (key: string): boolean => versions.has(key);
  const found = new Map<string, Version>();
  for (const [key, body] of versions) {
    const thing = thingOf(key);
    if (currentJson(db, thing) !== JSON.stringify(body) || isRevised(db, thing) || isSighted(db, thing))
      found.set(key, body);
  }
  const isInexpressible = inexpressibleIn(db, knowledge);
  for (const thing of isWhole ? lackedByWhole(db, knowledge, has) : lackedByWordFiles(lexicon, knowledge, has))
    if (!isInexpressible(thing)) found.set(keyOf(thing), null);
  return found;
}

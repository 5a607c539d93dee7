// The files of an export, given those that the folder has already.
import { decodeText, isSameJson } from "../../common/json.js";
import { isProperty, MAX_FILE_BYTES, parseLeia } from "../../formats/leia-read.js";
import { exportLeia, type LeiaExport, newFile, usualPath, wordPath } from "../../formats/leia-write.js";
import { isReversalPath, reversalFile, reversalsIn } from "../../formats/reversals.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { isSameVersion, keyOf } from "../../lexicon/merge/fields.js";
import { isLearnedVersion } from "../../lexicon/merge/identity.js";
import { fingerprint, NOWHERE, type Place } from "../../lexicon/merge/past.js";
import { importedFiles, isFormerFile, versionsIn } from "../../lexicon/store/base.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { importedVersion } from "../../lexicon/store/revisions.js";
import { pastOf } from "../../lexicon/store/sightings.js";
import type { Dialect } from "../../lexicon/syntax/dialects.js";
import type { Concept } from "../../ontology/concept.js";
import type { Database } from "../../storage/database.js";
import { placeOf } from "./compare.js";
import { isOfAnotherLexicon, isWholeFolder } from "./extent.js";
import { type Outgoing, outgoing, refuseExport, reversalsOf } from "./outgoing.js";
import { rewritesOf } from "./rewrites.js";

type Files = Map<string, Buffer>;

export interface LeiaOptions {
  /** Also the entries that nobody has approved yet. They keep their learned mark. */
  learned?: boolean;
  /** Only the files that differ from the import. */
  changed?: boolean;
  dialect?: Dialect;
}

export interface ExportFiles extends Pick<LeiaExport, "leftOut" | "loosened"> {
  /** Every file that the folder is to have, by its path. */
  files: Files;
  /** How many senses the whole export holds. */
  senses: number;
  place: Place;
  /** The changed things that those files hold, or have lost. */
  sent: Outgoing[];
  /** The ids of the things in which the folder has somebody's change that the workspace lacks. */
  kept: string[];
  /** Those in which it has gone back from a version that was shared, and gets that version again. */
  older: string[];
  /** The reversals that the workspace agrees with. They are no news to it if they come back. */
  reversals: Files;
}

/** The lexicon as it stands, with the merged versions in place of its own. */
function mergedKnowledge(
  lexicon: Lexicon,
  changes: Outgoing[],
  learned: boolean,
): { senses: LabSense[]; concepts: Concept[] } {
  const senses = lexicon.bodies({ withPending: learned });
  const versions = versionsIn({ senses, concepts: lexicon.ontology.all() });
  for (const change of changes) {
    if (change.body) versions.set(keyOf(change), change.body);
    else versions.delete(keyOf(change));
  }
  const ofKind = (isConcept: boolean) =>
    [...versions].filter(([key]) => key.startsWith("@") === isConcept).map(([, body]) => body);
  return { senses: ofKind(false) as LabSense[], concepts: ofKind(true) as Concept[] };
}

/** The folder's files, and the imported ones that it lacks. */
function filesToEdit(present: Files, imported: Files): Files {
  const names = new Set([...present.keys()].map((path) => path.toLowerCase()));
  const lacked = [...imported].filter(([path]) => !names.has(path.toLowerCase()));
  return new Map([...present, ...lacked].filter(([path]) => !isReversalPath(path)));
}

/** The starter lexicon and WordNet came without files, and a part must have one to show that a word has lost a sense. */
function filesForRetired(db: Database, changes: Outgoing[]): Files {
  const retired = changes.filter(({ kind, body }) => kind === "sense" && !body);
  const words = retired.flatMap((sense) => (importedVersion(db, sense) as LabSense | null)?.WORD ?? []);
  return new Map(words.map((word) => [wordPath(word), newFile({ word, senses: {} })]));
}

/** A file that says the same as the imported one again gets that one's bytes back. */
function inImportedLayout(
  path: string,
  bytes: Buffer,
  { present, imported }: { present: Files; imported: Files },
): Buffer {
  const [before, original] = [present.get(path), imported.get(path)];
  if (!before || !original || before === bytes) return bytes;
  const [now, then] = [bytes, original].map((text) => JSON.parse(decodeText(text, path)));
  return isSameJson(now, then) ? original : bytes;
}

function refuseLosses(
  { leftOut }: LeiaExport,
  files: Files,
  contents: Map<string, { keys: string[] }> = new Map(),
): void {
  const lost = new Set(leftOut.map(({ sense }) => sense));
  refuseExport(
    [...contents].flatMap(([path, { keys }]) =>
      keys.filter((key) => lost.has(key)).map((id) => `${path}: ${id} would be lost`),
    ),
    "The listed dialect cannot express these senses. Export it to a folder of its own.",
  );
  refuseExport(
    [...files]
      .filter(([, { length }]) => length > MAX_FILE_BYTES)
      .map(([path]) => `${path} would be larger than 16 MB`),
    "No import would read such a file. Shorten or retire its largest senses.",
  );
}

/** What an export has to go on. */
interface Setting {
  /** The folder's files, and those last imported. */
  present: Files;
  imported: Files;
  place: Place;
  /** Only the changed files are asked for, and the folder does not have the others. */
  isPart: boolean;
  changes: Outgoing[];
}

/** Tells the files that the folder is to have from all those that the lexicon fills. */
function chooser(
  db: Database,
  setting: Setting,
  { homes, emptied }: LeiaExport,
): (path: string, bytes: Buffer) => boolean {
  const { present, imported, place, isPart, changes } = setting;
  const filled = new Set(homes.values());
  const differing = changes.filter((change) => !isSameVersion(change.body, importedVersion(db, change)));
  const revised = new Set(differing.map((change) => homes.get(keyOf(change)) ?? usualPath(change)));
  const isLabSense = (id: string): boolean => {
    const { original } = pastOf(db, { kind: "sense", id }, NOWHERE);
    return !!original && !isLearnedVersion(original);
  };
  // An emptied file stays to show that the lab's senses, or in a part any imported ones, were retired.
  const isSpent = (path: string): boolean =>
    emptied.get(path)?.some(isLabSense) === false && !(isPart && imported.has(path));
  return (path, bytes) => {
    if (present.has(path)) return !isSpent(path);
    if (place.isWhole) return filled.has(path) || (isProperty(path) && isFormerFile(db, path, null));
    if (!isPart) return !isSpent(path);
    return imported.has(path) ? !imported.get(path)?.equals(bytes) : revised.has(path);
  };
}

/** The folder's files, less the property files of which a newer version has been imported. */
const withoutOlderProperties = (db: Database, { present, imported }: Setting): Files =>
  new Map(
    [...present].filter(([path, bytes]) => !(isProperty(path) && imported.has(path) && isFormerFile(db, path, bytes))),
  );

/** The changes of the workspace's that some files hold, or show by what they lack. */
function sentIn(files: Files, { homes }: LeiaExport, { changes, isPart }: Setting): Outgoing[] {
  return changes.filter((change) => {
    if (change.body) return !!change.mine && files.has(homes.get(keyOf(change)) ?? "");
    return !isPart || change.theirs !== undefined || files.has(usualPath(change));
  });
}

/** The workspace's own reversals and rewrites, and its colleagues' reversals that still hold. */
function reversalsFor(db: Database, sent: Outgoing[], { present, imported, place, isPart }: Setting): Files {
  const byKey = new Map(sent.map((change) => [keyOf(change), change]));
  const holding = reversalsIn(new Map([...imported, ...present])).filter(({ key, field, value }) => {
    const change = byKey.get(key);
    return change && [change.mine, change.body].every((version) => fingerprint(version, field) === value);
  });
  const own = sent.flatMap((change) => [...reversalsOf(db, change, !!place.folder && !isPart), ...rewritesOf(change)]);
  return new Map([...holding.map(({ path, bytes }) => [path, bytes] as const), ...own.map(reversalFile)]);
}

/** Works out an export into a folder that has the `present` files. Without a folder it is a download. */
export function exportFiles(
  lexicon: Lexicon,
  options: LeiaOptions,
  folder = "",
  present: Files = new Map(),
): ExportFiles {
  const { db } = lexicon;
  const { learned = false, changed, dialect } = options;
  const imported = importedFiles(db);
  const there = { ...parseLeia(present, (path, bytes) => !!imported.get(path)?.equals(bytes)), folder };
  if (isOfAnotherLexicon(db, there))
    refuseExport(
      [...(there.contents?.keys() ?? [])],
      "They hold another lexicon than the workspace's. Export to another folder, or import this one first.",
    );
  const place = placeOf(db, there, isWholeFolder(db, there));
  const changes = outgoing(lexicon, there, place, learned);
  const setting = { present, imported, place, changes, isPart: !!changed && !place.isWhole };

  const known = setting.isPart ? filesToEdit(imported, filesForRetired(db, changes)) : imported;
  const toEdit = filesToEdit(withoutOlderProperties(db, setting), known);
  const written = exportLeia({ ...mergedKnowledge(lexicon, changes, learned), files: toEdit }, dialect);
  const isWanted = chooser(db, setting, written);
  const files: Files = new Map();
  for (const [path, bytes] of written.files)
    if (isWanted(path, bytes)) files.set(path, dialect ? bytes : inImportedLayout(path, bytes, setting));
  refuseLosses(written, files, there.contents);

  const sent = sentIn(files, written, setting);
  const reversals = reversalsFor(db, sent, setting);
  return {
    ...{ leftOut: written.leftOut, loosened: written.loosened, place, sent, reversals },
    files: new Map([...files, ...reversals, ...[...present].filter(([path]) => isReversalPath(path))]),
    senses: [...written.homes.keys()].filter((key) => !key.startsWith("@")).length,
    older: changes.filter(({ isOlder, isHeldBack }) => isOlder && !isHeldBack).map(({ id }) => id),
    kept: changes.filter(({ mine, body }) => !isSameVersion(mine, body)).map(({ id }) => id),
  };
}

// An export merges with the folder that it goes to, and the workspace remembers what went out.
import { mkdirSync, realpathSync } from "node:fs";
import { type FileChange, type Unwritten, writeFolder } from "../../formats/folder.js";
import { filesIn } from "../../formats/leia-read.js";
import { usualPath } from "../../formats/leia-write.js";
import { isSameVersion } from "../../lexicon/merge/fields.js";
import { storeFile } from "../../lexicon/store/base.js";
import { countClashes } from "../../lexicon/store/clashes.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { addSighting, noteFolder } from "../../lexicon/store/sightings.js";
import type { Database } from "../../storage/database.js";
import { isDiskFailure } from "../../storage/failures.js";
import { type Entry, entriesWith } from "../entries.js";
import { type ExportFiles, exportFiles, type LeiaOptions } from "./export-files.js";
import type { Outgoing } from "./outgoing.js";

export type ExportOptions = Pick<LeiaOptions, "learned">;

export const exportedEntries = (db: Database, { learned }: ExportOptions): Entry[] =>
  entriesWith(db, learned ? ["approved", "pending"] : ["approved"]);

/** Comes before any file is written, so that the workspace knows its own versions even if the export is killed. */
function noteVersions(db: Database, { sent, reversals }: ExportFiles): void {
  for (const change of sent) {
    const { mine, past } = change;
    // A download has no folder to be seen in later, so it counts even where it goes back to an earlier version.
    const isKnown = past.place.folder ? past.hasSeen(mine) : isSameVersion(past.sightings.at(-1)?.body ?? null, mine);
    if (!isKnown) addSighting(db, change, { folder: "", body: mine, news: null });
  }
  for (const [path, bytes] of reversals) storeFile(db, path, bytes);
}

function noteHeld(db: Database, folder: string, sent: Outgoing[]): void {
  for (const change of sent)
    if (!change.past.isHeld(change.mine)) addSighting(db, change, { folder, body: change.mine, news: null });
}

/** The files of a download. A workspace on a full or read-only disk gives them too, but cannot remember them. */
export async function exportForDownload(lexicon: Lexicon, options: LeiaOptions): Promise<Map<string, Buffer>> {
  const { db } = lexicon;
  const exported = db.reading(() => exportFiles(lexicon, options));
  await db
    .whenFree(() => db.transaction(() => noteVersions(db, exported)))
    .catch((error) => {
      if (!isDiskFailure(error)) throw error;
    });
  return exported.files;
}

export interface FolderReport extends Pick<ExportFiles, "senses" | "leftOut" | "loosened" | "kept" | "older"> {
  /** How many files the export has in the folder, and how many of them it had to write. */
  files: number;
  written: number;
  removed: string[];
  unwritten: Unwritten[];
  /** How many clashes are open. The export has the engineer's side of each. */
  clashes: number;
}

function fileChanges(present: Map<string, Buffer>, files: Map<string, Buffer>): Map<string, FileChange> {
  const changes = new Map<string, FileChange>();
  // A reversal is written before the file that it explains, and a concept before the senses that mean it.
  for (const path of [...files.keys()].sort()) {
    const [before, after] = [present.get(path), files.get(path)];
    if (!before || !after?.equals(before)) changes.set(path, { before, after });
  }
  for (const [path, before] of present) if (!files.has(path)) changes.set(path, { before });
  return changes;
}

/** Writes the workspace's changes into a folder and keeps other people's. Where it cannot, it writes nothing. */
export function exportToFolder(lexicon: Lexicon, directory: string, options: LeiaOptions): FolderReport {
  const { db } = lexicon;
  mkdirSync(directory, { recursive: true });
  const present = filesIn(directory);
  const folder = realpathSync(directory);
  const exported = db.reading(() => exportFiles(lexicon.refresh(), options, folder, present));
  const { files, place, sent, senses, leftOut, loosened, kept, older } = exported;
  const willBeWhole = place.isWhole || !options.changed;
  db.transaction(() => {
    noteVersions(db, exported);
    if (willBeWhole && !place.isWhole) noteFolder(db, folder, "unfinished");
  });
  const changes = fileChanges(present, files);
  const unwritten = writeFolder(directory, changes);
  const missed = new Set(unwritten.map(({ path }) => path));
  db.transaction(() => {
    noteHeld(
      db,
      folder,
      sent.filter((change) => !missed.has(usualPath(change))),
    );
    noteFolder(db, folder, willBeWhole ? "whole" : "part");
  });
  const removed = [...changes].filter(([, { after }]) => !after).map(([path]) => path);
  return {
    ...{ files: files.size - unwritten.length, written: changes.size - removed.length - unwritten.length },
    ...{ removed, unwritten, senses, leftOut, loosened, kept, older, clashes: countClashes(db) },
  };
}

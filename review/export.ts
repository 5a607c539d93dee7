import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { groupBy, uniqueBy } from "../common/collections.js";
import { readJson } from "../common/json.js";
import { readIfThere, type Unwritten, writeFolder } from "../formats/folder.js";
import {
  conceptPath,
  type ExportedKnowledge,
  exportLeia,
  type LeiaExport,
  rewritten,
  wordPath,
} from "../formats/leia-write.js";
import { conceptFrom } from "../lexicon/derive.js";
import { isLearned, isObject } from "../lexicon/lab-sense.js";
import { importedFiles } from "../lexicon/store/base.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Dialect } from "../lexicon/syntax/dialects.js";
import type { Database } from "../storage/database.js";
import { type Entry, entriesWith } from "./entries.js";
import { proposedConcepts } from "./new-concepts.js";

export interface ExportOptions {
  /** Also the entries that nobody has approved yet. They keep their learned mark. */
  learned?: boolean;
}

export interface LeiaOptions extends ExportOptions {
  /** Only the files that differ from the import. */
  changed?: boolean;
  dialect?: Dialect;
}

export const exportedEntries = (db: Database, { learned }: ExportOptions): Entry[] =>
  entriesWith(db, learned ? ["approved", "pending"] : ["approved"]);

/** The lexicon and ontology as they stand, with the files that they were imported from. */
export function exportedKnowledge(lexicon: Lexicon, { learned }: ExportOptions): ExportedKnowledge {
  const proposed = exportedEntries(lexicon.db, { learned }).flatMap(({ body }) => body.PROVENANCE.newConcept ?? []);
  const pending = proposed.filter(({ name }) => !lexicon.ontology.find(name)).map(conceptFrom);
  return {
    files: importedFiles(lexicon.db),
    senses: lexicon.bodies().filter((sense) => learned || !(sense.LEARNED && isLearned(sense))),
    concepts: [...lexicon.ontology.all(), ...uniqueBy(pending, ({ name }) => name)],
  };
}

export const leiaExport = (lexicon: Lexicon, options: LeiaOptions): LeiaExport =>
  exportLeia(exportedKnowledge(lexicon, options), options.dialect);

/** A word's file without some entries, or null if it has nothing else. Undefined if it has none of them. */
function withoutEntries(bytes: Buffer, path: string, entries: Entry[]): Buffer | null | undefined {
  const file = readJson(bytes, path);
  if (!isObject(file) || !isObject(file.senses)) return undefined;
  const isEntry = ([id, sense]: [string, unknown]): boolean => {
    const { seed, learnedAt, pattern } = Object(Object(sense).PROVENANCE);
    const isOurs = ({ body: { SENSE, PROVENANCE: own } }: Entry): boolean =>
      SENSE === id && own.seed === seed && (own.learnedAt ?? own.pattern) === (learnedAt ?? pattern);
    return entries.some(isOurs);
  };
  const all = Object.entries(file.senses);
  const others = all.filter((pair) => !isEntry(pair));
  if (others.length === all.length) return undefined;
  return others.length > 0 ? rewritten(bytes, { ...file, senses: Object.fromEntries(others) }) : null;
}

/** What an earlier export left in a folder and this one must take back: entries that are pending or were rejected. */
function withdrawals(
  db: Database,
  directory: string,
  options: ExportOptions,
  written: Map<string, Buffer>,
): Map<string, Buffer | null> {
  const absent = entriesWith(db, options.learned ? ["rejected"] : ["rejected", "pending"]);
  const found = new Map<string, Buffer | null>();
  for (const [path, entries] of groupBy(absent, ({ body }) => wordPath(body.WORD))) {
    const bytes = written.has(path) ? undefined : readIfThere(join(directory, path));
    const rest = bytes && withoutEntries(bytes, join(directory, path), entries);
    if (rest !== undefined) found.set(path, rest);
  }
  return found;
}

/** The files that an earlier export wrote for concepts that were proposed then, and are not exported now. */
function withdrawnConcepts(db: Database, directory: string, exported: Map<string, Buffer>): string[] {
  return proposedConcepts(db).flatMap((proposed) => {
    const path = conceptPath(proposed.name);
    const bytes = exported.has(path) ? undefined : readIfThere(join(directory, path));
    return bytes && isDeepStrictEqual(readJson(bytes, join(directory, path)), conceptFrom(proposed)) ? [path] : [];
  });
}

export interface FolderReport extends Pick<LeiaExport, "senses" | "leftOut" | "loosened"> {
  files: number;
  removed: string[];
  unwritten: Unwritten[];
}

/** Writes the lab's files into a folder. It removes only files that hold nothing but what the export leaves out. */
export function exportToFolder(lexicon: Lexicon, directory: string, options: LeiaOptions): FolderReport {
  const { files, changed, dropped, senses, leftOut, loosened } = leiaExport(lexicon, options);
  const wanted = new Map(options.changed ? changed : files);
  const removed = new Set(
    [...dropped].flatMap(([path, bytes]) => (readIfThere(join(directory, path))?.equals(bytes) ? [path] : [])),
  );
  for (const [path, rest] of withdrawals(lexicon.db, directory, options, wanted)) {
    if (rest) wanted.set(path, rest);
    else removed.add(path);
  }
  for (const path of withdrawnConcepts(lexicon.db, directory, files)) removed.add(path);
  const unwritten = writeFolder(directory, wanted);
  for (const path of removed) rmSync(join(directory, path));
  return { files: wanted.size - unwritten.length, removed: [...removed], unwritten, senses, leftOut, loosened };
}

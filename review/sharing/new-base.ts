// The files and versions that count as the imported ones once an import is merged.
import { isProperty } from "../../formats/leia-read.js";
import { conceptPath, isNamedAfter } from "../../formats/leia-write.js";
import { isReversalPath } from "../../formats/reversals.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import { isSameVersion, keyOf, type Thing, thingOf, type Version } from "../../lexicon/merge/fields.js";
import { importedFile, importedPaths, isFormerFile } from "../../lexicon/store/base.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { importedVersion } from "../../lexicon/store/revisions.js";
import type { Database } from "../../storage/database.js";
import { windowsCannotHold } from "./extent.js";
import type { Step } from "./step.js";

/** A second file for a word or a concept, such as take-additions.word. What it holds joins the first file. */
function isSupplement(lexicon: Lexicon, path: string, { word, keys }: { word?: string; keys: string[] }): boolean {
  const { db } = lexicon;
  const isImported = (key: string): boolean => !!importedVersion(db, thingOf(key));
  if (importedFile(db, path)) return false;
  if (word) return !isNamedAfter(path, word) && lexicon.everyIdOf(word).some(isImported);
  return keys.some((key) => isImported(key) && conceptPath(thingOf(key).id).toLowerCase() !== path.toLowerCase());
}

/** The files to store in place of the imported ones, with null for those that go. */
function changedFiles(db: Database, files: Map<string, Buffer>, isWhole: boolean): Map<string, Buffer | null> {
  const changed = new Map<string, Buffer | null>();
  const present = new Set<string>();
  for (const [path, bytes] of files) {
    const stored = importedFile(db, path);
    const home = stored && (stored.path === path || !files.has(stored.path)) ? stored : undefined;
    present.add(home?.path ?? path);
    if (!home?.bytes.equals(bytes)) changed.set(home?.path ?? path, bytes);
  }
  const hasProperties = [...files.keys()].some(isProperty);
  const stays = (path: string): boolean =>
    present.has(path) || isReversalPath(path) || windowsCannotHold(path) || (isProperty(path) && !hasProperties);
  for (const path of isWhole ? importedPaths(db) : []) if (!stays(path)) changed.set(path, null);
  return changed;
}

export function newBase(
  lexicon: Lexicon,
  { files, contents = new Map() }: Knowledge,
  steps: Step[],
  { isWhole, takesOlder }: { isWhole: boolean; takesOlder: boolean },
): { files: Map<string, Buffer | null>; versions: (Thing & { body: Version })[] } {
  const { db } = lexicon;
  const supplements = new Map([...contents].filter(([path, held]) => !isWhole && isSupplement(lexicon, path, held)));
  const unfiled = new Set([...supplements.values()].flatMap(({ keys }) => keys));
  const changed = changedFiles(db, new Map([...files].filter(([path]) => !supplements.has(path))), isWhole);
  // Properties cannot be edited here, so each file is taken whole, unless it is old news.
  const isOlder = (path: string, bytes: Buffer | null): boolean => isProperty(path) && isFormerFile(db, path, bytes);
  const versions = steps.flatMap(({ kind, id, theirs: body }) => (body === undefined ? [] : { kind, id, body }));
  return {
    files: new Map([...changed].filter(([path, bytes]) => takesOlder || !isOlder(path, bytes))),
    versions: versions.filter((one) => !unfiled.has(keyOf(one)) && !isSameVersion(one.body, importedVersion(db, one))),
  };
}

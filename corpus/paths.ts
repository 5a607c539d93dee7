import { readdirSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { messageOf, UserError } from "../common/errors.js";

export interface CorpusFile {
  path: string;
  /** What hits call the file. An upload's differs from its path. */
  name: string;
}

const HIDDEN = /^(\.|__MACOSX$|Thumbs\.db$|desktop\.ini$)/;

export const corpusNameOf = (path: string): string => basename(resolve(path)).replace(/(?<=.)(\.\w+)?(\.gz)?$/i, "");

/** The files below a folder that are not hidden. What cannot be read is reported, and keeps no other file out. */
function* pathsBelow(folder: string, seen: Set<string>, problems: string[]): Generator<string> {
  for (const name of readdirSync(folder).sort()) {
    const path = join(folder, name);
    try {
      if (HIDDEN.test(name)) continue;
      const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
      if (!stats) problems.push(`${path} is a link that leads nowhere, and was passed over.`);
      else if (stats.isFile()) yield path;
      // A link may lead back to a folder above it.
      else if (stats.isDirectory() && seen.size < seen.add(`${stats.dev} ${stats.ino}`).size)
        yield* pathsBelow(path, seen, problems);
    } catch (error) {
      problems.push(`${path} was passed over: ${messageOf(error)}.`);
    }
  }
}

/** The file itself, or all the files below a folder, with a note on each thing in it that is no file. */
export function filesAt(path: string): { files: CorpusFile[]; skipped: string[] } {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (!stats) throw new UserError(`There is no file or folder ${path}. Check the path.`);
  if (!stats.isDirectory()) return { files: [{ path, name: basename(path) }], skipped: [] };
  const skipped: string[] = [];
  const paths = [...pathsBelow(path, new Set([`${stats.dev} ${stats.ino}`]), skipped)];
  if (paths.length === 0) throw new UserError([...skipped, `The folder ${path} has no files.`].join("\n"));
  return { files: paths.map((file) => ({ path: file, name: relative(join(path, ".."), file) })), skipped };
}

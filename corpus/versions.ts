// Tells which files of the index are earlier versions of a file that is being added.
import { realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import { UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import { filesFrom, firstSentences, hasOwnPath, namesakesOf, type StoredFile } from "./files.js";
import type { CorpusFile } from "./paths.js";
import { optionsAfterEdit, type ReadOptions, readFile } from "./reading.js";

export const SAME_NAME_CHOICES = ["replace", "keep"] as const;

export interface AddOptions extends ReadOptions {
  corpus: string;
  /** Whether the user named no corpus, so that an earlier version may be in any. */
  isDefaultCorpus?: boolean;
  /** Whether the file is a temporary one, of which the corpus keeps a copy. */
  isUpload?: boolean;
  /** What an upload does to a file of its name. Without this, their text decides. */
  sameName?: (typeof SAME_NAME_CHOICES)[number];
  /** Whether other files are sent with it, for which the options may be meant. */
  isAmongOthers?: boolean;
  /** The hashes of the files before it in the same upload, none of which it may replace. */
  sentWith?: string[];
}

const COMPARED_FILES = 20;
const COMPARED_SENTENCES = 1000;
/** An edit leaves at least this share of a file's sentences as they were. */
const LEAST_KEPT = 0.5;

const ignore = (): void => {};

/** What was added from this file's path, in one corpus. It may include the file as it is now. */
export function versionsAtPath(db: Database, file: CorpusFile, options: AddOptions): StoredFile[] {
  if (options.isUpload) return [];
  const versions = filesFrom(db, [realpathSync(file.path), resolve(file.path)]);
  const within = (corpus?: string): StoredFile[] => versions.filter((version) => version.corpus === corpus);
  const inCorpus = within(options.corpus);
  return inCorpus.length || !options.isDefaultCorpus ? inCorpus : within(versions[0]?.corpus);
}

/** The files that only their name ties to this one. Two paths are two files, and so are two files that are sent at once. */
function candidatesFor(db: Database, file: CorpusFile, options: AddOptions): StoredFile[] {
  if (options.sameName === "keep") return [];
  return namesakesOf(db, basename(file.name), options.corpus, COMPARED_FILES)
    .filter(({ corpus }) => options.isDefaultCorpus || corpus === options.corpus)
    .filter((stored) => options.isUpload || !hasOwnPath(stored))
    .filter(({ hash }) => !options.sentWith?.includes(hash));
}

/** The share of a stored file's first sentences that the file has too, when it is read as a new version of that one. */
async function shareKept(db: Database, stored: StoredFile, file: CorpusFile, options: AddOptions): Promise<number> {
  const missing = new Set(firstSentences(db, stored, COMPARED_SENTENCES));
  const all = missing.size;
  const reading = optionsAfterEdit(stored, options, options.isAmongOthers);
  // A file that cannot be read to its end is judged by its start. Reading it for the index reports the fault.
  await readFile(file, reading, ignore, ({ text }) => missing.delete(text)).catch(ignore);
  return 1 - missing.size / all;
}

/** The file of the same name that this one is an edit of, or that the user said it replaces. */
async function versionByName(db: Database, file: CorpusFile, options: AddOptions): Promise<StoredFile | undefined> {
  const candidates = candidatesFor(db, file, options);
  const shares: number[] = [];
  for (const stored of candidates) shares.push(await shareKept(db, stored, file, options));
  const most = Math.max(...shares);
  if (most >= LEAST_KEPT) return candidates[shares.indexOf(most)];
  if (options.sameName !== "replace") return undefined;
  const inCorpus = candidates.filter(({ corpus }) => corpus === options.corpus);
  const [only, ...others] = inCorpus.length ? inCorpus : candidates;
  if (others.length)
    throw new UserError("several files have this name. Remove the one that it replaces, and keep both");
  return only;
}

/** The latest comes first. */
export async function earlierVersions(db: Database, file: CorpusFile, options: AddOptions): Promise<StoredFile[]> {
  const atPath = versionsAtPath(db, file, options);
  if (atPath.length) return atPath;
  const named = await versionByName(db, file, options);
  return named ? [named] : [];
}

/** An upload with the name of a file in its corpus, but other text, may be a rewrite or another file. The user says which. */
export function requireChoice(db: Database, file: CorpusFile, hash: string, options: AddOptions): void {
  if (!options.isUpload) return;
  const other = candidatesFor(db, file, options).find((it) => it.corpus === options.corpus && it.hash !== hash);
  if (other)
    throw new UserError(
      `"${other.corpus}" has a file ${other.name} with other text. Upload this one to that corpus again, and choose under “Same name” whether to replace that file or keep both`,
    );
}

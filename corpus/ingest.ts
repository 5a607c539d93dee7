// Adds a file to the index, or reads one again. docs/corpus.md lists what always holds for a corpus's files.
import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { messageOf, UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import { dropEmptyCorpora } from "./corpora.js";
import {
  deleteFile,
  discardUpload,
  fileWithHash,
  firstSentences,
  keepUpload,
  locate,
  moveFile,
  namesakesOf,
  requireFile,
  type StoredFile,
  storeFile,
  uploadPath,
  writing,
} from "./files.js";
import { contentHash, type Progress } from "./lines.js";
import type { CorpusFile } from "./paths.js";
import { adviceIn, FileError } from "./readers/reader.js";
import { optionsAfterEdit, optionsAgain, otherOptions, type ReadOptions, readFile } from "./reading.js";
import { type AddOptions, earlierVersions, requireChoice, versionsAtPath } from "./versions.js";

export interface Added {
  file: string;
  hash: string;
  corpus: string;
  format: string;
  column?: string;
  encoding?: string;
  sentences: number;
  words: number;
  firstSentences: string[];
  /** The file that already had this content, in which case nothing was added. */
  sameAs?: string;
  /** Whether that file's original is gone or changed, so that this one has taken its place. */
  moved?: boolean;
  /** The given options that were not applied to that file. */
  unusedOptions?: (keyof ReadOptions)[];
  readAgain?: boolean;
  /** The earlier versions that were taken out. */
  replaced?: { file: string; corpus: string; sentences: number }[];
  /** The corpus in which another file of the same name stays. */
  namesakeIn?: string;
}

/** A file on its way into the index. */
interface Incoming {
  file: CorpusFile;
  hash: string;
  options: AddOptions;
  progress: Progress;
}

interface Outcome {
  added: Added;
  /** The earlier versions, which are still to be taken out. */
  outdated: StoredFile[];
}

const SHOWN_SENTENCES = 3;

export function reportOn(db: Database, file: StoredFile): Added {
  const { name, hash, corpus, format, column, encoding, sentences, words } = file;
  const reading = { format, column: column ?? undefined, encoding: encoding ?? undefined };
  const shown = firstSentences(db, file, SHOWN_SENTENCES);
  return { file: name, hash, corpus, ...reading, sentences, words, firstSentences: shown };
}

async function naming<Result>(name: string, outcome: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const where = error instanceof FileError && error.line ? `${name}, line ${error.line}` : name;
    throw new FileError(`${where}: ${messageOf(error).replace(/\.$/, "")}. ${outcome}`, undefined, adviceIn(error));
  }
}

const placeOf = ({ file, hash, options }: Incoming): string =>
  options.isUpload ? uploadPath(hash) : realpathSync(file.path);

/** The file from which a stored one was read, if that is still there and unchanged. */
async function originalOf(db: Database, { name, path, hash }: StoredFile): Promise<CorpusFile | undefined> {
  if (!path) return undefined;
  const original = { name, path: locate(db, path) };
  const present = await contentHash(original).catch(() => undefined);
  return present === hash ? original : undefined;
}

async function readAgain(
  db: Database,
  stored: StoredFile,
  file: CorpusFile,
  given: ReadOptions,
  progress: Progress,
): Promise<Added> {
  deleteFile(db, stored);
  const again = await storeFile(db, stored, async (emit) => {
    const reading = await readFile(file, optionsAgain(stored, given), progress, emit);
    // A format that is merely kept does not become the user's choice.
    const isKept = (given.format ?? stored.format) === stored.format;
    return isKept ? { ...reading, givenFormat: stored.givenFormat } : reading;
  });
  return { ...reportOn(db, again), readAgain: true };
}

/** A stored file whose original is gone or changed takes the name and place of the file that has its content now. */
async function followContent(db: Database, twin: StoredFile, incoming: Incoming): Promise<StoredFile> {
  const { file, hash, options } = incoming;
  const path = placeOf(incoming);
  if ((path === twin.path && !options.isUpload) || (await originalOf(db, twin))) return twin;
  if (options.isUpload) keepUpload(db, file.path, hash);
  return moveFile(db, twin, file.name, path);
}

/**
 * Content that the index has is read again only if it is sent alone, with another format or column. Its encoding stays,
 * since most encodings accept any bytes, and would garble it without an error.
 */
async function addKnown(db: Database, twin: StoredFile, incoming: Incoming): Promise<Outcome> {
  const { file, hash, options, progress } = incoming;
  const outdated = versionsAtPath(db, file, options).filter((version) => version.hash !== hash);
  const others = otherOptions(twin, options);
  const stored = await followContent(db, twin, incoming);
  if (!options.isAmongOthers && others.some((name) => name !== "encoding")) {
    const given = { format: options.format || undefined, column: options.column || undefined };
    const encoding = twin.encoding ?? options.encoding;
    return { added: await readAgain(db, stored, file, { ...given, encoding }, progress), outdated };
  }
  const unchanged = { ...reportOn(db, stored), file: file.name, sentences: 0, words: 0, sameAs: twin.name };
  const notes = { moved: stored.path !== twin.path || undefined, unusedOptions: others.length ? others : undefined };
  return { added: { ...unchanged, ...notes }, outdated };
}

/** New content takes the name and the corpus of its earlier version, if it has one. */
async function addNew(db: Database, incoming: Incoming): Promise<Outcome> {
  const { file, hash, options, progress } = incoming;
  const outdated = await earlierVersions(db, file, options);
  const [earlier] = outdated;
  const { name, corpus } = earlier ?? { name: file.name, corpus: options.corpus };
  const reading = earlier ? optionsAfterEdit(earlier, options, options.isAmongOthers) : options;
  const [namesake] = earlier ? [] : namesakesOf(db, basename(name), corpus, 1);
  const record = { name, corpus, hash, path: placeOf(incoming) };
  const stored = await storeFile(db, record, (emit) => readFile(file, reading, progress, emit)).catch((error) => {
    if (earlier) error.message = `${messageOf(error).replace(/\.$/, "")}. Its earlier version stays`;
    throw error;
  });
  // This comes after the reading, so that a fault of the file is reported first.
  if (!earlier) requireChoice(db, file, hash, options);
  if (options.isUpload) keepUpload(db, file.path, hash);
  const namesakeIn = namesake?.name === name ? namesake.corpus : undefined;
  return { added: { ...reportOn(db, stored), namesakeIn }, outdated };
}

/** Adds a file and takes out its earlier versions: all of this or nothing. */
export async function addFile(
  db: Database,
  file: CorpusFile,
  options: AddOptions,
  progress: Progress = () => {},
): Promise<Added> {
  const { added, outdated } = await naming(file.name, "Nothing from this file was added.", async () => {
    const incoming = { file, hash: await contentHash(file), options, progress };
    return writing(db, async () => {
      const twin = fileWithHash(db, incoming.hash);
      const outcome = twin ? await addKnown(db, twin, incoming) : await addNew(db, incoming);
      for (const version of outcome.outdated) deleteFile(db, version);
      if (outcome.outdated.length) dropEmptyCorpora(db);
      return outcome;
    });
  });
  for (const version of outdated) discardUpload(db, version);
  const replaced = outdated.map(({ name, corpus, sentences }) => ({ file: name, corpus, sentences }));
  return replaced.length ? { ...added, replaced } : added;
}

/** Reads a file of the index again. If that fails, its sentences stay as they were. */
export function rereadFile(
  db: Database,
  hash: string,
  options: ReadOptions,
  progress: Progress = () => {},
): Promise<Added> {
  return naming(requireFile(db, hash).name, "The file stays as it was.", () =>
    writing(db, async () => {
      const stored = requireFile(db, hash);
      const original = await originalOf(db, stored);
      if (!original) throw new UserError("the original has moved or changed, or was not recorded. Add it again");
      return readAgain(db, stored, original, options, progress);
    }),
  );
}

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import {
  deleteFile,
  fileWithHash,
  firstSentences,
  keepUpload,
  locate,
  type NewFile,
  type Reading,
  requireFile,
  type StoredFile,
  storeFile,
  uploadPath,
  writing,
} from "./files.js";
import { contentHash, type Progress, withSource } from "./lines.js";
import type { CorpusFile } from "./paths.js";
import { formatOf, READERS } from "./readers/formats.js";
import { describeFormat, type Format } from "./readers/names.js";
import { LineError } from "./readers/reader.js";
import type { Emit } from "./types.js";

export interface ReadOptions {
  format?: Format;
  encoding?: string;
  /** The table's column or the JSON field that has the text. */
  column?: string;
}

export interface AddOptions extends ReadOptions {
  corpus: string;
  /** Whether the file is a temporary one, of which the corpus keeps a copy. */
  isUpload?: boolean;
}

export interface Added {
  file: string;
  corpus: string;
  format: string;
  column?: string;
  sentences: number;
  words: number;
  firstSentences: string[];
  /** The file that already had this content, in which case nothing was added. */
  sameAs?: string;
}

const SHOWN_SENTENCES = 3;
/** Real text has a word in nearly every sentence. */
const LEAST_WORDED = 0.3;

export function reportOn(db: Database, file: StoredFile): Added {
  const { name, corpus, format, column, sentences, words } = file;
  const shown = firstSentences(db, file, SHOWN_SENTENCES);
  return { file: name, corpus, format, column: column ?? undefined, sentences, words, firstSentences: shown };
}

function readFile(file: CorpusFile, options: ReadOptions, progress: Progress, emit: Emit): Promise<Reading> {
  return withSource(file, options, progress, async (source) => {
    const format = options.format ?? formatOf(source);
    let [sentences, worded] = [0, 0];
    const column = await READERS[format](source, (sentence) => {
      sentences++;
      if (/\p{L}/u.test(sentence.text)) worded++;
      emit(sentence);
    });
    const readAs = `read as ${describeFormat(format)}${column ? `, column "${column}"` : ""}`;
    if (sentences === 0) throw new UserError(`the file ends without a sentence, ${readAs}`);
    if (worded < LEAST_WORDED * sentences) throw new UserError(`${readAs}, it has numbers or signs in place of words`);
    return { format, column: column ?? (format === "jsonl" ? options.column : undefined) ?? null };
  });
}

/** Whether the user asks for another reading than the stored one. */
const asksOtherwise = (stored: StoredFile, options: ReadOptions): boolean =>
  (["format", "column", "encoding"] as const).some((name) => {
    const used = stored[name] ?? (name === "encoding" ? options.encoding : "");
    return !!options[name] && options[name].toLowerCase() !== used?.toLowerCase();
  });

async function naming<Result>(name: string, outcome: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const where = error instanceof LineError ? `${name}, line ${error.line}` : name;
    throw new UserError(`${where}: ${messageOf(error).replace(/\.$/, "")}. ${outcome}`);
  }
}

/** A file that replaces another with its content stays in that one's corpus, and stays a kept upload. */
function recordOf(file: CorpusFile, hash: string, options: AddOptions, twin?: StoredFile): NewFile {
  const isKept = options.isUpload || twin?.path === uploadPath(hash);
  return {
    name: file.name,
    corpus: twin?.corpus ?? options.corpus,
    hash,
    path: isKept ? uploadPath(hash) : resolve(file.path),
    encoding: options.encoding ?? "utf-8",
  };
}

/** Adds a file whole or not at all. Content that is already there is read again only if another reading is asked for. */
export function addFile(
  db: Database,
  file: CorpusFile,
  options: AddOptions,
  progress: Progress = () => {},
): Promise<Added> {
  return naming(file.name, "Nothing from this file was added.", async () => {
    const hash = await contentHash(file);
    return writing(db, async () => {
      const twin = fileWithHash(db, hash);
      if (twin && !asksOtherwise(twin, options))
        return { ...reportOn(db, twin), file: file.name, sentences: 0, words: 0, sameAs: twin.name };
      if (twin) deleteFile(db, twin);
      const record = recordOf(file, hash, options, twin);
      const stored = await storeFile(db, record, (emit) => readFile(file, options, progress, emit));
      if (options.isUpload) keepUpload(db, file.path, hash);
      return reportOn(db, stored);
    });
  });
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
      const file = { name: stored.name, path: stored.path ? locate(db, stored.path) : "" };
      if (!existsSync(file.path) || (await contentHash(file)) !== hash)
        throw new UserError("the original has moved or changed, or was not recorded. Add it again, naming its format");
      deleteFile(db, stored);
      const encoding = options.encoding ?? stored.encoding ?? "utf-8";
      const again = await storeFile(db, { ...stored, encoding }, (emit) =>
        readFile(file, { ...options, encoding }, progress, emit),
      );
      return reportOn(db, again);
    }),
  );
}

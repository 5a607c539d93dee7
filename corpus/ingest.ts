import { readdirSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { messageOf, UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import { type CorpusFile, contentHash, lineBatches } from "./lines.js";
import { bandOf, countWords } from "./quality.js";
import { type Format, formatOf, READERS } from "./readers/formats.js";
import { BAND } from "./schema.js";
import type { Emit, LineReader } from "./types.js";

export interface AddOptions {
  corpus: string;
  format?: Format;
  encoding?: string;
}

export interface Added {
  file: string;
  corpus: string;
  format: string;
  sentences: number;
  words: number;
  /** The file that already had this content, in which case nothing was added. */
  sameAs?: string;
}

const BATCH = 40_000;
const OPENING_LINES = 300;

export const corpusNameOf = (path: string): string => basename(resolve(path)).replace(/(?<=.)(\.\w+)?(\.gz)?$/i, "");

/** The file itself, or all the files below a folder that are not hidden. */
export function filesAt(path: string): CorpusFile[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`There is no file or folder ${path}. Check the path.`);
  if (!stats.isDirectory()) return [{ path, name: basename(path) }];
  const files = readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => !/(^|[\\/])(\.|__MACOSX|Thumbs\.db)/.test(name) && statSync(join(path, name)).isFile())
    .sort()
    .map((name) => ({ path: join(path, name), name: relative(join(path, ".."), join(path, name)) }));
  if (files.length === 0) throw new UserError(`The folder ${path} has no files.`);
  return files;
}

/** Stores whatever `produce` emits as one file, in one transaction: a failure or a kill leaves no trace of it. */
export async function addSentences(
  db: Database,
  { name, hash, corpus }: { name: string; hash: string; corpus: string },
  produce: (emit: Emit) => Promise<string>,
): Promise<Added> {
  try {
    db.run("BEGIN IMMEDIATE");
  } catch {
    throw new UserError("Another file is being added to the corpus. Try again when it is done.");
  }
  try {
    const twin = db.get<{ name: string; corpus: string; format: string }>("SELECT * FROM files WHERE hash = ?", hash);
    if (twin)
      return { file: name, corpus: twin.corpus, format: twin.format, sentences: 0, words: 0, sameAs: twin.name };
    const file = db.count("SELECT coalesce(max(id), 0) + 1 FROM files");
    const first = db.count("SELECT coalesce(max(id), 0) + 1 FROM sentences");
    const added: Added = { file: name, corpus, format: "", sentences: 0, words: 0 };
    let batch: [number, string][] = [];
    // FTS5 writes a segment whenever row ids fall, so each batch goes in rising.
    const flush = (): void => {
      for (const row of batch.sort((a, b) => a[0] - b[0]))
        db.run("INSERT INTO fulltext (rowid, text) VALUES (?, ?)", ...row);
      batch = [];
    };
    added.format = await produce(({ text, line, reference, tags }) => {
      const words = countWords(text);
      const [id, band] = [first + added.sentences++, bandOf(text, words)];
      added.words += words;
      db.run("INSERT INTO sentences VALUES (?, ?, ?, ?, ?, ?, ?)", id, file, line, band, reference, text, tags);
      if (batch.push([band * BAND + id, text]) >= BATCH) flush();
    });
    if (added.sentences === 0) throw new UserError(`the file ends without a sentence, read as ${added.format}`);
    flush();
    db.run("INSERT OR IGNORE INTO corpora (name) VALUES (?)", corpus);
    db.run(
      "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      file,
      corpus,
      name,
      hash,
      added.format,
      first,
      added.sentences,
      added.words,
    );
    db.run("COMMIT");
    return added;
  } finally {
    if (db.connection.inTransaction) db.run("ROLLBACK");
  }
}

export async function addFile(
  db: Database,
  file: CorpusFile,
  options: AddOptions,
  progress: (bytes: number) => void = () => {},
): Promise<Added> {
  let number = 0;
  let opening: string[] = [];
  const produce = async (emit: Emit): Promise<string> => {
    let format = options.format;
    let reader: LineReader | undefined;
    const drain = (): LineReader => {
      format ??= formatOf(file.name, opening.slice(0, OPENING_LINES));
      reader ??= READERS[format](emit);
      for (const line of opening.splice(0)) {
        reader.line(line, number + 1);
        number++;
      }
      return reader;
    };
    for await (const lines of lineBatches(file, options.encoding ?? "utf-8", progress)) {
      opening = opening.concat(lines);
      if (reader || opening.length >= OPENING_LINES) drain();
    }
    drain().end();
    return format ?? "";
  };
  let reading = false;
  try {
    const hash = await contentHash(file);
    return await addSentences(db, { name: file.name, hash, corpus: options.corpus }, (emit) => {
      reading = true;
      return produce(emit);
    });
  } catch (error) {
    const where = reading ? `${file.name}, line ${number + opening.length + 1}` : file.name;
    throw new UserError(`${where}: ${messageOf(error).replace(/\.$/, "")}. Nothing from this file was added.`);
  }
}

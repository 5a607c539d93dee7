import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { UserError } from "../common/errors.js";
import type { CorpusFile } from "./paths.js";
import { type Advice, FileError, type Source } from "./readers/reader.js";

const CHUNK_BYTES = 256 * 1024;
export const MAX_LINE = 32 * 2 ** 20;
/** Real text shrinks about three times in gzip, and tagged text about ten. */
const MAX_EXPANSION = 500;
const OPENING = { lines: 300, characters: 2 ** 20, lineLength: 20_000 };

export const DEFAULT_ENCODING = "utf-8";

export type Progress = (bytes: number) => void;

/** The standard name of an encoding: "utf-8" for "UTF8". */
export const encodingNamed = (label?: string | null): string => new TextDecoder(label ?? DEFAULT_ENCODING).encoding;

export const PDF_REFUSAL = "this is a PDF document. Convert it with pdftotext FILE, and add the text that this writes";

const KINDS: [extensions: RegExp, remedy: string][] = [
  [/^(docx|odt|epub|rtf|pptx|odp|cfb)$/, "document. Save it as plain text"],
  [/^(xlsx|xlsm|ods|parquet|sqlite)$/, "table. Save it as CSV"],
  [/^(zip|tar|tar\.gz|7z|rar|bz2|xz|zst)$/, "archive. Unpack it and add the files in it"],
];

function notText({ ext, mime }: { ext: string; mime: string }): UserError {
  if (ext === "pdf") return new UserError(PDF_REFUSAL);
  const remedy = KINDS.find(([extensions]) => extensions.test(ext))?.[1] ?? `file (${mime}), not text`;
  const name = { docx: "Word (.docx)", xlsx: "spreadsheet (.xlsx)", cfb: "Microsoft Office" }[ext] ?? ext.toUpperCase();
  return new UserError(`this is a ${name} ${remedy}${mime.startsWith("image/") ? ", but an image" : ""}`);
}

async function isGzipped({ path, name }: CorpusFile): Promise<boolean> {
  const { fileTypeFromFile } = await import("file-type");
  const kind = await fileTypeFromFile(path);
  if (kind?.ext === "gz") return true;
  if (kind && (kind.ext === "pdf" || KINDS.some(([extensions]) => extensions.test(kind.ext)))) throw notText(kind);
  if (/\.gz$/i.test(name))
    throw new UserError(
      `it is named .gz, but is ${kind?.mime ?? "plain text or data"}, not gzip. Take .gz off its name`,
    );
  return false;
}

async function* chunksOf(file: CorpusFile, progress?: Progress): AsyncGenerator<Buffer> {
  const gzipped = await isGzipped(file);
  const stored = createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
  const stream: Readable = gzipped ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : stored;
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > MAX_LINE && bytes > MAX_EXPANSION * stored.bytesRead)
      throw new UserError(`it unpacks to more than ${MAX_EXPANSION} times its size, which no corpus does`);
    progress?.(stored.bytesRead);
    yield chunk;
  }
}

/** The same for a file and for its gzip. */
export async function contentHash(file: CorpusFile): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest("hex");
}

/** Another encoding is proposed only where it would garble nothing that can be read now. */
function notInEncoding(text: string, encoding: string, line: number): FileError {
  const refusal = (remedy: string, advice?: Advice): FileError =>
    new FileError(`this is not ${encoding} text${remedy}`, line, advice);
  if (text.includes("\0"))
    return refusal(
      ", for it has zero bytes. Save it as UTF-8, or give its encoding if you know it to be utf-16le or utf-16be",
    );
  if (encoding.startsWith("utf-16") || (encoding === DEFAULT_ENCODING && /[^\p{ASCII}\uFFFD]/u.test(text)))
    return refusal(", though other parts of the file are. Mend the line, or save the file as UTF-8");
  return refusal(". Save it as UTF-8, or give the encoding that it was saved in, such as --encoding windows-1252", {
    encoding: "windows-1252",
  });
}

/** Says what a file is, or where it stops being text. Some text starts as an image does ("BMW"), but has no zero bytes. */
async function undecodable(chunk: Buffer, encoding: string, linesBefore: number): Promise<UserError> {
  const kind =
    linesBefore === 0 && chunk.includes(0) ? await (await import("file-type")).fileTypeFromBuffer(chunk) : undefined;
  // The mark that opens UTF-16 also opens MPEG audio.
  if (kind && !/^(audio\/mpeg|text\/|application\/xml)/.test(kind.mime)) return notText(kind);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(chunk);
  const [good = ""] = text.replace(/^\uFFFD+/, "").split(/[\uFFFD\0]/);
  return notInEncoding(text, encoding, linesBefore + good.split(/\r\n?|\n/).length);
}

/** Without a chunk, the end of the text. */
function decoded(decoder: InstanceType<typeof TextDecoder>, chunk?: Buffer): string | undefined {
  try {
    const text = decoder.decode(chunk, { stream: !!chunk });
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

async function* lineBatches(file: CorpusFile, encoding: string, progress: Progress): AsyncGenerator<string[]> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  let open = "";
  let last = "";
  let count = 0;
  for await (const chunk of chunksOf(file, progress)) {
    const text = decoded(decoder, chunk);
    if (text === undefined) throw await undecodable(chunk, encoding, count);
    const lines = (last.endsWith("\r") ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    last = text;
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    count += lines.length;
    yield lines;
    if (open.length > MAX_LINE)
      throw new FileError("the line is longer than 32 MB. Break the text into lines", count + 1);
  }
  const end = decoded(decoder);
  if (end === undefined) throw notInEncoding(last, encoding, count + 1);
  yield [open + end];
}

/** A byte order mark outranks the encoding that is given, as it does in a browser. */
async function encodingOf(file: CorpusFile, given?: string): Promise<string> {
  for await (const chunk of chunksOf(file)) return getBOMEncoding(chunk) ?? encodingNamed(given);
  return encodingNamed(given);
}

/** Reads a file's first lines, and gives `read` the file with those at hand. */
export async function withSource<Result>(
  file: CorpusFile,
  { encoding: given, column }: { encoding?: string; column?: string },
  progress: Progress,
  read: (source: Source) => Promise<Result>,
): Promise<Result> {
  const encoding = await encodingOf(file, given);
  const batches = lineBatches(file, encoding, progress);
  let first: string[] = [];
  async function* lines(): AsyncGenerator<string[]> {
    yield first;
    yield* batches;
  }
  try {
    while (first.length < OPENING.lines && first.join("").length < OPENING.characters) {
      const next = await batches.next();
      if (next.done) break;
      first = first.concat(next.value);
    }
    const opening = first
      .slice(0, OPENING.lines)
      .map((line) => line.replace(/ {20,}/g, "  ").slice(0, OPENING.lineLength));
    return await read({ name: file.name, opening, lines: lines(), column, encoding });
  } finally {
    await batches.return(undefined);
  }
}

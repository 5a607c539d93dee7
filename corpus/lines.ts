import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { UserError } from "../common/errors.js";

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE = 32 * 2 ** 20;
/** Real text shrinks about three times in gzip, and tagged text about ten. */
const MAX_EXPANSION = 500;

export interface CorpusFile {
  path: string;
  /** What hits call the file. An upload's differs from its path. */
  name: string;
}

async function* chunksOf({ path, name }: CorpusFile, progress?: (bytes: number) => void): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const stream: Readable = /\.gz$/i.test(name)
    ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
    : file;
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > MAX_LINE && bytes > MAX_EXPANSION * file.bytesRead)
      throw new UserError(`it unpacks to more than ${MAX_EXPANSION} times its size, which no corpus does`);
    progress?.(file.bytesRead);
    yield chunk;
  }
}

/** The same for a file and for its gzip. */
export async function contentHash(file: CorpusFile): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest("hex");
}

/** A file's lines, in batches. A line with bad bytes raises an error after the lines before it have been given. */
export async function* lineBatches(
  file: CorpusFile,
  encoding: string,
  progress: (bytes: number) => void,
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const notText = new UserError(
    `this is not ${encoding} text. Give its encoding, such as --encoding windows-1252 or utf-16le`,
  );
  let open = "";
  let afterReturn = false;
  for await (const chunk of chunksOf(file, progress)) {
    let text: string;
    let broken = false;
    try {
      text = decoder.decode(chunk, { stream: true });
    } catch {
      [text, broken] = [
        new TextDecoder(encoding)
          .decode(chunk)
          .replace(/^\uFFFD+/, "")
          .split("\uFFFD")[0],
        true,
      ];
    }
    if (text.includes("\0")) [text, broken] = [text.split("\0")[0], true];
    const lines = (afterReturn ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    yield lines;
    if (broken) throw notText;
    if (open.length > MAX_LINE) throw new UserError("the line is longer than 32 MB. Break the text into lines");
  }
  yield [open + decoder.decode()];
}

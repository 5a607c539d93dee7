import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import busboy from "busboy";
import type { Request } from "express";
import { messageOf, UserError } from "../common/errors.js";

export interface Upload {
  fields: Record<string, string>;
  files: { path: string; name: string }[];
  discard(): Promise<void>;
}

export const MAX_FILES = 1000;

/** Streams a form's files to a new folder in `parent`. The caller discards it. */
export async function receive(request: Request, megabytes: number, parent = tmpdir()): Promise<Upload> {
  const maxBytes = megabytes * 2 ** 20;
  const tooLarge = new UserError(
    `An upload holds at most ${megabytes} MB in ${MAX_FILES} files. The command line has no such limit.`,
    413,
  );
  if (!request.is("multipart/form-data")) throw new UserError("Send the file as multipart/form-data.", 415);
  if (!request.get("content-length")) throw new UserError("An upload needs a Content-Length.", 411);
  if (Number(request.get("content-length")) > maxBytes) throw tooLarge;
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(join(parent, "lexwright-upload-"));
  const upload: Upload = { fields: {}, files: [], discard: () => rm(folder, { recursive: true, force: true }) };
  try {
    const writes: Promise<void>[] = [];
    const parser = busboy({
      headers: request.headers,
      defParamCharset: "utf8",
      limits: { files: MAX_FILES, fields: 20, fieldSize: 10_000 },
    });
    parser.on("field", (name, value) => Object.assign(upload.fields, { [name]: value.trim() }));
    parser.on("filesLimit", () => parser.destroy(tooLarge));
    parser.on("file", (_field, stream, { filename }) => {
      const path = join(folder, String(writes.length));
      if (filename) upload.files.push({ path, name: filename });
      writes.push(
        pipeline(stream, createWriteStream(path, { flush: true })).catch((error) => void parser.destroy(error)),
      );
    });
    await pipeline(request, parser);
    await Promise.all(writes);
    if (upload.files.length === 0) throw new UserError("Choose a file to upload.");
    return upload;
  } catch (error) {
    await upload.discard();
    throw error instanceof UserError
      ? error
      : new UserError(`The upload did not arrive whole: ${messageOf(error)}.`, 400);
  }
}

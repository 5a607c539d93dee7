import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { messageOf, UserError } from "../common/errors.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { KNOWLEDGE_FILE, MAX_FILE_BYTES, parseLeia } from "./leia-read.js";

/** The lab's knowledge unpacks to 60 MB in 21,000 files. */
const MAX_UNPACKED_BYTES = 2 ** 30;

type Folders = Map<string, Map<string, Buffer>>;

async function unpack(path: string, name: string): Promise<Folders> {
  const folders: Folders = new Map();
  const entries = extract();
  const collect = async (): Promise<void> => {
    let unpacked = 0;
    for await (const entry of entries) {
      const { name: full, size = 0, type } = entry.header;
      unpacked += size + 512;
      if (unpacked > MAX_UNPACKED_BYTES) throw new UserError(`${name} unpacks to more than 1 GB.`);
      const steps = full.split("/");
      const [folder, file] = [steps.slice(0, -2).join("/"), steps.slice(-2).join("/")];
      if (type !== "file" || !KNOWLEDGE_FILE.test(file)) entry.resume();
      else if (size > MAX_FILE_BYTES) throw new UserError(`${full} is larger than 16 MB.`);
      else folders.set(folder, (folders.get(folder) ?? new Map()).set(file, await buffer(entry)));
    }
  };
  await Promise.all([collect(), pipeline(createReadStream(path), createGunzip(), entries)]);
  return folders;
}

/** Reads a .tar.gz file. Where it holds several knowledge folders, the largest is taken. */
export async function readLeiaArchive(path: string, name: string): Promise<Knowledge> {
  const folders = await unpack(path, name).catch((error) => {
    throw error instanceof UserError
      ? error
      : new UserError(`${name} is not a whole .tar.gz archive: ${messageOf(error)}.`);
  });
  const [largest = new Map()] = [...folders.values()].sort((a, b) => b.size - a.size);
  return parseLeia(largest, name);
}

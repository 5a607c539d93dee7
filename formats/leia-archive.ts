import { createReadStream, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { messageOf, UserError } from "../common/errors.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { KNOWLEDGE_FILE, MAX_FILE_BYTES, parseImport } from "./leia-read.js";

/** The lab's knowledge unpacks to 60 MB in 21,000 files. */
const MAX_UNPACKED_BYTES = 2 ** 30;
/** The files are all kept in memory. They may hold 32 MB, and 40 times the archive's size more. The lab's hold 21 MB. */
const FREE_BYTES = 32 * 2 ** 20;
const MAX_RATIO = 40;

type Folders = Map<string, Map<string, Buffer>>;

/** Counts an archive's entries against the limits, before any of them is held in memory. */
function limiter(path: string, name: string): (entry: string, size: number, isKept: boolean) => void {
  let [unpacked, room] = [0, FREE_BYTES + MAX_RATIO * statSync(path).size];
  return (entry, size, isKept) => {
    unpacked += size + 512;
    if (unpacked > MAX_UNPACKED_BYTES) throw new UserError(`${name} unpacks to more than 1 GB.`);
    if (!isKept) return;
    if (size > MAX_FILE_BYTES) throw new UserError(`${entry} is larger than 16 MB.`);
    room -= size;
    if (room < 0)
      throw new UserError(
        `${name} unpacks to over ${MAX_RATIO} times its size, which no lexicon does. If it is one, unpack it and import the folder.`,
      );
  };
}

async function unpack(path: string, name: string): Promise<Folders> {
  const folders: Folders = new Map();
  const entries = extract();
  const count = limiter(path, name);
  const collect = async (): Promise<void> => {
    for await (const entry of entries) {
      const { name: full, size = 0, type } = entry.header;
      const steps = full.split("/");
      const [folder, file] = [steps.slice(0, -2).join("/"), steps.slice(-2).join("/")];
      const isKept = type === "file" && KNOWLEDGE_FILE.test(file);
      count(full, size, isKept);
      if (isKept) folders.set(folder, (folders.get(folder) ?? new Map()).set(file, await buffer(entry)));
      else entry.resume();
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
  return parseImport(largest, name);
}

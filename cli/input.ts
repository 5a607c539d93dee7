import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Kept } from "../review/set-from-file.js";

/** The bytes of a file and its name for messages. "-" is the standard input. */
export async function readInput(file: string): Promise<[bytes: Buffer, name: string]> {
  return file === "-" ? [await buffer(process.stdin), "The standard input"] : [await readFile(file), file];
}

export const FORCE = "save just what the file says, even if that drops newer changes or leaves fields out";

export const keptLines = (kept: Kept[]): string[] =>
  kept.map(
    ({ id, fields }) =>
      `${id} keeps its ${fields.join(", ")}: the file lacks that, or is older. --force saves the file as it is.`,
  );

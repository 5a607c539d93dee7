import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";

/** The bytes of a file and its name for messages. "-" is the standard input. */
export async function readInput(file: string): Promise<[bytes: Buffer, name: string]> {
  return file === "-" ? [await buffer(process.stdin), "The standard input"] : [await readFile(file), file];
}

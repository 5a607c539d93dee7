import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const chores: (() => unknown)[] = [];

export const later = (chore: () => unknown) => chores.push(chore);

export async function cleanUp() {
  for (const chore of chores.splice(0).reverse()) await chore();
}

/** A temporary folder with the given files. An object is written as JSON. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), "lexwright-test-"));
  later(() => rmSync(path, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(
      join(path, name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return path;
}

export const file = (name: string, content: unknown) => join(folder({ [name]: content }), name);

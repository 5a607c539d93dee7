import { chmodSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

/** Does some work on a copy of a database, in a temporary folder inside `parent`. If there is none to copy, `failure` stands. */
export async function withCopyOf(
  path: string,
  parent: string,
  failure: Error,
  work: (folder: string) => Promise<void>,
): Promise<void> {
  if (!existsSync(path)) throw failure;
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, ".lexwright-copy-"));
  try {
    // The latest changes may still be in the write-ahead log.
    for (const file of [path, `${path}-wal`].filter(existsSync)) {
      copyFileSync(file, join(folder, basename(file)));
      chmodSync(join(folder, basename(file)), 0o600);
    }
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

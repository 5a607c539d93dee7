import { createHash } from "node:crypto";
import type { Database } from "../../storage/database.js";

/** Every index is derived from these. The order of the senses settles ties between nouns. */
const SOURCES = [
  "SELECT body FROM senses ORDER BY rowid",
  "SELECT body FROM concepts ORDER BY rowid",
  "SELECT id || body FROM revisions WHERE kind = 'seed' ORDER BY id",
  "SELECT path || hex(bytes) FROM files WHERE rowid IN (SELECT rowid FROM files WHERE path LIKE '%.prop') ORDER BY path",
];

/** Changes whenever a sense, a concept, a property or a seed's settings do, whichever process changed them. */
export function lexiconDigest(db: Database): string {
  const hash = createHash("sha256");
  for (const sql of SOURCES) {
    for (const row of db.column<string>(sql)) hash.update(`${row}\n`);
    hash.update("\0");
  }
  return hash.digest("hex");
}

import { unique } from "../../common/collections.js";
import type { Database } from "../../storage/database.js";
import { checkConcept, checkSense, type Fault, isDuplicate } from "../checks.js";
import type { Sense } from "../sense.js";
import { spellingsOf } from "../spellings.js";
import type { Lexicon } from "./lexicon.js";

export interface Checked {
  kind: "sense" | "concept";
  id: string;
}

export type StoredFault = Checked & Fault;

/** The other senses that share a spelling and the meaning with a sense. */
export const twinIds = (db: Database, sense: Sense): string[] =>
  db.column(
    "SELECT DISTINCT sense FROM expressions WHERE words IN (SELECT value FROM json_each(?)) AND +meaning = ? AND sense != ?",
    JSON.stringify(spellingsOf(sense)),
    sense.meaning.key,
    sense.id,
  );

export const idsWithTwins = (db: Database): string[] =>
  unique(
    db
      .column<string>("SELECT json_group_array(sense) FROM expressions GROUP BY words, meaning HAVING count(*) > 1")
      .flatMap((ids): string[] => JSON.parse(ids)),
  );

export function storeFaults(db: Database, kind: Checked["kind"], id: string, faults: Fault[]): void {
  for (const { code, message } of faults)
    db.run("INSERT OR IGNORE INTO faults VALUES (?, ?, ?, ?)", kind, id, code, message);
}

export function duplicatesOf(lexicon: Lexicon, sense: Sense): Fault[] {
  return twinIds(lexicon.db, sense)
    .filter((twin) => isDuplicate(sense, lexicon.get(twin)))
    .map((twin) => ({ code: "duplicate", message: `${twin} already has its words and its meaning.` }));
}

function currentFaults(lexicon: Lexicon, { kind, id }: Checked): Fault[] {
  const { ontology } = lexicon;
  if (kind === "concept") {
    const concept = ontology.find(id);
    return concept ? checkConcept(ontology, concept) : [];
  }
  const sense = lexicon.find(id);
  return sense ? [...checkSense(ontology, sense), ...duplicatesOf(lexicon, sense)] : [];
}

/** Checks a sense or a concept again, and returns the faults that it did not have before. */
export function recheck(lexicon: Lexicon, { kind, id }: Checked): StoredFault[] {
  const before = lexicon.db.column<string>("DELETE FROM faults WHERE kind = ? AND id = ? RETURNING message", kind, id);
  const faults = currentFaults(lexicon, { kind, id });
  storeFaults(lexicon.db, kind, id, faults);
  return faults.filter(({ message }) => !before.includes(message)).map((fault) => ({ ...fault, kind, id }));
}

export const faultsOf = (db: Database, kind: Checked["kind"], id: string): Fault[] =>
  db.all("SELECT code, message FROM faults WHERE kind = ? AND id = ?", kind, id);

export const listFaults = (db: Database, code?: string, limit = -1, offset = 0): StoredFault[] =>
  db.all(
    "SELECT id, code, message, kind FROM faults WHERE code = coalesce(?, code) ORDER BY kind DESC, id LIMIT ? OFFSET ?",
    code ?? null,
    limit,
    offset,
  );

export const countFaults = (db: Database): { code: string; count: number }[] =>
  db.all("SELECT code, count(*) AS count FROM faults GROUP BY code");

// The spellings of all senses that do not wait for review. Coverage asks for them after every decision, so they are kept,
// and only those of the senses that have changed are read again.
import type { Database } from "../../storage/database.js";

export interface HeldSpelling {
  words: string;
  sense: string;
  category: string;
}

interface Kept {
  spellings: HeldSpelling[];
  /** The senses that this connection has written or removed since. */
  changed: Set<string>;
  othersWrites: number;
}

const keptFor = new WeakMap<Database, Kept>();

export const noteSpellingsChanged = (db: Database, sense: string): void => void keptFor.get(db)?.changed.add(sense);

export const forgetSpellings = (db: Database): void => void keptFor.delete(db);

/** One JSON text is read twice as fast as its rows. Most nouns have a meaning whose key says that they are. */
function read(db: Database, condition = "TRUE", ...values: unknown[]): HeldSpelling[] {
  const [held = "[]"] = db.column<string>(
    `SELECT json_group_array(json_array(words, sense, iif(meaning GLOB 'N:*', 'N', (SELECT category FROM senses WHERE id = sense))))
     FROM expressions WHERE NOT pending AND ${condition}`,
    ...values,
  );
  const rows: [words: string, sense: string, category: string][] = JSON.parse(held);
  return rows.map(([words, sense, category]) => ({ words, sense, category }));
}

function renewed(db: Database, { spellings, changed }: Kept): HeldSpelling[] {
  const fresh = read(db, "sense IN (SELECT value FROM json_each(?))", JSON.stringify([...changed]));
  return spellings.filter(({ sense }) => !changed.has(sense)).concat(fresh);
}

/** In no order. It is not for use inside a transaction, whose writes may yet be taken back. */
export function heldSpellings(db: Database): readonly HeldSpelling[] {
  const [kept, { othersWrites }] = [keptFor.get(db), db];
  const spellings = kept?.othersWrites === othersWrites ? renewed(db, kept) : read(db);
  keptFor.set(db, { spellings, changed: new Set(), othersWrites });
  return spellings;
}

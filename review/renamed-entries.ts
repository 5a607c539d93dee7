// Entries follow a renamed or moved concept. A new name is no new version of an entry, so its reviews still count.
import { isSameJson } from "../common/json.js";
import { type Renaming, renamedInSense } from "../lexicon/concept-names.js";
import { identityOf } from "../lexicon/merge/identity.js";
import { regionOf } from "../lexicon/region.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { withCurrentNames } from "../lexicon/store/renamings.js";
import type { Database } from "../storage/database.js";
import { type Entry, selectEntries } from "./entries.js";
import { saveEntry } from "./save-entry.js";

export const renaming =
  (from: string, to: string): Renaming =>
  (name) =>
    name === from ? to : undefined;

const NAMES_IT = `LIKE '%"' || ? || '%'`;

/** The entries of any status that name a concept, each with its body under another name. */
export function entriesRenamed({ db, ontology }: Lexicon, from: string, to: string): Entry[] {
  return selectEntries(db, `WHERE body ${NAMES_IT} ORDER BY id`, from).flatMap((entry) => {
    const body = renamedInSense(ontology, entry.body, renaming(from, to));
    return isSameJson(body, entry.body) ? [] : [{ ...entry, body }];
  });
}

/** The entries that a run proposed with a concept that has another name now, though they have been edited since. */
const editedFrom = (db: Database, name: string): number[] =>
  db.column(`SELECT DISTINCT CAST(id AS INTEGER) FROM changes WHERE kind = 'entry' AND before ${NAMES_IT}`, name);

/** A later run knows an entry by the words and meaning with which it was first proposed. */
function rememberProposals(lexicon: Lexicon, ids: number[]): void {
  const { db } = lexicon;
  for (const id of ids) {
    const [first = "{}"] = db.column<string>(
      `SELECT coalesce((SELECT before -> 'body' FROM changes WHERE kind = 'entry' AND id = ? ORDER BY decision), body)
       FROM entries WHERE id = ?`,
      String(id),
      id,
    );
    const [words, meaning] = identityOf(withCurrentNames(lexicon, JSON.parse(first)));
    db.run("UPDATE entries SET proposal = ? WHERE id = ?", `${meaning} ${words}`, id);
  }
}

/** Gives the entries that still name a concept its successor's name. The succession must be on record. */
export function carryEntries(lexicon: Lexicon, from: string, to: string): void {
  const entries = entriesRenamed(lexicon, from, to);
  for (const entry of entries) saveEntry(lexicon, entry, entry.id);
  rememberProposals(lexicon, [...entries.map(({ id }) => id), ...editedFrom(lexicon.db, from)]);
}

/** Lists the entries below a concept under the regions that they lie in now. */
export function updateRegions({ db, ontology }: Lexicon, name: string): void {
  const PLACE = "iif(proposes = 'concept', body ->> '$.PROVENANCE.newConcept.parent', concept)";
  const below = db.all<{ id: number; category: string; place: string; region: string }>(
    `SELECT id, category, ${PLACE} AS place, region FROM entries WHERE ${PLACE} IN (SELECT value FROM json_each(?))`,
    JSON.stringify(ontology.subtree(name)),
  );
  for (const { id, category, place, region } of below) {
    const now = regionOf(ontology, category, place);
    if (now !== region) db.run("UPDATE entries SET region = ? WHERE id = ?", now, id);
  }
}

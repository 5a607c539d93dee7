// The narrow row of each sense, by which the table of senses sorts and filters.
import { withoutAccents } from "../../english/tokens.js";
import type { Database } from "../../storage/database.js";
import { isBlank } from "../examples.js";
import { baseKey, isLearned, type LabSense } from "../lab-sense.js";
import { seedKindOf, VERB_KINDS } from "../readiness.js";
import type { Sense } from "../sense.js";
import type { Lexicon } from "./lexicon.js";

/** A verb has the shape by which it is a seed. Any other sense is one word, or "multiword". */
export const SENSE_SHAPES = [...VERB_KINDS, "one-word"] as const;

function shapeOf(sense: Sense): string {
  if (sense.category === "V") return seedKindOf(sense);
  return sense.fixed.length > 0 || sense.word.includes(" ") ? "multiword" : "one-word";
}

/** Sorts as a dictionary does: without case, accents or joints, and with numbers and signs after Z. */
export function placeOfWord(word: string): string {
  const plain = withoutAccents(word.toLowerCase()).replace(/[\s_-]+/g, " ");
  return /^\p{L}/u.test(plain) ? plain : `\uFFFC${plain}`;
}

/** TAKE-V2 comes before TAKE-V10, and both before TAKE_OFF-N1. */
const placeOf = ({ id, word, category }: Sense): string =>
  `${placeOfWord(word)}\t${category}\t${/\d*$/.exec(id)?.[0].padStart(4, "0")}`;

/** As imported, imported and changed since, written in the editor, learned and approved, or waiting for review. */
export const ORIGINS = ["imported", "edited", "written", "learned", "pending"] as const;
export type Origin = (typeof ORIGINS)[number];

function originOf(db: Database, json: LabSense): Origin {
  if (json.LEARNED) return "pending";
  if (isLearned(json)) return "learned";
  const sql = "SELECT iif(base IS NULL, 'written', 'edited') FROM revisions WHERE kind = 'sense' AND id = ?";
  return db.column<Origin>(sql, json.SENSE)[0] ?? "imported";
}

export function catalogueSense({ db, ontology }: Lexicon, sense: Sense): void {
  const { id, category, json, meaning } = sense;
  // "HIRE-1" heads a second frame of HIRE.
  const base = baseKey(meaning.concept);
  const concept = base === meaning.concept || ontology.find(meaning.concept) ? meaning.concept : base;
  const has = [json.EX, json.DEF].map((text) => Number(!isBlank(text)));
  const row = [placeOf(sense), id, category, concept, shapeOf(sense), originOf(db, json), ...has];
  db.run("REPLACE INTO catalogue VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", ...row);
}

/** The categories that senses have. It reads one row for each, and none of the others. */
export const categoriesInUse = (db: Database): string[] =>
  db.column(
    `WITH RECURSIVE found (category) AS (SELECT '' UNION ALL
       SELECT (SELECT min(category) FROM catalogue WHERE category > found.category) FROM found WHERE category IS NOT NULL)
     SELECT category FROM found WHERE category > ''`,
  );

/** The version of the corpus that the stored uses are for. */
export const countedCorpus = (db: Database): string => db.column<string>("SELECT counted FROM knowledge")[0] ?? "";

export function forgetUses(db: Database, corpus: string): void {
  db.transaction(() => {
    if (countedCorpus(db) === corpus) return;
    db.run("UPDATE catalogue SET uses = NULL WHERE uses NOT NULL");
    db.run("UPDATE knowledge SET counted = ?", corpus);
  });
}

export const countUncountedSenses = (db: Database): number =>
  db.count("SELECT count(*) FROM catalogue WHERE uses IS NULL");

/** The first senses whose uses are not counted, each as it is stored. */
export const uncountedSenses = (db: Database, limit: number): { id: string; body: string }[] =>
  db.all("SELECT id, body FROM catalogue CROSS JOIN senses USING (id) WHERE uses IS NULL LIMIT ?", limit);

/** A count is dropped if its sense or the corpus has changed since it was begun. */
export function storeUses(db: Database, corpus: string, counts: { id: string; body: string; uses: number }[]): void {
  db.runUnsynced(
    `UPDATE catalogue SET uses = counts.uses
     FROM (SELECT senses.id, value ->> 'uses' AS uses FROM json_each(@counts)
       CROSS JOIN senses ON senses.id = value ->> 'id' AND body = value ->> 'body') AS counts
     WHERE catalogue.id = counts.id AND (SELECT counted FROM knowledge) = @corpus`,
    { counts: JSON.stringify(counts), corpus },
  );
}

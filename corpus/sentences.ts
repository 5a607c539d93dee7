// The queries that find stored sentences.
import type { Database } from "../storage/database.js";
import type { Query } from "./query.js";
import { BAND } from "./schema.js";

export interface StoredSentence {
  id: number;
  text: string;
  tags: string | null;
  line: number;
  reference: string | null;
  band: number;
  name: string;
  corpus: string;
}

/** Holds for a file of the corpus named in @corpus or, where that is null, of a chosen corpus. */
export const IN_SCOPE = "iif(@corpus IS NULL, corpus IN (SELECT name FROM corpora WHERE chosen), corpus = @corpus)";
const COLUMNS = "sentences.id, sentences.text, tags, line, reference, band, name, corpus";
const MATCHING = `FROM fulltext CROSS JOIN sentences ON sentences.id = fulltext.rowid % ${BAND} CROSS JOIN files ON files.id = file
  WHERE fulltext MATCH @query AND ${IN_SCOPE}`;
const CONTAINING = `FROM sentences CROSS JOIN files ON files.id = file WHERE instr(text, @query) AND ${IN_SCOPE}`;
/** Multiples of the golden ratio spread evenly, and follow no period that a file may have. */
const IN_SAMPLE = `fulltext.rowid % ${BAND} * 2654435769 % ${BAND} * @every < ${BAND}`;

type Scope = Pick<Query, "candidates" | "text">;
const parameters = ({ candidates, text }: Scope, corpus?: string): object => ({
  query: candidates ?? text,
  corpus: corpus ?? null,
});

export function countCandidates(db: Database, query: Scope, corpus?: string): number {
  const everyFile = !db.count(`SELECT count(*) FROM files WHERE NOT ${IN_SCOPE}`, { corpus: corpus ?? null });
  if (everyFile && query.candidates)
    return db.count("SELECT count(*) FROM fulltext WHERE fulltext MATCH ?", query.candidates);
  return db.count(`SELECT count(*) ${query.candidates ? MATCHING : CONTAINING}`, parameters(query, corpus));
}

/** The sentences that might be hits, best examples first. With `every`, an even sample of one in so many. */
export function candidateSentences(db: Database, query: Scope, corpus?: string, every = 1): Iterable<StoredSentence> {
  const sample = query.candidates ? `${MATCHING} AND ${IN_SAMPLE}` : CONTAINING;
  return db.each(`SELECT ${COLUMNS} ${sample}`, { ...parameters(query, corpus), every });
}

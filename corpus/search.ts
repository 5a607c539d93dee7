import { similarity, stems } from "../english/words.js";
import type { Database } from "../storage/database.js";
import { requireCorpus } from "./corpora.js";
import { DAMAGED } from "./quality.js";
import { type Query, queryOf } from "./query.js";
import { BAND } from "./schema.js";
import type { Hit } from "./types.js";

export interface SearchOptions {
  limit: number;
  offset?: number;
  /** One corpus, chosen or not, in place of the chosen ones. */
  corpus?: string;
}

export interface SearchResult {
  hits: Hit[];
  total: number;
  /** True where the total is worked out from the share of hits among the candidates that were checked. */
  estimated: boolean;
  more: boolean;
}

export interface StoredSentence {
  text: string;
  tags: string | null;
  line: number;
  reference: string | null;
  band: number;
  name: string;
  corpus: string;
}

export const MAX_HITS = 50_000;
/** Up to this many candidates are all checked, so that small counts are exact. */
const EXACT_UP_TO = 100;
const NEAR_DUPLICATE = 0.8;
const STRETCH = 20;
const COMPARED_WITH = 50;

const IN_SCOPE = "iif(@corpus IS NULL, corpus IN (SELECT name FROM corpora WHERE chosen), corpus = @corpus)";
const COLUMNS = "sentences.text, tags, line, reference, band, name, corpus";
const MATCHING = `FROM fulltext CROSS JOIN sentences ON sentences.id = fulltext.rowid % ${BAND} CROSS JOIN files ON files.id = file
  WHERE fulltext MATCH @query AND ${IN_SCOPE}`;
const CONTAINING = `FROM sentences CROSS JOIN files ON files.id = file WHERE instr(text, @query) AND ${IN_SCOPE}`;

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
  const sample = query.candidates ? `${MATCHING} AND fulltext.rowid % @every = 0` : CONTAINING;
  return db.each(`SELECT ${COLUMNS} ${sample}`, { ...parameters(query, corpus), every });
}

/** An even sample of about `size` sentences from the chosen corpora. */
export function sampleSentences(db: Database, size: number): { sentences: Iterable<StoredSentence>; every: number } {
  const every = Math.max(
    1,
    Math.round(db.count(`SELECT sum(sentences) FROM files WHERE ${IN_SCOPE}`, { corpus: null }) / size),
  );
  const sql = `SELECT ${COLUMNS} FROM sentences CROSS JOIN files ON files.id = file WHERE sentences.id % @every = 0 AND ${IN_SCOPE}`;
  return { every, sentences: db.each(sql, { corpus: null, every }) };
}

function hitOf(query: Query, { text, tags, line, reference, band, name, corpus }: StoredSentence): Hit | undefined {
  const found = query.decide(text, tags);
  const source = `${name}${line ? `:${line}` : ""}${reference ? ` (${reference})` : ""}`;
  return found && { sentence: text, source, corpus, whole: band !== DAMAGED, ...found };
}

/** Reorders each stretch of hits on its own, so that a page needs no hits from far beyond it. */
const tightFirst = (hits: Hit[]): Hit[] =>
  hits
    .map((hit, at) => ({ hit, rank: 2 * Math.floor(at / STRETCH) + Number(!!hit.loose) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ hit }) => hit);

/** Checks candidates in order of quality until the page is full. Near-duplicates of earlier hits go to the very end. */
export function search(db: Database, pattern: string, { limit, offset = 0, corpus }: SearchOptions): SearchResult {
  if (corpus) requireCorpus(db, corpus);
  const query = queryOf(pattern);
  const candidates = countCandidates(db, query, corpus);
  const wanted = Math.min(MAX_HITS, offset + limit);
  const distinct: Hit[] = [];
  const repeats: Hit[] = [];
  const recent: Set<string>[] = [];
  const decided = new Map<string, boolean>();
  let checked = 0;
  for (const sentence of candidateSentences(db, query, corpus)) {
    if (
      (distinct.length > Math.ceil(wanted / STRETCH) * STRETCH && candidates > EXACT_UP_TO) ||
      repeats.length > MAX_HITS
    )
      break;
    checked++;
    const hit = decided.get(sentence.text) === false && !sentence.tags ? undefined : hitOf(query, sentence);
    const words = hit && stems(hit.sentence);
    if (hit && words) {
      const repeated = decided.get(hit.sentence) || recent.some((other) => similarity(words, other) >= NEAR_DUPLICATE);
      (repeated ? repeats : distinct).push(hit);
      if (!repeated && recent.push(words) > COMPARED_WITH) recent.shift();
    }
    decided.set(sentence.text, !!hit);
  }
  const found = distinct.length + repeats.length;
  const estimated = checked < candidates;
  return {
    hits: [...tightFirst(distinct), ...repeats].slice(offset, wanted),
    total: estimated ? Math.round((candidates * found) / checked) : found,
    estimated,
    more: found > wanted && wanted < MAX_HITS,
  };
}

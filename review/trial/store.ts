// Keeps what trials found, until a trigger of the table sees a change that bears on it.
import { setImmediate as breathe } from "node:timers/promises";
import type { Corpus } from "../../corpus/corpus.js";
import type { Hit } from "../../corpus/types.js";
import { parseSense, patternCategory, type Sense, wordsOfSense } from "../../lexicon/sense.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { Reader } from "../../reading/reader.js";
import type { Database } from "../../storage/database.js";
import { type Entry, entriesNumbered } from "../entries.js";
import { lostExample } from "./examples.js";
import type { Flag } from "./flag.js";
import { tryEntry } from "./trial.js";

export interface TrialSources {
  lexicon: Lexicon;
  corpus: Corpus;
  /** Reads with the approved senses, as they stand when it is called. */
  reader(): Promise<Reader>;
}

interface Row {
  subject: string;
  words: string;
  flags: Flag[];
}

const HITS_READ = 12;
const BATCH = 25;

/** What is not kept, as while another process writes, is worked out again when it is next asked for. */
function keep(lexicon: Lexicon, corpus: string, rows: Row[], seen: string): void {
  const { db } = lexicon;
  const sql = `REPLACE INTO trials SELECT value ->> 'subject', value ->> 'words', ?, value -> 'flags' FROM json_each(?)`;
  db.keepIfFree(() => lexicon.version === seen && db.run(sql, corpus, JSON.stringify(rows)));
}

function kept(db: Database, corpus: string, subjects: string[]): Map<string, Flag[]> {
  const rows = db.all<{ subject: string; flags: string }>(
    "SELECT subject, flags FROM trials WHERE subject IN (SELECT value FROM json_each(?)) AND +corpus = ?",
    JSON.stringify(subjects),
    corpus,
  );
  return new Map(rows.map(({ subject, flags }) => [subject, JSON.parse(flags)]));
}

/** The first hits of some senses, by their patterns. */
export async function hitsOf(corpus: Corpus, senses: Sense[], limit: number): Promise<Map<string, Hit[]>> {
  const patterns = senses.map(({ json, pattern }) => ({ pattern, category: patternCategory(json) }));
  const hits = patterns.length ? await corpus.call("firstHits", patterns, limit) : [];
  return new Map(patterns.map(({ pattern }, at) => [pattern, hits[at] ?? []]));
}

/** Only an expression can be mistaken for the free use of its words. */
const isExpression = ({ category, fixed }: Sense): boolean => category === "V" && fixed.length > 0;

/** An entry without a number is told from the lexicon's senses by its own. */
const senseOf = ({ id, sense, body }: Entry): Sense => parseSense({ ...body, SENSE: sense ?? `${body.SENSE}#${id}` });

/** The flags of some entries, by their ids. Those that have not been tried as they stand are tried now. */
export async function flagsOf(
  sources: TrialSources,
  ids: number[],
  signal?: AbortSignal,
): Promise<Map<number, Flag[]>> {
  const { lexicon } = sources;
  const { db } = lexicon;
  const corpus = sources.corpus.countingState().version;
  const flags = kept(db, corpus, ids.map(String));
  const untried = ids.filter((id) => !flags.has(String(id)));
  for (let from = 0; from < untried.length && !signal?.aborted; from += BATCH) {
    const waiting = (): Entry[] => entriesNumbered(db, untried.slice(from, from + BATCH));
    const hits = await hitsOf(sources.corpus, waiting().map(senseOf).filter(isExpression), HITS_READ);
    const reader = await sources.reader();
    const seen = lexicon.version;
    const rows = waiting().map((entry) => {
      const sense = senseOf(entry);
      return {
        subject: String(entry.id),
        words: wordsOfSense(sense),
        flags: tryEntry(reader, sense, hits.get(sense.pattern) ?? []),
      };
    });
    keep(lexicon, corpus, rows, seen);
    for (const row of rows) flags.set(row.subject, row.flags);
    await breathe();
  }
  return new Map(ids.map((id) => [id, flags.get(String(id)) ?? []]));
}

/** Of the pending entries with the highest scores, those that have not been tried as they stand. */
export const untriedOfBest = ({ lexicon, corpus }: TrialSources, best: number): number[] =>
  lexicon.db.column(
    `SELECT id FROM (SELECT id, by_score FROM entries WHERE status = 'pending' ORDER BY by_score, id LIMIT ?)
     WHERE NOT EXISTS (SELECT 1 FROM trials WHERE subject = CAST(id AS TEXT) AND corpus = ?) ORDER BY by_score, id`,
    best,
    corpus.countingState().version,
  );

/** The approved verb senses that lose on their own example, by their ids. */
export async function lostExamples(sources: TrialSources): Promise<Map<string, Flag[]>> {
  const { lexicon } = sources;
  const reader = await sources.reader();
  const seen = lexicon.version;
  const ids = lexicon.db.column<string>(
    "SELECT id FROM senses WHERE category = 'V' AND id NOT IN (SELECT sense FROM entries WHERE status = 'pending') ORDER BY id",
  );
  const flags = kept(lexicon.db, "", ids);
  const rows = ids
    .filter((id) => !flags.has(id))
    .map((id) => lexicon.get(id))
    .map((sense) => ({
      subject: sense.id,
      words: sense.word.split(/[ -]/, 1)[0] ?? "",
      flags: lostExample(reader, sense),
    }));
  if (rows.length > 0) keep(lexicon, "", rows, seen);
  return new Map([...flags, ...rows.map((row) => [row.subject, row.flags] as const)]);
}

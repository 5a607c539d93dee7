// How often each file uses each word and expression. The counts owe nothing to a lexicon, so a decision changes none.
import type { Database } from "../storage/database.js";
import { CHOSEN, HALVES } from "./counting-state.js";
import { sentenceFaults, useFaults } from "./examples.js";
import { parseSentence } from "./match.js";
import { BAND } from "./schema.js";
import { IN_SCOPE } from "./sentences.js";
import { type Use, type UseKind, usesIn } from "./uses.js";

export interface CountedUse extends Use {
  count: number;
  /** Names its best sentence, for `exampleOf`. */
  example: number;
}

interface Uncounted {
  id: number;
  hash: string;
  first: number;
  sentences: number;
  words: number;
}

interface Sentence {
  id: number;
  band: number;
  text: string;
  tags: string | null;
}

const PAGE = 500;
const LACKS_HALF = "NOT counted & (1 << @half)";
const ADD_USE = `INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET count = count + excluded.count, example = min(example, excluded.example)`;
const SAME_FILE = "id = @id AND hash = @hash AND first = @first AND sentences = @sentences AND words = @words";

/** For each kind, the counts by lemma and preposition. */
type Counts = Record<UseKind, Map<string, CountedUse>>;

function countSentence(counts: Counts, sentence: Sentence): void {
  const parse = parseSentence(sentence.text, sentence.tags);
  const uses = usesIn(parse);
  const faults = sentenceFaults(parse.tokens, sentence.band, uses);
  for (const use of uses) {
    const { kind, lemma, preposition } = use;
    const key = preposition ? `${lemma}+${preposition}` : lemma;
    const seen = counts[kind].get(key);
    const example = (faults + useFaults(use)) * BAND + sentence.id;
    if (seen) {
      seen.count++;
      seen.example = Math.min(seen.example, example);
    } else counts[kind].set(key, { kind, lemma, preposition, count: 1, example });
  }
}

function countFile(
  db: Database,
  { first, sentences }: Uncounted,
  half: number,
  progress: (share: number) => void,
): CountedUse[] {
  const counts: Counts = {
    noun: new Map(),
    verb: new Map(),
    adjective: new Map(),
    adverb: new Map(),
    expression: new Map(),
  };
  // A page at a time, since a long read would keep the write-ahead log from being emptied.
  for (let done = 0; done < sentences; done += PAGE) {
    const page = db.all<Sentence>(
      "SELECT id, band, text, tags FROM sentences WHERE id >= ? AND id < ? AND id % 2 = ?",
      first + done,
      first + Math.min(sentences, done + PAGE),
      half,
    );
    for (const sentence of page) countSentence(counts, sentence);
    progress(Math.min(PAGE, sentences - done) / sentences);
  }
  return Object.values(counts).flatMap((ofKind) => [...ofKind.values()]);
}

function saveCounts(db: Database, file: Uncounted, half: number, uses: CountedUse[]): void {
  try {
    db.transaction(() => {
      // The file may have been removed, read again or counted by another process meanwhile.
      if (
        !db.run(`UPDATE files SET counted = counted | (1 << @half) WHERE ${SAME_FILE} AND ${LACKS_HALF}`, {
          ...file,
          half,
        }).changes
      )
        return;
      for (const { kind, lemma, preposition, count, example } of uses)
        db.run(ADD_USE, file.id, kind, lemma, preposition, count, example);
    });
  } catch (error) {
    const isHeldByUpload = error instanceof Error && "code" in error && error.code === "SQLITE_BUSY";
    if (!isHeldByUpload) throw error;
    saveCounts(db, file, half, uses);
  }
}

/** Counts one half of the chosen corpora, as far as that is not done, and reports each further number of words. */
export function countUses(db: Database, half: number, progress: (words: number) => void = () => {}): void {
  const files = db.all<Uncounted>(
    `SELECT id, hash, first, sentences, words FROM files WHERE ${LACKS_HALF} AND ${IN_SCOPE}`,
    { ...CHOSEN, half },
  );
  for (const file of files) {
    const uses = countFile(db, file, half, (share) => progress((share * file.words) / HALVES.length));
    saveCounts(db, file, half, uses);
  }
}

/** The uses in the counted files of the chosen corpora, commonest first. */
export const countedUses = (db: Database): CountedUse[] =>
  db.all(
    `SELECT kind, lemma, preposition, sum(count) AS count, min(example) AS example
     FROM files CROSS JOIN uses ON file = files.id WHERE ${IN_SCOPE} GROUP BY 1, 2, 3 ORDER BY 4 DESC, 2, 1, 3`,
    CHOSEN,
  );

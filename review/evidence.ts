import { unique } from "../common/collections.js";
import { wordsOf } from "../english/pattern.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { meaningOf } from "../lexicon/meaning.js";
import { joinExamples, learnedExamples } from "../lexicon/sense.js";
import type { Database } from "../storage/database.js";
import { duplicateOf, type Entry, entryFor, type LearnedSense, type Status, saveEntry } from "./entries.js";

export interface Finding {
  status: Status;
  reason: string;
  body: LearnedSense;
  run: number;
  task: string;
  /** What validation saw, kept as it is. */
  evidence: object;
}

const MAX_EXAMPLES = 5;

/** Whether a person has had a hand in the entry, which a run must then leave alone. */
const wasDecided = (db: Database, entry: Entry): boolean =>
  db.count("SELECT count(*) FROM changes WHERE entry = ?", entry.id) > 0;

function combine(lexicon: Lexicon, entry: Entry, finding: Finding): Entry {
  if (entry.status === "approved" || entry.status === "rejected") return entry;
  if (entry.status !== "pending") {
    // "Turned down" says more than a later "unattested".
    const weaker = entry.status === "turned-down" && finding.status !== "pending" && finding.status !== "turned-down";
    return weaker ? entry : saveEntry(lexicon, finding, entry.id);
  }
  if (finding.status !== "pending" || wasDecided(lexicon.db, entry)) return entry;
  const better = (finding.body.PROVENANCE.score ?? -1) > (entry.score ?? -1) ? finding : entry;
  const examples = unique([entry, finding].flatMap(({ body }) => learnedExamples(body))).slice(0, MAX_EXAMPLES);
  const body = { ...better.body, SENSE: entry.body.SENSE, EX: joinExamples(examples) };
  return better === entry && body.EX === entry.body.EX ? entry : saveEntry(lexicon, { ...better, body }, entry.id);
}

/** Stores a candidate. One expression in one meaning is one entry, whichever seeds and runs found it. */
export function saveFinding(
  lexicon: Lexicon,
  finding: Finding,
): { entry: Entry; isNew: boolean } | { duplicateOf: string } {
  const { db } = lexicon;
  const [words, meaning] = [wordsOf(finding.body.PROVENANCE.pattern), meaningOf(finding.body)];
  const known = entryFor(db, words, meaning);
  const twin = duplicateOf(db, words, meaning, known?.id);
  if (twin) return { duplicateOf: twin };
  const entry = known ? combine(lexicon, known, finding) : saveEntry(lexicon, finding);
  const evidence = JSON.stringify({ ...finding.evidence, task: finding.task });
  db.run("REPLACE INTO evidence VALUES (?, ?, ?, ?)", entry.id, finding.body.PROVENANCE.seed, finding.run, evidence);
  return { entry, isNew: !known?.sense };
}

export function evidenceOf<Evidence>(
  db: Database,
  entry: number,
): (Evidence & { seed: string; run: number; task: string })[] {
  return db
    .all<{ seed: string; run: number; body: string }>("SELECT * FROM evidence WHERE entry = ? ORDER BY run DESC", entry)
    .map(({ seed, run, body }) => ({ ...JSON.parse(body), seed, run }));
}

import { unique } from "../common/collections.js";
import { exampleLines, joinExamples } from "../lexicon/examples.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { identityOf, identityOfSense } from "../lexicon/merge/identity.js";
import { parseSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { withCurrentNames } from "../lexicon/store/renamings.js";
import { repeatedBy } from "../lexicon/store/repeats.js";
import type { Database } from "../storage/database.js";
import { type Entry, entryFor, isDecided, type Status } from "./entries.js";
import { wasDecided } from "./history.js";
import { withFreeName } from "./new-concepts.js";
import { saveEntry } from "./save-entry.js";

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

/** A later finding replaces a candidate's status only with one that says as much. */
const TELLING: Status[] = ["turned-down", "worth-a-look", "pending"];

/** Whether a finding takes an undecided entry's place. A model's verdict says more than a run without one. */
function replaces({ status, body, run }: Finding, entry: Entry): boolean {
  // One run may try several parents for a new concept.
  if (entry.proposes === "concept" && entry.run === run)
    return (body.PROVENANCE.score ?? -1) > (entry.body.PROVENANCE.score ?? -1);
  if (!TELLING.includes(entry.status)) return true;
  const [wasJudged, isJudged] = [entry.model !== "none", body.PROVENANCE.model !== "none"];
  return TELLING.includes(status) && (wasJudged === isJudged ? entry.status !== "pending" : isJudged);
}

function combine(lexicon: Lexicon, entry: Entry, finding: Finding): Entry {
  if (isDecided(entry.status) || wasDecided(lexicon.db, entry.id)) return entry;
  if (replaces(finding, entry))
    return saveEntry(lexicon, { ...finding, body: { ...finding.body, SENSE: entry.body.SENSE } }, entry.id);
  const isUnjudged = finding.body.PROVENANCE.model === "none" && entry.model !== "none";
  if (entry.status !== "pending" || finding.status !== "pending" || isUnjudged) return entry;
  const better = (finding.body.PROVENANCE.score ?? -1) > (entry.body.PROVENANCE.score ?? -1) ? finding : entry;
  const examples = unique([entry, finding].flatMap(({ body }) => exampleLines(body))).slice(0, MAX_EXAMPLES);
  const body = { ...better.body, SENSE: entry.body.SENSE, EX: joinExamples(examples) };
  return better === entry && body.EX === entry.body.EX ? entry : saveEntry(lexicon, { ...better, body }, entry.id);
}

/** A new concept's name is not taken by the entry that proposed it before, wherever the engineer has put that since. */
function underFreeName({ db, ontology }: Lexicon, finding: Finding): Finding {
  const { body } = finding;
  if (!body.PROVENANCE.newConcept || entryFor(db, ...identityOf(body))?.proposes === "concept") return finding;
  return { ...finding, body: withFreeName(ontology, body) };
}

/**
 * Stores a candidate. One expression in one meaning is one entry, whichever seeds and runs found it. `before` is that
 * entry as it was, if there was one.
 */
export function saveFinding(
  lexicon: Lexicon,
  found: Finding,
): { entry: Entry; before?: Entry } | { duplicateOf: string } {
  const { db } = lexicon;
  const finding = underFreeName(lexicon, { ...found, body: withCurrentNames(lexicon, found.body) });
  const sense = parseSense(finding.body);
  const [words, meaning] = identityOfSense(sense);
  const before = entryFor(db, words, meaning);
  // An entry that is approved has the words and the meaning itself.
  const id = before?.sense ?? sense.id;
  const twin = lexicon.twinOf(words, meaning, before?.sense ?? "") ?? repeatedBy(lexicon, { ...sense, id })?.id;
  if (twin) return { duplicateOf: twin };
  const entry = before ? combine(lexicon, before, finding) : saveEntry(lexicon, finding, null, sense);
  const evidence = JSON.stringify({ ...finding.evidence, task: finding.task });
  const { seed } = finding.body.PROVENANCE;
  const [latest] = db.column(
    "SELECT body FROM evidence WHERE entry = ? AND seed = ? ORDER BY run DESC LIMIT 1",
    entry.id,
    seed,
  );
  if (evidence !== latest) db.run("REPLACE INTO evidence VALUES (?, ?, ?, ?)", entry.id, seed, finding.run, evidence);
  db.run("INSERT OR IGNORE INTO judged VALUES (?, ?)", finding.run, entry.id);
  return { entry, before };
}

export function evidenceOf<Evidence>(
  db: Database,
  entry: number,
): (Evidence & { seed: string; run: number; task: string })[] {
  return db
    .all<{ seed: string; run: number; body: string }>("SELECT * FROM evidence WHERE entry = ? ORDER BY run DESC", entry)
    .map(({ seed, run, body }) => ({ ...JSON.parse(body), seed, run }));
}

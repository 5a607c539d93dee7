import { deflateSync, inflateSync } from "node:zlib";
import { digest, groupBy } from "../common/collections.js";
import type { Experience } from "../experience/types.js";
import type { Finding, Outcome } from "../learning/types.js";
import type { Provenance } from "../lexicon/lab-sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { inUse } from "../review/entries.js";
import { saveFinding } from "../review/evidence.js";
import { suggestExamples } from "../review/suggested-examples.js";
import { ENTRY_STATUS, type Fate, fateOf } from "./fate.js";
import { whyNothingFromSeed, whyNothingFromWord } from "./reason.js";
import { writtenUp } from "./write-up.js";

export interface Result {
  outcome: Outcome;
  /** The small models that the task had to do without, in sentences. */
  notices: string[];
  /** The validating model, which on a worker is the worker's own. */
  model: string;
  ms: number;
}

/** How a report tells a derivation. */
type Derived = Pick<Provenance, "addition" | "newConcept"> & { parent?: string; isOpposite?: boolean };
export type SavedCandidate = Omit<Finding, "clone" | "features" | "derivation"> &
  Derived &
  Fate & { accepted: boolean; entry?: number };
export type SavedOutcome = Omit<Outcome, "candidates"> & {
  candidates: SavedCandidate[];
  /** The validating model. An earlier version's outcomes lack it. */
  model?: string;
};
export type Evidence = Pick<
  Finding,
  "status" | "reason" | "score" | "sources" | "verdicts" | "separation" | "features" | "gloss" | "relation"
> & {
  model: string;
  path: string;
  /** Changes with the lessons' wording, which the task keeps. */
  wording?: string;
};

const SEED_EXAMPLES = 2;

/** Outcomes repeat their entries' evidence, so they are stored compressed. Earlier versions stored them as text. */
export const readOutcome = (stored: string | Buffer): SavedOutcome =>
  JSON.parse(typeof stored === "string" ? stored : String(inflateSync(stored)));

/**
 * Writes a task's entries and marks it done, in one transaction. A second result for the same task is ignored. The
 * `error` of a task that is done holds its notices, one a line.
 */
export function saveResult(
  lexicon: Lexicon,
  run: number,
  path: string,
  task: string,
  { outcome, notices, model, ms }: Result,
  lessons: Experience["lessons"] = [],
): void {
  const { db } = lexicon;
  const wording = digest(lessons);
  const save = ({ clone, features, derivation, ...finding }: Finding): SavedCandidate => {
    const candidate = {
      ...finding,
      parent: derivation.kind === "new concept" ? derivation.concept.parent : undefined,
      isOpposite: derivation.kind === "opposite" || undefined,
    };
    const status = ENTRY_STATUS[candidate.status];
    if (!clone || !status) return { ...candidate, accepted: false };
    const { reason, score, sources, verdicts, separation, gloss, relation } = candidate;
    const provenance = { ...clone.PROVENANCE, run, model, path, score, sources, learnedAt: new Date().toISOString() };
    const evidence: Evidence = {
      status: candidate.status,
      reason,
      score,
      sources,
      verdicts,
      separation,
      features,
      gloss,
      relation,
      model,
      path,
      wording,
    };
    const saved = saveFinding(lexicon, {
      status,
      reason,
      run,
      task,
      evidence,
      body: { ...writtenUp(lexicon.ontology, clone, { gloss, derivation }), PROVENANCE: provenance },
    });
    if ("duplicateOf" in saved) {
      const twin = { sense: saved.duplicateOf, reason: `${saved.duplicateOf} has these words and this meaning.` };
      return { ...candidate, accepted: false, status: "duplicate", ...twin };
    }
    const { entry, before } = saved;
    const fate = fateOf(candidate, before, entry, run);
    if (entry.status === "rejected") return { ...candidate, ...fate, accepted: false, entry: entry.id };
    const { addition, newConcept } = entry.body.PROVENANCE;
    const accepted = candidate.status === "accepted" && inUse(entry.status);
    return { ...candidate, ...fate, accepted, sense: entry.sense, entry: entry.id, addition, newConcept };
  };
  db.smallTransaction(() => {
    if (!db.count("SELECT count(*) FROM tasks WHERE run = ? AND name = ? AND status != 'done'", run, task)) return;
    const candidates = outcome.candidates.map(save);
    suggestExamples(db, outcome.seed, outcome.generated.slice(0, SEED_EXAMPLES));
    const counts = Object.fromEntries(
      [...groupBy(candidates, ({ status }) => status)].map(([status, group]) => [status, group.length]),
    );
    const reason =
      path === "inverted" ? whyNothingFromWord(candidates, outcome.reason) : whyNothingFromSeed(candidates);
    const values = [
      notices.join("\n"),
      ms,
      JSON.stringify(counts),
      deflateSync(JSON.stringify({ ...outcome, candidates, reason, model })),
      JSON.stringify(lessons),
      model,
      candidates.filter(({ leftQueue }) => leftQueue).length,
      run,
      task,
    ];
    db.run(
      `UPDATE tasks SET status = 'done', error = ?, ms = ?, counts = ?, outcome = ?, lessons = ?, model = ?, withdrawn = ?
       WHERE run = ? AND name = ?`,
      ...values,
    );
  });
}

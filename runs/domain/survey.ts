// A survey is a reading of the corpus that takes too long for a page, so its result is stored.
import { holdingsVersion } from "../../lexicon/store/kept.js";
import type { Stores } from "../job.js";

export interface Watch {
  signal?: AbortSignal;
  /** From 0 to 1. */
  progress?(share: number): void;
}

export interface Survey<Result> {
  /** Its number rises when the result's form or method changes, so that an older result is not read. */
  name: string;
  readsLexicon: boolean;
  /** `earlier` is the result for the same corpora and an earlier lexicon. */
  make(stores: Stores, watch: Watch, earlier?: Result): Promise<Result>;
}

export interface Surveyed<Result> {
  result: Result;
  /** False where the lexicon has changed since. */
  isCurrent: boolean;
}

function versionsOf({ corpus, lexicon }: Stores, { readsLexicon }: Survey<unknown>): [string, string] {
  return [corpus.countingState().version, readsLexicon ? holdingsVersion(lexicon.db) : ""];
}

/** The stored result, if it is for the corpora that are chosen now. */
export function lastSurvey<Result>(stores: Stores, survey: Survey<Result>): Surveyed<Result> | undefined {
  const [corpus, lexicon] = versionsOf(stores, survey);
  const row = stores.lexicon.db.get<{ lexicon: string; body: string }>(
    "SELECT lexicon, body FROM surveys WHERE name = ? AND corpus = ?",
    survey.name,
    corpus,
  );
  return row && { result: JSON.parse(row.body), isCurrent: row.lexicon === lexicon };
}

/** The result for the corpora and the lexicon as they are. */
export async function surveyed<Result>(stores: Stores, survey: Survey<Result>, watch: Watch = {}): Promise<Result> {
  await stores.corpus.uses(); // counting changes the corpora's version
  watch.signal?.throwIfAborted();
  const last = lastSurvey(stores, survey);
  if (last?.isCurrent) return last.result;
  const versions = versionsOf(stores, survey);
  const result = await survey.make(stores, watch, last?.result);
  watch.signal?.throwIfAborted();
  const { db } = stores.lexicon;
  await db.whenFree(() =>
    db.run("REPLACE INTO surveys VALUES (?, ?, ?, ?)", survey.name, ...versions, JSON.stringify(result)),
  );
  return result;
}

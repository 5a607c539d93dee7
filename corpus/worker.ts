import type { MessagePort } from "node:worker_threads";
import { remembered } from "../common/collections.js";
import { messageOf, UserError } from "../common/errors.js";
import { Database } from "../storage/database.js";
import { collocates, collocations } from "./collocations.js";
import { chooseCorpora, removeCorpus, removeFile } from "./corpora.js";
import { countedUses, countUses } from "./counts.js";
import { separation } from "./evidence.js";
import { usesWithin } from "./idiom-uses.js";
import { addFile, rereadFile } from "./ingest.js";
import { patternUses } from "./pattern-uses.js";
import { type Advice, adviceIn } from "./readers/reader.js";
import { sampleOf } from "./sample.js";
import { CORPUS_MIGRATIONS } from "./schema.js";
import { countHits, firstHits, frequencies, search } from "./search.js";
import { addStarterCorpus } from "./starter.js";
import { domainTerms } from "./terms.js";

const OPERATIONS = {
  search,
  firstHits,
  countHits,
  usesWithin,
  separation,
  collocates,
  collocations,
  frequencies,
  patternUses,
  sampleOf,
  domainTerms,
  countUses,
  countedUses,
  addFile,
  rereadFile,
  removeFile,
  addStarterCorpus,
  chooseCorpora,
  removeCorpus,
};
export type Operations = typeof OPERATIONS;

export interface Job {
  path: string;
  operation: keyof Operations;
  values: unknown[];
  /** Where a long operation reports how far it has come. */
  progress?: MessagePort;
}

export type Answer = { value: unknown } | { problem: string; status: number; advice?: Advice };

const connections = new Map<string, Database>();

export default async function work({ path, operation, values, progress }: Job): Promise<Answer> {
  const db = remembered(connections, path, () => new Database(path, CORPUS_MIGRATIONS));
  const report = progress ? [(done: number): void => progress.postMessage(done)] : [];
  try {
    return { value: await (OPERATIONS[operation] as (...values: unknown[]) => unknown)(db, ...values, ...report) };
  } catch (error) {
    // An error loses its class on the way to the other thread.
    if (error instanceof UserError) return { problem: error.message, status: error.status, advice: adviceIn(error) };
    throw new Error(messageOf(error));
  } finally {
    progress?.close();
  }
}

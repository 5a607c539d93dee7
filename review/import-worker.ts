// The thread in which the pages import, so that the server goes on answering meanwhile.
import type { MessagePort } from "node:worker_threads";
import { readLeiaArchive } from "../formats/leia-archive.js";
import { readWordnet } from "../formats/wordnet.js";
import { Lexicon } from "../lexicon/store/lexicon.js";
import { Database } from "../storage/database.js";
import { MIGRATIONS } from "../storage/schema.js";
import { type ImportReport, importKnowledge } from "./import.js";

export interface ImportJob {
  database: string;
  /** Without an archive, WordNet is imported. */
  archive?: { path: string; name: string };
  /** Is told the share of the work that is done. */
  progress: MessagePort;
}

/** About the share of an import's time that reading takes. */
const READING = 0.4;

export default async function work({ database, archive, progress }: ImportJob): Promise<ImportReport> {
  const db = new Database(database, MIGRATIONS);
  try {
    const knowledge = archive ? await readLeiaArchive(archive.path, archive.name) : readWordnet();
    const report = (stored: number): void => progress.postMessage(READING + (1 - READING) * stored);
    report(0);
    return importKnowledge(new Lexicon(db), knowledge, report);
  } finally {
    db.close();
    progress.close();
  }
}

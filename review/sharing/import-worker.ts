// The thread in which the pages import and undo an import, so that the server goes on answering meanwhile.
import type { MessagePort } from "node:worker_threads";
import { UserError } from "../../common/errors.js";
import { readLeiaArchive } from "../../formats/leia-archive.js";
import { readWordnet } from "../../formats/wordnet.js";
import { Lexicon } from "../../lexicon/store/lexicon.js";
import { Database } from "../../storage/database.js";
import { MIGRATIONS } from "../../storage/schema.js";
import { undo } from "../undo.js";
import { type ImportOptions, type ImportReport, importKnowledge, NeedsReplace, previewImport } from "./import.js";
import type { Summary } from "./summary.js";

export interface ImportJob extends Omit<ImportOptions, "progress"> {
  database: string;
  /** The path of an archive. Without one, WordNet is imported. */
  archive?: string;
  isPreview?: boolean;
  /** Is told the share of the work that is done. */
  progress: MessagePort;
}

/** What an import did, or what it would do if the engineer says so. */
export type ImportOutcome = { report: ImportReport } | { preview: Summary };

/** About the share of an import's time that reading takes. */
const READING = 0.4;

export default async function work({
  database,
  archive,
  isPreview,
  progress,
  ...options
}: ImportJob): Promise<ImportOutcome> {
  const db = new Database(database, MIGRATIONS);
  try {
    const knowledge = archive ? await readLeiaArchive(archive, options.name ?? archive) : readWordnet();
    if (isPreview) return { preview: previewImport(new Lexicon(db), knowledge, options) };
    const report = (stored: number): void => progress.postMessage(READING + (1 - READING) * stored);
    report(0);
    return { report: importKnowledge(new Lexicon(db), knowledge, { ...options, progress: report }) };
  } catch (error) {
    if (error instanceof NeedsReplace) return { preview: error.summary };
    throw error;
  } finally {
    db.close();
    progress.close();
  }
}

export interface UndoJob {
  database: string;
  who: string;
  decision: number;
}

/** Returns the reason for a refusal, since an error loses its class on its way out of a thread. */
export function undoImport({ database, who, decision }: UndoJob): { message: string; status: number } | undefined {
  const db = new Database(database, MIGRATIONS);
  try {
    undo(new Lexicon(db), who, decision);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return { message: error.message, status: error.status };
    throw error;
  } finally {
    db.close();
  }
}

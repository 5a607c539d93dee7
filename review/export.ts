import type { ExportedKnowledge } from "../formats/leia-write.js";
import { importedFiles } from "../lexicon/store/base.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Database } from "../storage/database.js";
import { type Entry, entriesWith } from "./entries.js";

export interface ExportOptions {
  /** Also the entries that nobody has approved yet. They keep their learned mark. */
  learned?: boolean;
}

export const exportedEntries = (db: Database, { learned }: ExportOptions): Entry[] =>
  entriesWith(db, learned ? ["approved", "pending"] : ["approved"]);

/** The lexicon and ontology as they stand, with the files that they were imported from. */
export function exportedKnowledge(lexicon: Lexicon, { learned }: ExportOptions): ExportedKnowledge {
  return {
    files: importedFiles(lexicon.db),
    senses: lexicon.bodies().filter((sense) => learned || !sense.LEARNED),
    concepts: lexicon.ontology.all(),
  };
}

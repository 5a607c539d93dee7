import type { Database } from "../storage/database.js";
import { CHOSEN } from "./counting-state.js";
import { DAMAGED } from "./quality.js";
import { BAND } from "./schema.js";
import { IN_SCOPE } from "./sentences.js";

export interface Sample {
  sentences: { text: string; tags: string | null }[];
  /** How many sentences the chosen corpora have. */
  total: number;
}

const LONGEST = 600;
/** Multiples of the golden ratio spread evenly, and follow no period that a file may have. */
const LOT = `sentences.id * 2654435769 % ${BAND}`;

/** About so many whole sentences from all over the chosen corpora, each once. The same corpora give the same ones. */
export function sampleOf(db: Database, size: number): Sample {
  const total = db.count(`SELECT total(sentences) FROM files WHERE ${IN_SCOPE}`, CHOSEN);
  const sentences = db.all<Sample["sentences"][number]>(
    `SELECT text, tags, min(${LOT}) AS lot
     FROM files CROSS JOIN sentences ON sentences.id >= first AND sentences.id < first + files.sentences
     WHERE ${IN_SCOPE} AND ${LOT} < @below AND band != ${DAMAGED} AND length(text) <= ${LONGEST}
     GROUP BY text ORDER BY lot`,
    { ...CHOSEN, below: (BAND * size) / (total || 1) },
  );
  return { sentences: sentences.map(({ text, tags }) => ({ text, tags })), total };
}

// Ten times the lab's lexicon over the lab's ontology: each word is there once as it is, and nine times with a prefix.

import { groupBy } from "../../common/collections.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import type { LabSense } from "../../lexicon/lab-sense.js";

/** No English word starts so, and the copies are spread over the alphabet. */
const PREFIXES = ["BZ", "DZ", "FZ", "HZ", "KZ", "MZ", "PZ", "SZ", "VZ"];

/** Its synonyms get the prefix too, so that no copy is another's duplicate. */
const copyOf = (sense: LabSense, prefix: string): LabSense => ({
  ...sense,
  SENSE: prefix + sense.SENSE,
  WORD: prefix + sense.WORD,
  SYNONYMS: sense.SYNONYMS?.map((synonym) => prefix + synonym) ?? [],
});

export function tenfold({ origin, concepts, senses, files }: Knowledge): Knowledge {
  const copies = PREFIXES.flatMap((prefix) => senses.map((sense) => copyOf(sense, prefix)));
  const copiedFiles = [...groupBy(copies, ({ WORD }) => WORD)].map(([word, own]): [string, Buffer] => [
    `words/${word}.word`,
    Buffer.from(JSON.stringify({ word, senses: Object.fromEntries(own.map((sense) => [sense.SENSE, sense])) })),
  ]);
  return { origin, concepts, senses: [...senses, ...copies], files: new Map([...files, ...copiedFiles]) };
}

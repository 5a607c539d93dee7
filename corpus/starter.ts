import { type PartOfSpeech, readSynsets } from "../english/synsets.js";
import type { Database } from "../storage/database.js";
import { fileWithHash, storeFile, writing } from "./files.js";
import { type Added, reportOn } from "./ingest.js";

export const STARTER_FILE = { name: "WordNet 3.1", hash: "wordnet-3.1", corpus: "wordnet", path: null };

/** WordNet prints its examples without capitals or full stops, which are put back on whole sentences. */
function asSentence(example: string, part: PartOfSpeech): string {
  const isClause =
    /^(\p{Lu}|(he|she|they|we|you|it) )/u.test(example) || (part === "verb" && /^(the|this|his|her|my) /.test(example));
  if (!isClause) return example;
  return `${example.charAt(0).toUpperCase()}${example.slice(1)}${/[.?!]'?$/.test(example) ? "" : "."}`;
}

/** WordNet's example sentences. */
export function addStarterCorpus(db: Database): Promise<Added> {
  return writing(db, async () => {
    const known = fileWithHash(db, STARTER_FILE.hash);
    if (known) return { ...reportOn(db, known), sentences: 0, words: 0, sameAs: known.name };
    const stored = await storeFile(db, STARTER_FILE, async (emit) => {
      for (const part of ["verb", "noun", "adj", "adv"] as const)
        for (const { offset, examples } of readSynsets(part))
          for (const example of examples)
            emit({ text: asSentence(example, part), line: 0, reference: `${part} ${offset}` });
      return { format: "wordnet", givenFormat: null, column: null, encoding: null };
    });
    return reportOn(db, stored);
  });
}

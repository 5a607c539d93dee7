import { UserError } from "../common/errors.js";
import { readSynsets } from "../english/synsets.js";
import type { Database } from "../storage/database.js";
import { type Added, addSentences } from "./ingest.js";
import { BAND } from "./schema.js";

export interface CorpusSummary {
  name: string;
  /** Searches and Path 2 use the chosen corpora. */
  chosen: boolean;
  files: number;
  sentences: number;
  words: number;
}

export function listCorpora(db: Database): CorpusSummary[] {
  return db
    .all<CorpusSummary>(
      `SELECT corpora.name, chosen, count(*) AS files, sum(sentences) AS sentences, sum(words) AS words
       FROM corpora JOIN files ON corpus = corpora.name GROUP BY 1`,
    )
    .map((corpus) => ({ ...corpus, chosen: !!corpus.chosen }));
}

export function requireCorpus(db: Database, name: string): void {
  const names = db.column<string>("SELECT name FROM corpora");
  if (!names.includes(name))
    throw new UserError(`There is no corpus "${name}". There are: ${names.join(", ") || "none"}.`, 404);
}

export function chooseCorpora(db: Database, names: string[]): void {
  for (const name of names) requireCorpus(db, name);
  db.run("UPDATE corpora SET chosen = name IN (SELECT value FROM json_each(?))", JSON.stringify(names));
}

export function removeCorpus(db: Database, name: string): void {
  db.transaction(() => {
    requireCorpus(db, name);
    for (const range of db.all<object>(
      "SELECT first, first + sentences - 1 AS last FROM files WHERE corpus = ?",
      name,
    )) {
      db.run(
        `DELETE FROM fulltext WHERE rowid IN (SELECT band * ${BAND} + id FROM sentences WHERE id BETWEEN @first AND @last)`,
        range,
      );
      db.run("DELETE FROM sentences WHERE id BETWEEN @first AND @last", range);
    }
    db.run("DELETE FROM files WHERE corpus = ?", name);
    db.run("DELETE FROM corpora WHERE name = ?", name);
  });
}

/** WordNet's example sentences. They are printed without capitals or full stops, which are put back. */
export function addStarterCorpus(db: Database): Promise<Added> {
  return addSentences(db, { name: "WordNet 3.1", hash: "wordnet-3.1", corpus: "wordnet" }, async (emit) => {
    for (const part of ["verb", "noun", "adj", "adv"] as const)
      for (const { offset, examples } of readSynsets(part))
        for (const example of examples) {
          const isClause =
            /^(\p{Lu}|(he|she|they|we|you|it) )/u.test(example) ||
            (part === "verb" && /^(the|this|his|her|my) /.test(example));
          const text = isClause
            ? `${example[0].toUpperCase()}${example.slice(1)}${/[.?!]'?$/.test(example) ? "" : "."}`
            : example;
          emit({ text, line: 0, reference: `${part} ${offset}` });
        }
    return "wordnet";
  });
}

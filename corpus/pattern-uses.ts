// How often the chosen corpora use whatever a lexicon may have: a verb's pattern, a compound, a function word or a sign.
import { UserError } from "../common/errors.js";
import { categoryOf } from "../english/pattern.js";
import type { Database } from "../storage/database.js";
import { anyOf } from "./query.js";
import { frequencies } from "./search.js";
import { countCandidates } from "./sentences.js";

export interface LexiconPattern {
  pattern: string;
  /** As a lexicon has it: V, N, PREP. */
  category: string;
}

/** The lab's names for signs. */
const SIGNS = new Map([
  ["*colon*", ":"],
  ["*comma*", ","],
  ["*exclamation mark*", "!"],
  ["*period*", "."],
  ["*question mark*", "?"],
  ["*quote*s", "'s"],
  ["*semi colon*", ";"],
]);

function usesAsWritten(db: Database, words: string): number {
  const sign = SIGNS.get(words);
  const isIndexed = !sign && /[\p{L}\d]/u.test(words);
  return countCandidates(db, { text: sign ?? words, candidates: isIndexed ? anyOf([words]) : undefined });
}

function usesOf(db: Database, { pattern, category }: LexiconPattern): number {
  const searched = categoryOf(category);
  if (!searched || category === "ADV") return usesAsWritten(db, pattern);
  try {
    return frequencies(db, [{ pattern, category: searched }])[0]?.sentences ?? 0;
  } catch (error) {
    // A lexicon can hold what no search takes, such as the verb "X".
    if (error instanceof UserError) return usesAsWritten(db, pattern);
    throw error;
  }
}

/** The sentences with each pattern. */
export const patternUses = (db: Database, patterns: LexiconPattern[]): number[] =>
  patterns.map((pattern) => usesOf(db, pattern));

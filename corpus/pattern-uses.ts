// How often the chosen corpora use whatever a lexicon may have: a verb's pattern, a compound, a function word or a sign.
import { UserError } from "../common/errors.js";
import { categoryOf } from "../english/pattern.js";
import type { Database } from "../storage/database.js";
import { anyOf, type Query, queryOf } from "./query.js";
import { sample } from "./search.js";
import { candidateSentences, countCandidates } from "./sentences.js";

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

/** A sample grows until it has this many hits. */
const ENOUGH_HITS = 10;
const SAMPLES = [30, 200];

/** A large count is a rough estimate, but 0 is given only after every candidate was read. */
function usesFound(db: Database, query: Query, candidates: number): number {
  for (const size of SAMPLES) {
    const decided = sample(db, query, candidates, size);
    const found = decided.filter(Boolean).length;
    if (decided.length === candidates) return found;
    if (found >= (size === SAMPLES.at(-1) ? 1 : ENOUGH_HITS)) return Math.round((candidates * found) / decided.length);
  }
  let found = 0;
  for (const { text, tags } of candidateSentences(db, query))
    if (query.decide(text, tags) && ++found === ENOUGH_HITS) break;
  return found;
}

function usesOf(db: Database, { pattern, category }: LexiconPattern): number {
  const searched = categoryOf(category);
  if (!searched || category === "ADV") return usesAsWritten(db, pattern);
  try {
    const query = queryOf(pattern, searched);
    const candidates = countCandidates(db, query);
    // A lexicon may file "a few" as a noun. Words that stand together so are its expression, however they are parsed.
    return searched !== "V" && pattern.includes(" ") ? candidates : usesFound(db, query, candidates);
  } catch (error) {
    // A lexicon can hold what no search takes, such as the verb "X".
    if (error instanceof UserError) return usesAsWritten(db, pattern);
    throw error;
  }
}

/** The sentences with each pattern. */
export const patternUses = (db: Database, patterns: LexiconPattern[]): number[] =>
  patterns.map((pattern) => usesOf(db, pattern));

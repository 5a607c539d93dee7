// The stored counts know only WordNet's expressions. The words of any other are found here, by searching for it.
import type { Database } from "../storage/database.js";
import { expressionOf } from "./expression.js";
import { isLoose, parseSentence } from "./match.js";
import { occurrenceAt } from "./occurrences.js";
import { queryOf } from "./query.js";
import { candidateSentences } from "./sentences.js";
import { type Use, usesByToken } from "./uses.js";

/** A counted use that is a word of an idiom: "shot" in "took a shot at the title". */
export interface UseWithin extends Use {
  /** Names the word's place in the corpus, since two idioms may share it. */
  token: string;
}

function usesOfIdiom(db: Database, pattern: string): UseWithin[] {
  const query = queryOf(pattern);
  if (query.category !== "V") return [];
  const expression = expressionOf(query.text);
  const within: UseWithin[] = [];
  for (const { id, text, tags } of candidateSentences(db, query)) {
    if (!query.decide(text, tags)) continue;
    const parse = parseSentence(text, tags);
    const uses = usesByToken(parse);
    const places = parse.tokens.flatMap(({ word }, verb) => {
      const found = expression.forms.includes(word) && occurrenceAt(parse, expression, verb);
      return found && !isLoose(parse.tokens, expression, found) ? [verb, ...found.parts] : [];
    });
    within.push(...places.flatMap((at) => (uses[at] ? { ...uses[at], token: `${id} ${at}` } : [])));
  }
  return within;
}

/** For each pattern, the uses that its words were counted as, in the chosen corpora. */
export const usesWithin = (db: Database, patterns: string[]): UseWithin[][] =>
  patterns.map((pattern) => usesOfIdiom(db, pattern));

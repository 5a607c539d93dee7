import { UserError } from "../common/errors.js";
import { allForms, lemmaOf } from "../english/inflect.js";
import { checkLength, OBJECT, tokensOf } from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "../english/words.js";
import { type Expression, expressionOf, MAX_GAP, match } from "./match.js";
import type { Match, Span } from "./types.js";

export interface Query {
  /** An FTS5 expression that every hit satisfies. Absent where the pattern has no letters or digits to index. */
  candidates?: string;
  text: string;
  decide(sentence: string, tags?: string | null): Match | undefined;
}

export const quoted = (term: string): string => `"${term.replaceAll('"', '""')}"`;
export const anyOf = (terms: string[]): string => `(${terms.map(quoted).join(" OR ")})`;
const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("'", "['’]");

/** Anything that is not a verb and plain words is searched as the text that it is: "don't", "NEAR(". */
function literalQuery(words: string[], text: string): Query {
  const heads = verbIndex().has(words[0]) ? allForms(words[0]) : [words[0]];
  const phrases = heads.map((head) => [head, ...words.slice(1)].join(" "));
  const edge = (character: string | undefined, guard: string): string =>
    /[\p{L}\d]/u.test(character ?? "") ? guard : "";
  const source = `${edge(text[0], "(?<![\\p{L}\\d])")}(?:${phrases.map(escaped).join("|")})${edge(text.at(-1), "(?![\\p{L}\\d])")}`;
  const expression = new RegExp(source, "giu");
  return {
    text,
    candidates: /[\p{L}\d]/u.test(text) ? anyOf(phrases) : undefined,
    decide(sentence) {
      const spans = [...sentence.matchAll(expression)].map(
        ({ index, 0: found }): Span => [index, index + found.length],
      );
      return spans.length ? { spans } : undefined;
    },
  };
}

/** A test far cheaper than tagging: does the particle come soon after a form of the verb? */
function withinReach(sentence: string, { forms, parts: [first] }: Expression): boolean {
  if (!first?.isPreposition) return true;
  const words = sentence.toLowerCase().split(/[^\p{L}]+/u);
  return words.some(
    (word, at) => forms.includes(word) && words.slice(at + 1, at + 2 + MAX_GAP).includes(first.forms[0]),
  );
}

export function queryOf(pattern: string): Query {
  checkLength(pattern);
  const tokens = tokensOf(pattern.replaceAll("\0", " "));
  const words = tokens.filter((word) => word !== OBJECT);
  if (words.length === 0)
    throw new UserError('Type an expression to search for, such as "take on" or "put X on hold".');
  const verb = verbIndex().has(words[0]) ? words[0] : (lemmaOf(words[0]) ?? words[0]);
  const isFunctionWord = [DETERMINERS, PREPOSITIONS, PRONOUNS].some((set) => set.has(verb));
  const isVerb = verbIndex().has(verb) || (!isFunctionWord && PREPOSITIONS.has(words[1]));
  if (!isVerb || !words.every((word) => /^\p{L}+$/u.test(word) || DETERMINERS.has(word)))
    return literalQuery(pattern.toLowerCase().trim().split(/\s+/), words.join(" "));

  const expression = expressionOf([verb, ...tokens.slice(tokens.indexOf(words[0]) + 1)].join(" "));
  return {
    text: words.join(" "),
    // FTS5's NEAR takes twice as long as AND, and ignores order.
    candidates: [expression.forms, ...expression.parts.map(({ forms }) => forms)].map(anyOf).join(" AND "),
    decide: (sentence, tags) => (withinReach(sentence, expression) ? match(sentence, expression, tags) : undefined),
  };
}

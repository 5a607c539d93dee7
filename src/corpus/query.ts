import { verbIndex } from "../dictionary/synsets.js";
import { DETERMINERS, PREPOSITIONS, PRONOUNS } from "../dictionary/words.js";
import { UserError } from "../errors.js";
import { allForms, lemmaOf } from "../lexicon/inflect.js";
import { checkLength, OBJECT, tokensOf } from "../lexicon/pattern.js";
import { expressionOf, MAX_GAP, match } from "./match.js";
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
    return literalQuery(words, words.join(" "));

  const expression = expressionOf([verb, ...tokens.slice(tokens.indexOf(words[0]) + 1)].join(" "));
  const [first, ...rest] = expression.parts.map(({ forms }) => forms);
  const within = (form: string): string[] => first.map((word) => `NEAR(${quoted(form)} ${quoted(word)}, ${MAX_GAP})`);
  const head = first ? `(${expression.forms.flatMap(within).join(" OR ")})` : anyOf(expression.forms);
  // NEAR ignores order. This test costs a fiftieth of tagging, and spares most sentences that have the words reversed.
  const inOrder = expression.parts[0]?.isPreposition
    ? new RegExp(`(?:${expression.forms.join("|")})\\P{L}(?:.*\\P{L})?${first[0]}(?!\\p{L})`, "iu")
    : undefined;
  return {
    text: words.join(" "),
    candidates: [head, ...rest.map(anyOf)].join(" AND "),
    decide: (sentence, tags) => (inOrder?.test(sentence) === false ? undefined : match(sentence, expression, tags)),
  };
}

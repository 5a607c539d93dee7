import { byText } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { allForms, lemmaOf } from "../english/inflect.js";
import {
  CATEGORY_NAMES,
  type Category,
  checkLength,
  elementsOf,
  normalizePattern,
  PLACES,
  verbOf,
  wordsOf,
} from "../english/pattern.js";
import { verbIndex } from "../english/synsets.js";
import { withoutAccents, withoutTypesetting } from "../english/tokens.js";
import { isFunctionWord, listedCategory, soughtPattern } from "../english/typed.js";
import { frequency } from "../english/usage.js";
import { PREPOSITIONS } from "../english/words.js";
import { type Compound, compoundOf, escaped, matchCompound } from "./compounds.js";
import { type Expression, expressionOf, type Part } from "./expression.js";
import { match } from "./match.js";
import type { Match, Span } from "./types.js";

export interface Query {
  /** An FTS5 expression that every hit satisfies. Absent where the pattern has no letters or digits to index. */
  candidates?: string;
  text: string;
  /** Absent for plain text. */
  category?: Category;
  /** What is looked for, in words. */
  description: string;
  decide(sentence: string, tags?: string | null): Match | undefined;
}

const WORD = /^\p{L}+(['-]\p{L}+)*$/u;
const LETTER_OR_DIGIT = /[\p{L}\d]/u;

const quoted = (term: string): string => `"${term.replaceAll('"', '""')}"`;
export const anyOf = (terms: string[]): string => `(${terms.map(quoted).join(" OR ")})`;

/** A word that no dictionary has may be a new verb, such as "facetime". */
const mayBeVerb = (word: string): boolean =>
  verbIndex().has(word) ||
  (/^[a-z]{4,}$/.test(word) && !isFunctionWord(word) && !frequency(word, "noun") && !frequency(word, "adj"));

/** Anything that is not a verb and plain words is searched as the text that it is: "don't", "NEAR(". */
function literalQuery(text: string): Query {
  const [head = "", ...rest] = text.split(" ");
  const phrases = (mayBeVerb(head) ? allForms(head) : [head]).map((form) => [form, ...rest].join(" "));
  const before = LETTER_OR_DIGIT.test(text.slice(0, 1)) ? "(?<![\\p{L}\\d])" : "";
  const after = LETTER_OR_DIGIT.test(text.slice(-1)) ? "(?![\\p{L}\\p{M}\\d])" : "";
  const expression = new RegExp(`${before}(?:${phrases.map(escaped).join("|")})${after}`, "giu");
  return {
    text,
    description: `the text “${text}”, in any letter case`,
    candidates: LETTER_OR_DIGIT.test(text) ? anyOf(phrases) : undefined,
    decide(sentence) {
      const spans = Array.from(
        sentence.matchAll(expression),
        ({ index, 0: found }): Span => [index, index + found.length],
      );
      return spans.length ? { spans } : undefined;
    },
  };
}

/** The index cuts "isn't" into "isn" and "t". */
const indexed = (forms: string[]): string[] =>
  forms.flatMap((form) => {
    if (form === "n't") return ["t"];
    return /^(is|are|was|were|has|have|had|do|does|did|need|dare)$/.test(form) ? [form, `${form}n`] : [form];
  });

function describe({ forms, parts, places, clause }: Expression): string {
  const wordsOfPart = ({ forms: [word], possessor }: Part): string =>
    `“${word}”${possessor ? " after a possessive" : ""}`;
  const clauses = { infinitive: "an infinitive", gerund: "an -ing form", clause: "a clause" };
  const objects = places.filter(({ form }) => form === "noun").map(({ name }) => `a phrase for ${name}`);
  const rest = [...parts.map(wordsOfPart), ...objects, ...(clause ? [clauses[clause]] : [])];
  return `the verb ${forms.join(", ")}${rest.length ? ` with ${rest.join(" and ")}` : ""}`;
}

/** "found out" is meant as "find out", although "found" is a verb too. */
function withLikeliestVerb(pattern: string): string {
  const verb = verbOf(pattern);
  const other = (lemmaOf(verb) ?? verb) + pattern.slice(verb.length);
  return !verbIndex().has(wordsOf(pattern)) && verbIndex().has(wordsOf(other)) ? other : pattern;
}

function isExpression(pattern: string): boolean {
  const verb = verbOf(pattern);
  const elements = elementsOf(pattern);
  const bracketsPair = /^[^()]*(\([^()]+\)[^()]*)*$/.test(pattern);
  if (!bracketsPair || !WORD.test(verb) || verb.includes("'")) return false;
  if (elements.some((element) => element.kind === "word" && !WORD.test(element.word))) return false;
  if (verbIndex().has(verb) || verbIndex().has(wordsOf(pattern))) return true;
  // A word that no dictionary has is taken for a verb where the pattern uses it as one: "facetime X", "vibe with".
  const [next] = elements;
  const isUsedAsVerb =
    elements.some(({ kind }) => kind === "place") || (next?.kind === "word" && PREPOSITIONS.has(next.word));
  return !isFunctionWord(verb) && isUsedAsVerb;
}

function compoundQuery(typed: string, category: Compound["category"]): Query {
  const text = typed.toLowerCase().replace(/^["“](.*)["”]$/, "$1");
  const words = withoutAccents(text)
    .split(/[ _-]+/)
    .filter(Boolean);
  if (words.length === 0) throw new UserError('Type a word to search for, such as "pink slip" or "jobless".');
  if (!words.every((word) => LETTER_OR_DIGIT.test(word))) return literalQuery(text);
  const compound = compoundOf(words, category);
  const phrases = compound.writings.map((writing) => writing.join(" "));
  return {
    text,
    category,
    description: `the ${CATEGORY_NAMES[category]} ${phrases.join(", ")}`,
    candidates: anyOf(phrases),
    decide: (sentence, tags) => matchCompound(sentence, compound, tags),
  };
}

const unquoted = (text: string): string =>
  text
    .toLowerCase()
    .replace(/^["“](.*[\p{L}\d].*)["”]$/u, "$1")
    .trim();

/** Words that are no verb's are found in every form where the dictionary has them: "cafe", "attorney general". */
function plainQuery(typed: string): Query {
  const text = unquoted(typed);
  const category = listedCategory(text);
  return category ? compoundQuery(text, category) : literalQuery(text);
}

function readQuery(typed: string, category: Category): Query {
  checkLength(typed);
  const text = withoutTypesetting(typed.normalize())
    .replace(/[\s\0]+/g, " ")
    .trim();
  if (category !== "V") return compoundQuery(text, category);
  const normalized = normalizePattern(text);
  if (!text || PLACES.includes(normalized))
    throw new UserError('Type an expression to search for, such as "take on" or "put X on hold".');
  const sought = soughtPattern(text);
  if (!isExpression(sought)) return plainQuery(text);
  const pattern = withLikeliestVerb(sought);
  const expression = expressionOf(pattern);
  const terms = [expression.forms, ...expression.parts.map(({ forms }) => forms)];
  return {
    text: pattern,
    category: "V",
    description: describe(expression),
    // FTS5's NEAR takes twice as long as AND, and ignores order.
    candidates: terms.map((forms) => anyOf(indexed(forms))).join(" AND "),
    decide: (sentence, tags) => match(sentence, expression, tags),
  };
}

/** A candidate's pattern is asked for once for each of its sentences. */
const verbQuery = byText((typed) => readQuery(typed, "V"), 500);

export const queryOf = (typed: string, category: Category = "V"): Query =>
  category === "V" ? verbQuery(typed) : readQuery(typed, category);

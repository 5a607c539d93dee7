// Finds a noun or an adjective of one or more words, whether they are written apart, with hyphens or as one.
import { groupBy, lazy, unique } from "../common/collections.js";
import { lemmaOf } from "../english/inflect.js";
import { adjectiveForms, dictionaryForm } from "../english/lemmas.js";
import { nounForms } from "../english/nouns.js";
import { earlyHead, isOnlyPlural } from "../english/odd-plurals.js";
import { Parse, type Token } from "../english/parser/parse.js";
import { tokenize, withoutAccents } from "../english/tokens.js";
import { frequency } from "../english/usage.js";
import { PARTICLES, PREPOSITIONS } from "../english/words.js";
import type { Match, Span } from "./types.js";

export interface Compound {
  category: "N" | "ADJ" | "ADV";
  /** Each way to write it, as its words: pink and slips, or pinkslips. */
  writings: string[][];
  finder: RegExp;
}

const SHORTEST_PIECE = 3;

/** Each Latin letter with its accented forms. */
const ACCENTED = groupBy(
  Array.from({ length: 0x180 - 0xc0 }, (_, at) => String.fromCharCode(0xc0 + at)),
  withoutAccents,
);

function withAnyAccent(letter: string): string {
  const forms = ACCENTED.get(letter);
  return forms ? `[${letter}${forms.join("")}]\\p{M}*` : letter;
}

/** A regular expression for a text in lower case, with any apostrophes and accents. */
export const escaped = (text: string): string =>
  withoutAccents(text)
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/['’]/g, "['’]")
    .replace(/[a-z]/g, withAnyAccent);

const isContentWord = (word: string): boolean =>
  word.length >= SHORTEST_PIECE && (["noun", "verb", "adj"] as const).some((part) => frequency(word, part) > 0);

/** "layoff" may be written "lay-off", but "notable" is not "not able". */
function splitsOf(word: string): string[][] {
  const splits = Array.from(word, (_, at) => [word.slice(0, at), word.slice(at)]);
  return splits.filter((pieces) => pieces.every((piece) => isContentWord(piece) || PARTICLES.has(piece)));
}

const withFormsAt = (words: string[], at: number, formsOf: (word: string) => string[]): string[][] =>
  formsOf(words[at] ?? "").map((form) => words.with(at, form));

const inAnyNumber = (noun: string): string[] =>
  unique([noun, isOnlyPlural(noun) ? noun : dictionaryForm(noun, "noun")]).flatMap(nounForms);

/** The last word inflects, and so does an earlier head: "mothers-in-law", "attorneys general". */
function inflected(words: string[], category: Compound["category"]): string[][] {
  const last = words.length - 1;
  if (category === "ADV") return [words];
  if (category === "ADJ")
    return last === 0 || frequency(words[last] ?? "", "adj") ? withFormsAt(words, last, adjectiveForms) : [words];
  const head = earlyHead(words);
  // In "lay-off" the first word is a verb.
  const isVerb = head === last - 1 && PREPOSITIONS.has(words[last] ?? "") && !!lemmaOf(words[head] ?? "");
  const heads = head === undefined || isVerb ? [last] : [last, head];
  return heads.flatMap((at) => withFormsAt(words, at, inAnyNumber));
}

/** The words must be in lower case. */
export function compoundOf(words: string[], category: Compound["category"]): Compound {
  const divisions = words.length > 1 ? [words] : [words, ...words.flatMap(splitsOf)];
  const apart = divisions.flatMap((division) => inflected(division, category));
  const joined = apart.map((writing) => [writing.join("")]);
  const writings = unique([...apart, ...joined].map((writing) => writing.join(" "))).map((text) => text.split(" "));
  const choices = apart.map((writing) => writing.map(escaped).join("[ -]?"));
  // To build it takes milliseconds, and many words have no sentence to look in.
  const finder = lazy(() => new RegExp(`(?<![\\p{L}\\d]-?)(?:${choices.join("|")})(?!-?[\\p{L}\\p{M}\\d])`, "giu"));
  return {
    category,
    writings,
    get finder() {
      return finder();
    },
  };
}

/** Whether the parser takes a word for another part of speech, which the dictionary also has it as. */
function isOtherPart({ word, tag, relation }: Token, category: Compound["category"]): boolean {
  if (category === "ADV") return tag !== "ADV" && frequency(word, tag === "ADJ" ? "adj" : "noun") > 0;
  if (tag === "VERB" || tag === "AUX") return !!lemmaOf(word) && !(category === "ADJ" && relation === "modifier");
  if (tag === "ADV") return frequency(word, "adv") > 0;
  if (tag === "ADJ") return category === "N" && frequency(dictionaryForm(word, "adj"), "adj") > 0;
  return tag === "NOUN" && category === "ADJ" && frequency(dictionaryForm(word, "noun"), "noun") > 0;
}

function isUsedAs(tokens: Token[], category: Compound["category"]): boolean {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) return false;
  if (first === last) return !isOtherPart(first, category);
  if (category !== "N" || (last.tag === "ADJ" && first.tag !== "VERB" && earlyHead([first.word, last.word]) === 0))
    return true;
  // "They lay off clerks" has no layoff.
  return PREPOSITIONS.has(last.word) ? first.tag !== "VERB" : !isOtherPart(last, category);
}

export function matchCompound(text: string, { finder, category }: Compound, tags?: string | null): Match | undefined {
  const written = Array.from(text.matchAll(finder), ({ index, 0: found }): Span => [index, index + found.length]);
  if (written.length === 0) return undefined;
  const { tokens } = new Parse(tokenize(text), tags);
  const tokensIn = ([from, to]: Span): Token[] => tokens.filter(({ start, end }) => start < to && end > from);
  const spans = written.filter((span) => isUsedAs(tokensIn(span), category));
  return spans.length ? { spans } : undefined;
}

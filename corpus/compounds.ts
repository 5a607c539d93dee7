// Finds a noun or an adjective of one or more words, whether they are written apart, with hyphens or as one.
import { unique } from "../common/collections.js";
import { lemmaOf } from "../english/inflect.js";
import { adjectiveForms, dictionaryForm } from "../english/lemmas.js";
import { nounForms } from "../english/nouns.js";
import { Parse, type Token } from "../english/parser/parse.js";
import { tokenize } from "../english/tokens.js";
import { frequency } from "../english/usage.js";
import { PARTICLES, PREPOSITIONS } from "../english/words.js";
import type { Match, Span } from "./types.js";

export interface Compound {
  category: "N" | "ADJ";
  /** Each way to write it, as its words: pink and slips, or pinkslips. */
  writings: string[][];
  finder: RegExp;
}

const SHORTEST_PIECE = 3;

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]");

const isContentWord = (word: string): boolean =>
  word.length >= SHORTEST_PIECE && (["noun", "verb", "adj"] as const).some((part) => frequency(word, part) > 0);

/** "layoff" may be written "lay-off", but "notable" is not "not able". */
function splitsOf(word: string): string[][] {
  const splits = Array.from(word, (_, at) => [word.slice(0, at), word.slice(at)]);
  return splits.filter((pieces) => pieces.every((piece) => isContentWord(piece) || PARTICLES.has(piece)));
}

const withFormsAt = (words: string[], at: number, formsOf: (word: string) => string[]): string[][] =>
  formsOf(words[at] ?? "").map((form) => words.with(at, form));

const inAnyNumber = (noun: string): string[] => unique([noun, dictionaryForm(noun, "noun")]).flatMap(nounForms);

/** The last word inflects, and so does a noun before a preposition: "mothers-in-law", "passers-by". */
function inflected(words: string[], category: Compound["category"]): string[][] {
  const last = words.length - 1;
  if (category === "ADJ")
    return last === 0 || frequency(words[last] ?? "", "adj") ? withFormsAt(words, last, adjectiveForms) : [words];
  const head = words.findIndex((word, at) => at > 0 && PREPOSITIONS.has(word)) - 1;
  const isNoun = head >= 0 && !lemmaOf(words[head] ?? "");
  const heads = isNoun || (head >= 0 && head < last - 1) ? [last, head] : [last];
  return heads.flatMap((at) => withFormsAt(words, at, inAnyNumber));
}

/** The words must be in lower case. */
export function compoundOf(words: string[], category: Compound["category"]): Compound {
  const divisions = words.length > 1 ? [words] : [words, ...words.flatMap(splitsOf)];
  const apart = divisions.flatMap((division) => inflected(division, category));
  const joined = apart.map((writing) => [writing.join("")]);
  const writings = unique([...apart, ...joined].map((writing) => writing.join(" "))).map((text) => text.split(" "));
  const choices = apart.map((writing) => writing.map(escaped).join("[ -]?"));
  const finder = new RegExp(`(?<![\\p{L}\\d]-?)(?:${choices.join("|")})(?!-?[\\p{L}\\d])`, "giu");
  return { category, writings, finder };
}

/** Whether the parser takes a word for another part of speech, which the dictionary also has it as. */
function isOtherPart({ word, tag, relation }: Token, category: Compound["category"]): boolean {
  if (tag === "VERB" || tag === "AUX") return !!lemmaOf(word) && !(category === "ADJ" && relation === "modifier");
  if (tag === "ADV") return frequency(word, "adv") > 0;
  if (tag === "ADJ") return category === "N" && frequency(dictionaryForm(word, "adj"), "adj") > 0;
  return tag === "NOUN" && category === "ADJ" && frequency(dictionaryForm(word, "noun"), "noun") > 0;
}

function isUsedAs(tokens: Token[], category: Compound["category"]): boolean {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) return false;
  if (first === last) return !isOtherPart(first, category);
  if (category === "ADJ") return true;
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

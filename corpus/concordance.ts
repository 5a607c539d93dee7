// Hits as lines of a concordance: cut at their key word, and sorted by what stands beside it.
import { withoutAccents } from "../english/tokens.js";
import type { Hit, Span } from "./types.js";

export const SORTS = ["best", "left", "right"] as const;
export type Sort = (typeof SORTS)[number];

/** A stretch of a sentence: a word of the expression, what fills a place, or neither. */
export interface Piece {
  text: string;
  marked?: boolean;
  place?: string;
}

/** The word that a concordance keeps in one column: the verb, or else the first thing found. */
export const keyOf = ({ verb, spans }: Hit): Span => verb ?? spans[0] ?? [0, 0];

/** The pieces of a hit's sentence between two offsets. */
export function piecesOf({ sentence, spans, fillers = [] }: Hit, from = 0, to = sentence.length): Piece[] {
  const marks = [...spans.map((span) => ({ span, marked: true })), ...fillers].sort((a, b) => a.span[0] - b.span[0]);
  const cut = (start: number, end: number): string =>
    sentence.slice(Math.max(from, start), Math.max(from, Math.min(to, end)));
  const pieces = marks.flatMap(({ span: [start, end], ...kind }, at) => [
    { text: cut(marks[at - 1]?.span[1] ?? 0, start) },
    { text: cut(start, end), ...kind },
  ]);
  return [...pieces, { text: cut(marks.at(-1)?.span[1] ?? 0, to) }].filter(({ text }) => text);
}

const wordsIn = (text: string): string[] => withoutAccents(text.toLowerCase()).match(/[\p{L}\d]+/gu) ?? [];

/** The words beside the key word, nearest first. */
function contextOf(hit: Hit, side: Sort): string {
  const [start, end] = keyOf(hit);
  const words = side === "left" ? wordsIn(hit.sentence.slice(0, start)).reverse() : wordsIn(hit.sentence.slice(end));
  return words.join(" ");
}

export function sorted(hits: Hit[], sort: Sort): Hit[] {
  if (sort === "best") return hits;
  return hits
    .map((hit) => ({ hit, context: contextOf(hit, sort) }))
    .sort((a, b) => Number(a.context > b.context) - Number(a.context < b.context))
    .map(({ hit }) => hit);
}

import { opensNounPhrase, type Token, tag } from "../english/tagger.js";
import { PREPOSITIONS } from "../english/words.js";
import { objectAfter, objectBetween } from "./noun-phrases.js";
import { isPassive } from "./phrases.js";
import type { Span } from "./types.js";

function located(sentence: string, spans: Span[]): { tokens: Token[]; marked: number[]; first: number; last: number } {
  const tokens = tag(sentence);
  const marked = spans.map(([at]) => tokens.findIndex(({ start }) => start === at));
  return { tokens, marked, first: marked[0] ?? -1, last: marked.at(-1) ?? -1 };
}

/** Whether the marked expression has an object: "buffed the table", "took him on", "was buffed". Unmarked, it is taken to. */
export function showsObject(sentence: string, spans: Span[]): boolean {
  const { tokens, marked, first, last } = located(sentence, spans);
  if (first < 0) return true;
  const endsInPreposition = PREPOSITIONS.has(tokens[last]?.word ?? "");
  const inside =
    endsInPreposition && marked.slice(1).some((at, index) => objectBetween(tokens, marked[index] ?? at, at));
  return isPassive(tokens, first) || inside || (opensNounPhrase(tokens[last + 1]) && !!objectAfter(tokens, last));
}

/**
 * Whether the marked expression plainly has no object: "hunkered down under the roof", "made him see red."
 * An unclear case, such as "took a stab at predicting it", neither shows an object nor lacks one.
 */
export function lacksObject(sentence: string, spans: Span[]): boolean {
  const { tokens, marked, first, last } = located(sentence, spans);
  if (first < 0 || isPassive(tokens, first)) return false;
  const inside = tokens.some(
    (token, at) => at > first && at < last && !marked.includes(at) && token.tag !== "ADV" && !/^an?$/.test(token.word),
  );
  const next = tokens[last + 1];
  return !inside && (!next || PREPOSITIONS.has(next.word) || /^([.,;!?]|and|but|or)$/.test(next.word));
}

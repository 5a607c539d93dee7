import { isNominal, opensNounPhrase, type Token, tag } from "../english/tagger.js";
import { PREPOSITIONS } from "../english/words.js";
import { isPassive } from "./phrases.js";
import type { Span } from "./types.js";

const WHEN = /^(yesterday|today|tonight|tomorrow|last|next|every|all|there|here)$/;

function located(sentence: string, spans: Span[]): { tokens: Token[]; marked: number[]; first: number; last: number } {
  const tokens = tag(sentence);
  const marked = spans.map(([at]) => tokens.findIndex(({ start }) => start === at));
  return { tokens, marked, first: marked[0] ?? -1, last: marked.at(-1) ?? -1 };
}

/** Whether the marked expression has an object: "buffed the table", "took him on", "was buffed". Unmarked, it is taken to. */
export function showsObject(sentence: string, spans: Span[]): boolean {
  const { tokens, marked, first, last } = located(sentence, spans);
  if (first < 0) return true;
  const inside = tokens.some(
    (token, at) =>
      at > first &&
      at < last &&
      !marked.includes(at) &&
      isNominal(token) &&
      !isNominal(tokens[at + 1]) &&
      PREPOSITIONS.has(tokens[last]?.word ?? ""),
  );
  const next = tokens[last + 1];
  return (
    isPassive(tokens, first) ||
    inside ||
    (!!next && opensNounPhrase(next) && !PREPOSITIONS.has(next.word) && !WHEN.test(next.word))
  );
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

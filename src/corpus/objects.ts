import { PREPOSITIONS } from "../dictionary/words.js";
import { isNominal, opensNounPhrase, tag } from "./tagger.js";
import type { Span } from "./types.js";

const WHEN = /^(yesterday|today|tonight|tomorrow|last|next|every|all|there|here)$/;

/** Whether the marked expression has an object: "buffed the table", "took him on", "was buffed". Unmarked, it is taken to. */
export function showsObject(sentence: string, spans: Span[]): boolean {
  const tokens = tag(sentence);
  const marked = spans.map(([at]) => tokens.findIndex(({ start }) => start === at));
  const [first = -1, last = -1] = [marked[0], marked.at(-1)];
  if (first < 0) return true;
  const passive =
    /^(is|are|was|were|be|been|being)$/.test(tokens[first - 1]?.word) && !tokens[first].word.endsWith("ing");
  const inside = tokens.some(
    (token, at) =>
      at > first &&
      at < last &&
      !marked.includes(at) &&
      isNominal(token) &&
      !isNominal(tokens[at + 1]) &&
      PREPOSITIONS.has(tokens[last].word),
  );
  const next = tokens[last + 1];
  return passive || inside || (opensNounPhrase(next) && !PREPOSITIONS.has(next.word) && !WHEN.test(next.word));
}

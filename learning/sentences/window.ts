import { queryOf } from "../../corpus/query.js";
import { type Category, verbOf } from "../../english/pattern.js";

/** Words far from the expression cost time and tell little. */
export const WINDOW = 22;
const WORDS_BEFORE = 10;

/** A long sentence cut to the words around an expression. */
export function around(sentence: string, mwe: string, category: Category = "V"): string {
  const words = sentence.split(" ");
  if (words.length <= WINDOW) return sentence;
  const found = queryOf(mwe, category).decide(sentence) ?? queryOf(verbOf(mwe)).decide(sentence);
  const start = found?.spans[0]?.[0];
  if (start === undefined) return sentence;
  const verbAt = sentence.slice(0, start).split(" ").length - 1;
  const from = Math.max(0, Math.min(verbAt - WORDS_BEFORE, words.length - WINDOW));
  const [opening, closing] = [from > 0 ? "... " : "", from + WINDOW < words.length ? " ..." : ""];
  return `${opening}${words.slice(from, from + WINDOW).join(" ")}${closing}`;
}

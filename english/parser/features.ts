import type { Word } from "../tokens.js";
import { PREPOSITIONS } from "../words.js";

/** In a headline or a shout, capitals say nothing about a word. */
export function isHeadline(words: Word[]): boolean {
  let capitalised = 0;
  for (const word of words) capitalised += Number(word.capitalised);
  return capitalised > 2 && capitalised > 0.7 * words.filter(({ word }) => /^\p{L}/u.test(word)).length;
}

/** "well-known" behaves like "known", but "sold-out" not like "out". */
function keyOf(word: string): string {
  const last = /(?<=\w-)\w+$/.exec(word)?.[0];
  if (last) return PREPOSITIONS.has(last) ? `-${last}` : last;
  return word.replace(/(\W)\1\1+/, "$1$1");
}

/** What the network sees of a word: itself, its endings and its shape. */
export function featuresOf(word: string, capitalised: boolean): string[] {
  const plain = word.slice(-40).replace(/\d+/g, (digits) => "0".repeat(Math.min(4, digits.length)));
  const shape = [capitalised && "capital", /\w-\w/.test(plain) && "hyphen", plain.includes("0") && "digit"];
  return [
    `word ${keyOf(plain)}`,
    `ending ${plain.slice(-3)}`,
    `tail ${plain.slice(-2)}`,
    `shape ${shape.filter(Boolean).join(" ")}`,
  ];
}

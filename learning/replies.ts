import { uniqueBy } from "../common/collections.js";
import { OBJECT, tokensOf, wordsOf } from "../english/pattern.js";
import type { Reply } from "../models/model.js";

const MARKER = /^\s*(?:\d+[.)]|[-*•–])\s+/;
const PLACEHOLDER =
  /\(?\b(?:some(?:one|body|thing)(?!')|sth|sb)\b\.?(?:(?:\/| or )(?:some(?:one|body|thing)|sth|sb))?\)?/gi;
const CHATTER =
  /^(sure|certainly|of course|okay|here|note that|i|these|this|they|hope|let me|none|no|sorry|phrasal|thank)\b/i;

/** "**bring in** - to recruit" is "bring in", and "put something on hold" is "put X on hold". */
function asPattern(item: string): string | undefined {
  const emphasised = /\*\*(.+?)\*\*/.exec(item)?.[1] ?? item;
  const [head] = emphasised.replace(PLACEHOLDER, OBJECT).split(/\s[-–—=]\s|[:(–—]/);
  const text = head.replace(/^[\s"'“‘`*[]+|[\s"'”’`*\].!]+$/g, "").replace(/^(?:(?:and|or) )?(?:to )?/i, "");
  const tokens = tokensOf(text);
  const plain = tokens.length <= 8 && tokens.every((word) => /^\p{L}[\p{L}'-]*$/u.test(word));
  return plain && tokens.length && tokens[0] !== OBJECT && !CHATTER.test(text) ? tokens.join(" ") : undefined;
}

/** The expressions of a reply, in a list or separated by commas, without the talk around them. */
export function readExpressions({ text, finish }: Pick<Reply, "text" | "finish">): string[] | undefined {
  const lines = text.split(/\r?\n|\s(?=\d+[.)]\s)/).filter((line) => line.trim());
  const listed = lines.filter((line) => MARKER.test(line));
  const items = listed.length
    ? listed.map((line) => line.replace(MARKER, ""))
    : lines.flatMap((line) => {
        const list = CHATTER.test(line.trim()) || /:.*,/.test(line) ? (/:(.*)$/.exec(line)?.[1] ?? "") : line;
        return list.split(/,|;|\|\|/);
      });
  const whole = finish === "cut-off" ? items.slice(0, -1) : items;
  const patterns = uniqueBy(
    whole.flatMap((item) => asPattern(item) ?? []),
    wordsOf,
  );
  return patterns.length ? patterns : undefined;
}

function tidy(piece: string): string {
  const text = piece.trim().replace(MARKER, "").replaceAll("**", "");
  const quotes = text.match(/["“”]/g)?.length ?? 0;
  return quotes === 1 || /^["“][^"“”]*["”]$/.test(text) ? text.replace(/^["“]|["”]$/g, "").trim() : text;
}

/** The sentences between `||` marks. What comes before the first is talk, and so is anything that is not a sentence. */
export function readSentences({ text, finish }: Pick<Reply, "text" | "finish">): string[] | undefined {
  const marked = text.includes("||");
  const pieces = marked ? text.split("||").map((piece) => piece.trim().split("\n")[0]) : text.split("\n");
  const sentences = pieces.map(tidy).filter((piece, index) => {
    const outer = index === 0 || index === pieces.length - 1;
    if (index === pieces.length - 1 && finish === "cut-off") return false;
    if (outer && /^(sure\b|certainly\b|here (is|are)|i apologi|i hope|hope |let me know|sorry)/i.test(piece))
      return false;
    return piece.includes(" ") && !piece.endsWith(":") && (/[.?!]["”']?$/.test(piece) || (marked && !outer));
  });
  return sentences.length ? uniqueBy(sentences, (sentence) => sentence.toLowerCase()) : undefined;
}

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** Which of the given sentences a validator repeats. Sentences that it was not given are ignored. */
export function readChosen({ text, finish }: Pick<Reply, "text" | "finish">, given: string[]): boolean[] | undefined {
  if (finish === "cut-off") return undefined;
  const chosen = given.map((sentence) => letters(text).includes(letters(sentence)));
  return chosen.includes(true) || /\bnone\b/i.test(text) || text.includes("||") ? chosen : undefined;
}

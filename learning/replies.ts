import { uniqueBy } from "../common/collections.js";
import { type Category, readPattern, wordsOf } from "../english/pattern.js";
import type { Reply } from "../models/model.js";
import { itemsOf, linesOf, MARKER, stringsInJson, withoutMarkup } from "./reply-layout.js";

type Said = Pick<Reply, "text" | "finish">;

const MAX_WORDS = 9;
const MAX_ITEMS = 200;
/** How a line of talk starts. "let me know" is talk, and "let go" is not. */
const CHATTER =
  /^(sure|certainly|of course|okay|here|there|note that|i|these|this|they|hope (this|that|these)|let me|none|no|sorry|unfortunately|phrasal|thanks?( you)?[ ,!]*$|thank you)\b/i;
const NOTHING = /^\W*(none|n\/a|no (such|single|other|suitable)\b|there (is|are) no(ne)?\b)/i;
/** Models bracket the object whether or not it can be left out: "take (something) on". */
const BRACKETED_PLACE = /\((some(?:one|body|thing)|sth|sb)\b[^()]{0,30}\)/gi;
const EITHER_PLACE = /\b(some(?:one|body|thing)|sth|sb) or (?:some(?:one|body|thing)|sth|sb)\b/gi;
/** A bracket that holds no place is a remark, as in "(informal)". */
const REMARK = /\((?![^()]{0,30}\b(?:[XYZ]|someone|somebody|something|sth|sb)\))/;
const DASH = /\s[-=]\s|[–—]/;

/** "**bring in** - to recruit" is "bring in", and "put something on hold" is "put X on hold". */
function asPattern(item: string, category: Category): string | undefined {
  const emphasised = /^[^*]{0,3}\*\*([^*]+)\*\*/.exec(item)?.[1] ?? item;
  const plain = withoutMarkup(emphasised).replace(EITHER_PLACE, "$1").replace(BRACKETED_PLACE, "$1");
  const head = [/:/, DASH, REMARK].reduce((kept, end) => kept.split(end)[0] ?? "", plain);
  const text = head.replace(/^[\s#"'“‘[]+|[\s"'”’\].!,]+$/g, "").replace(/^((and|or|to) )+/i, "");
  if (CHATTER.test(text) || text.split(" ").length > MAX_WORDS) return undefined;
  try {
    if (category !== "V") return readPattern(text.replace(/^(an?|the) /i, ""), category);
    return readPattern(text.replace(/\b(him|them)\b/gi, "someone"));
  } catch {
    return undefined; // talk, or a piece of a sentence
  }
}

const SEPARATOR = /,|;|\|\|/;
const NAMES_A_LIST = /\b(expression|verb|phrase|idiom|synonym|answer|alternative|option|way|mean)s?\b/i;

/** The expressions in a line without a list marker. A colon introduces them or, as in "snap up: hire", glosses one. */
function itemsInLine(line: string): string[] {
  const [, before, after = ""] = /^([^:]*):(.*)$/.exec(line) ?? [];
  if (before === undefined) return CHATTER.test(line) ? [] : (line.split(DASH)[0] ?? "").split(SEPARATOR);
  const introduces = CHATTER.test(line) || !withoutMarkup(after).trim() || NAMES_A_LIST.test(before);
  return introduces ? after.split(SEPARATOR) : [line];
}

/**
 * The expressions of a reply in the notation of patterns, without the talk around them. A reply that says there are
 * none gives an empty list, and one that cannot be read gives undefined.
 */
export function readExpressions({ text, finish }: Said, category: Category = "V"): string[] | undefined {
  const lines = linesOf(text);
  const inJson = stringsInJson(text);
  const items = inJson ?? itemsOf(lines) ?? lines.flatMap((line) => itemsInLine(line.trim()));
  // A string of JSON that was cut off has no closing quote, and is not among the items.
  const whole = finish === "cut-off" && !inJson ? items.slice(0, -1) : items;
  const patterns = uniqueBy(
    whole.slice(0, MAX_ITEMS).flatMap((item) => asPattern(item, category) ?? []),
    (pattern) => wordsOf(pattern, category),
  );
  if (patterns.length) return patterns;
  return finish === "done" && (inJson?.length === 0 || NOTHING.test(lines[0] ?? "")) ? [] : undefined;
}

function asSentence(piece: string): string {
  const text = withoutMarkup(piece.trim().replace(MARKER, "")).replace(/^(example|sentence)( \d+)?: /i, "");
  const quotes = text.match(/["“”]/g)?.length ?? 0;
  return quotes === 1 || /^["“][^"“”]*["”]$/.test(text) ? text.replace(/^["“]|["”]$/g, "").trim() : text;
}

const TALK = /^(sure\b|certainly\b|here (is|are)|i apologi|i hope|hope |let me know|sorry)/i;
const isSentence = (text: string): boolean => text.includes(" ") && /[.?!]["”']?$/.test(text);

function sentencesInText({ text, finish }: Said): string[] {
  const marked = text.includes("||");
  const pieces = marked ? text.split("||").map((piece) => linesOf(piece)[0] ?? "") : linesOf(text);
  return pieces.map(asSentence).filter((piece, index) => {
    const last = index === pieces.length - 1;
    const outer = index === 0 || last;
    if ((last && finish === "cut-off") || (outer && TALK.test(piece))) return false;
    return isSentence(piece) || (marked && !outer && piece.includes(" ") && !piece.endsWith(":"));
  });
}

/** The sentences between `||` marks, on lines or in JSON. The talk around them is dropped. */
export function readSentences(reply: Said): string[] | undefined {
  const inJson = stringsInJson(reply.text, { everyField: true })?.map(asSentence).filter(isSentence);
  const sentences = inJson?.length ? inJson : sentencesInText(reply);
  return sentences.length ? uniqueBy(sentences, (sentence) => sentence.toLowerCase()) : undefined;
}

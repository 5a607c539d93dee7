import { Parser } from "htmlparser2";
import { UserError } from "../../common/errors.js";
import type { Emit } from "../types.js";
import { betweenMarks } from "./gutenberg.js";
import { plainReader } from "./plain.js";
import type { LineReader } from "./reader.js";

/** These end a sentence. */
const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form h1 h2
  h3 h4 h5 h6 head header hr html legend li main nav ol p pre section summary table td th tr ul`.split(/\s+/),
);
/** These may stand inside a word. An element of neither kind, as in XML, is a space. */
const INLINE = new Set(
  `a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd mark nobr q rt ruby s samp small span strike
  strong sub sup time tt u var wbr`.split(/\s+/),
);
const NOT_TEXT = new Set("script style title noscript template svg nav select button iframe del rt".split(" "));
/** The printed page's number and a footnote's mark, in Project Gutenberg's books. */
const NOT_TEXT_CLASS = /\b(pagenum|pageno|fnanchor)\b/;
/** Only a tag of HTML's counts, so that "a <b and c> d" and "<unk>" stay text. */
const TAG = new RegExp(`</?(br|script|style|${[...BLOCKS, ...INLINE].join("|")})(\\s+[\\w:-]+=[^<>]*)?\\s?/?>`, "i");
const FOOTNOTE_MARK = /^[\d\s[\]*†,]*$/;
const MAX_DEPTH = 5000;

export function looksHtml(opening: string[]): boolean {
  const start = opening.join("\n").trimStart();
  if (!start.startsWith("<")) return false;
  const firstElement = /^<(\w+)/.exec(start)?.[1]?.toLowerCase() ?? "";
  return (
    /<(!doctype html|html)[\s>]/i.test(start) || BLOCKS.has(firstElement) || /^(meta|title|span|a)$/.test(firstElement)
  );
}

/** A snippet's text, with its entities read and its tags gone. */
export function withoutMarkup(snippet: string): string {
  let text = "";
  const parser = new Parser({
    ontext(piece) {
      text += piece;
    },
  });
  parser.end(snippet);
  return text;
}

export const withoutEntities = (text: string): string =>
  text.replace(/&#?\w{1,32};/g, (entity) => {
    const read = withoutMarkup(entity);
    // The parser would read the start of "&copyright;" as a sign.
    return read.length > 2 ? entity : read;
  });

export const hasTags = (text: string): boolean => TAG.test(text);

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new UserError(`its elements nest more than ${MAX_DEPTH} deep`);
}

/** Passes on the text of HTML line by line, with a blank line between its blocks. */
export function htmlText(paragraphs: LineReader): LineReader {
  const open: { name: string; isHidden: boolean }[] = [];
  let pending = "";
  let number = 0;
  let isAfterBreak = false;
  const flush = (): void => {
    if (pending.trim() || open.at(-1)?.name === "pre") paragraphs.line(pending, number);
    pending = "";
  };
  const boundary = (name: string): void => {
    if (!INLINE.has(name)) pending += " ";
    if (BLOCKS.has(name) || name === "br") flush();
    if (BLOCKS.has(name)) paragraphs.line("", number);
  };
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const isHidden = open.at(-1)?.isHidden || NOT_TEXT.has(name) || NOT_TEXT_CLASS.test(attributes.class ?? "");
        // Two line breaks make a paragraph.
        boundary(name === "br" && isAfterBreak ? "p" : name);
        isAfterBreak ||= name === "br";
        checkDepth(open.push({ name, isHidden }));
      },
      onclosetag(name) {
        if (name !== "br") boundary(name);
        open.pop();
      },
      ontext(text) {
        const isRaised = open.slice(-3).some(({ name }) => name === "sup");
        if (open.at(-1)?.isHidden || (isRaised && FOOTNOTE_MARK.test(text))) return;
        isAfterBreak &&= !text.trim();
        pending += text;
        if (text.endsWith("\n")) flush();
      },
    },
    { recognizeSelfClosing: true },
  );
  return {
    line(line, lineNumber) {
      number = lineNumber;
      parser.write(`${line}\n`);
    },
    end() {
      parser.end();
      flush();
      paragraphs.end();
    },
  };
}

export const htmlReader = (emit: Emit): LineReader => htmlText(betweenMarks(plainReader(emit, true)));

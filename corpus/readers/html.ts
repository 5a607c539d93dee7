import { Parser } from "htmlparser2";
import { UserError } from "../../common/errors.js";
import type { Emit } from "../types.js";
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

export function htmlReader(emit: Emit): LineReader {
  const paragraphs = plainReader(emit, true);
  const open: string[] = [];
  let hidden = 0;
  let pending = "";
  let number = 0;
  const flush = (): void => {
    if (pending.trim()) paragraphs.line(pending, number);
    pending = "";
  };
  const boundary = (name: string): void => {
    if (!INLINE.has(name)) pending += " ";
    if (BLOCKS.has(name) || name === "br") flush();
    if (BLOCKS.has(name)) paragraphs.end();
  };
  const parser = new Parser(
    {
      onopentagname(name) {
        if (open.push(name) > MAX_DEPTH) throw new UserError(`its elements nest more than ${MAX_DEPTH} deep`);
        if (NOT_TEXT.has(name)) hidden++;
        boundary(name);
      },
      onclosetag(name) {
        open.pop();
        if (NOT_TEXT.has(name)) hidden--;
        boundary(name);
      },
      ontext(text) {
        if (hidden || (open.slice(-3).includes("sup") && FOOTNOTE_MARK.test(text))) return;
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

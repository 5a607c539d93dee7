// Markdown is made into HTML, without its code, and read as that.
import { Marked, type Token } from "marked";
import type { Emit } from "../types.js";
import { htmlText } from "./html.js";
import { plainReader } from "./plain.js";
import { LEFT_OUT, type LineReader, onlyWorded } from "./reader.js";

/** A long file is parsed in parts of about this many characters. */
const PART = 2 ** 18;
const FRONT_MATTER = /^(---|\+\+\+) *\n(?=[\w#"[])[\s\S]*?\n(\1|\.\.\.) *(?=\n|$)/;
/** What other dialects add: formulas, containers, templates, footnote marks, alerts and a heading's id. */
const ADDITIONS =
  /^\$\$[^$]+\$\$|^:::.*|\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}|^\[\^[^\s[\]]+\]: *|\[\^[^\s[\]]+\]|\[![A-Z]+\]|\{#[\w-]+\}/gm;
const WIKI_LINK = /\[\[(?:[^[\]|\n]+\|)?([^[\]|\n]+)\]\]/g;

const markdown = new Marked({
  renderer: {
    code: () => "",
    // A name stays in its sentence, but a command's words are not English.
    codespan: ({ text }) => (/^[\w.-]+$/.test(text) ? false : LEFT_OUT),
    link: ({ text, href }) => (href.endsWith(text) && /[./@]/.test(text) ? LEFT_OUT : false),
  },
});

export function looksMarkdown(opening: string[]): boolean {
  const signs = [/^#{1,6} \S/, /^(```|~~~)\w*$/, /\]\([^\s()]+\)/, /\*\*\w[^*]*\*\*/];
  return signs.filter((sign) => opening.some((line) => sign.test(line))).length > 1;
}

const lineEndsIn = (text: string): string => text.replace(/[^\n]/g, "");

export function markdownReader(emit: Emit): LineReader {
  const html = htmlText(plainReader(onlyWorded(emit), true));
  let waiting = "";
  let limit = PART;
  /** The line on which the waiting text starts. */
  let first = 1;
  const blocks = (): Token[] => {
    const text = first === 1 ? waiting.replace(FRONT_MATTER, lineEndsIn) : waiting;
    return markdown.lexer(text.replace(ADDITIONS, lineEndsIn).replace(WIKI_LINK, "$1"));
  };
  const read = (block: Token): void => {
    const last = first + lineEndsIn(block.raw.trimEnd()).length;
    // A list's or a table's own tags are put on the lines of their items.
    const lines = markdown
      .parser([block])
      .replace(/(<[ou]l[^<>]*>|<blockquote>|<t(?:able|head|body|r)>|<\/t[dh]>|<\/[ou]l>|<\/tbody>)\n/g, "$1")
      .split("\n");
    for (const [at, line] of lines.entries()) html.line(line, Math.min(first + at, last));
    first += lineEndsIn(block.raw).length;
  };
  return {
    line(text) {
      waiting += `${text}\n`;
      if (waiting.length < limit || !text.trim()) return;
      const whole = blocks();
      // The last block may go on.
      const open = whole.splice(whole.findLastIndex(({ type }) => type !== "space"));
      for (const block of whole) read(block);
      waiting = `${open
        .map(({ raw }) => raw)
        .join("")
        .trimEnd()}\n`;
      limit = Math.max(PART, 2 * waiting.length);
    },
    end() {
      for (const block of blocks()) read(block);
      html.end();
    },
  };
}

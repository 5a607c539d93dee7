// The text of a table's cell, a JSON field or a line, which was often taken from a web page with its tags and entities.
import { splitSentences } from "../split.js";
import type { Emit, RawSentence } from "../types.js";
import { hasTags, htmlText, withoutEntities } from "./html.js";
import { looksWrapped, plainReader } from "./plain.js";
import { filled, type LineReader, shareOf } from "./reader.js";

function readHtml(html: string, sentences: LineReader): void {
  const reader = htmlText(sentences);
  reader.line(html.replace(/\n\s*\n/g, "<br><br>"), 0);
  reader.end();
}

/** Unless the text is wrapped, a line is a heading, an item or a paragraph of its own. */
function readLines(lines: string[], sentences: LineReader): void {
  const isWrapped = looksWrapped(lines);
  for (const line of lines) {
    if (!isWrapped && !/^\s*\p{Ll}/u.test(line)) sentences.end();
    sentences.line(line, 0);
  }
  sentences.end();
}

export function emitSentences(cell: string, origin: Omit<RawSentence, "text">, emit: Emit): void {
  const add = ({ text }: { text: string }): void => emit({ ...origin, text });
  // HTML that was escaped once more shows its tags only when its entities are read.
  const text = hasTags(cell) ? cell : withoutEntities(cell);
  if (hasTags(text)) readHtml(text, plainReader(add, true));
  else if (text.includes("\n")) readLines(withoutEntities(text).split("\n"), plainReader(add, true));
  else for (const sentence of splitSentences(withoutEntities(text))) add({ text: sentence });
}

/** Reviews or posts, one to a line. */
export const htmlLinesReader = (emit: Emit): LineReader => ({
  line: (text, line) => emitSentences(text, { line }, emit),
  end() {},
});

export const looksHtmlLines = (opening: string[]): boolean =>
  !looksWrapped(opening) &&
  shareOf(filled(opening), (line) => /<br ?\/?>|&(amp|[gl]t|nbsp|quot|#\d+);/i.test(line)) > 0.02;

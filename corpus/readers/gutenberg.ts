// A Project Gutenberg book, without the licence around it and the marks that its transcribers add.
import type { Emit } from "../types.js";
import { plainReader } from "./plain.js";
import { filled, type LineReader } from "./reader.js";

/** Books from before 2002 have no START mark, and begin after their small print. */
const START = /^\s*(\*{3} ?START OF TH(E|IS) (COPYRIGHTED )?PROJECT GUTENBERG|\*END\W*THE SMALL PRINT)/i;
const END = /^[\s*]*(The )?End of (th(e|is) )?(COPYRIGHTED )?Project Gutenberg/i;
const CREDITS = /^\s*(Produced by|Transcribed (by|from)|(This )?E-?(text|book) (was )?(prepared|produced))/i;
/** The longest headers have about 15,000 characters. */
const LONGEST_HEADER = 50_000;

/** A note may hold brackets of its own, or go on in the next paragraph. */
const NOTE = /\[(Illustration|Footnote|Sidenote|Transcriber|Pg|Page \d)([^[\]]|\[[^[\]]*\]){0,5000}(\]|$)/g;
const FOOTNOTE_MARK = /\[(\d{1,4}|[A-Z*])\]/g;
const LONGEST_PARAGRAPH = 500;

export const looksGutenberg = (opening: string[]): boolean =>
  opening.some((line) => START.test(line)) ||
  /^\W*(This is )?(The )?Project Gutenberg('s)? E-?(book|text)\b/i.test(filled(opening)[0] ?? "");

/** Passes on the lines between each START mark and its END mark, or all the lines of a text that has no marks. */
export function betweenMarks(reader: LineReader): LineReader {
  let place: "header" | "mark" | "opening" | "credits" | "book" | "licence" = "header";
  let header: [text: string, number: number][] = [];
  let size = 0;
  const releaseHeader = (): void => {
    for (const line of header) reader.line(...line);
    [header, place] = [[], "book"];
  };
  const placeOf = (text: string): typeof place => {
    if (END.test(text)) return "licence";
    if (place === "header" || place === "licence" || place === "book") return place;
    if (!text.trim()) return "opening";
    if (place !== "opening") return place;
    return CREDITS.test(text) ? "credits" : "book";
  };
  return {
    line(text, number) {
      if (START.test(text)) {
        [header, place] = [[], "mark"];
        reader.line("", number);
      }
      place = placeOf(text);
      if (place === "book") reader.line(text, number);
      // A long title takes the mark on to another line.
      else if (place === "mark" && text.trimEnd().endsWith("*")) place = "opening";
      else if (place === "header") {
        header.push([text, number]);
        size += text.length + 1;
        if (size > LONGEST_HEADER) releaseHeader();
      }
    },
    end() {
      releaseHeader();
      reader.end();
    },
  };
}

/** It keeps its line ends, so that a hit names the right line. */
const withoutMarks = (paragraph: string): string =>
  paragraph
    .replace(NOTE, (note) => note.replace(/[^\n]/g, ""))
    .replace(FOOTNOTE_MARK, "")
    .replace(/_{3,}/g, "——")
    .replaceAll("_", "")
    .replace(/(?<!\w)=(\w[^=]{0,200})=/g, "$1");

export function gutenbergReader(emit: Emit): LineReader {
  const sentences = plainReader(emit, true);
  let paragraph: string[] = [];
  let opened = 0;
  const flush = (): void => {
    for (const [at, line] of withoutMarks(paragraph.join("\n")).split("\n").entries())
      if (/[^\s*]/.test(line)) sentences.line(line, opened + at);
    paragraph = [];
  };
  const end = (): void => {
    flush();
    sentences.end();
  };
  return betweenMarks({
    end,
    line(text, number) {
      if (!text.trim()) return end();
      if (paragraph.length === 0) opened = number;
      if (paragraph.push(text) >= LONGEST_PARAGRAPH) flush();
    },
  });
}

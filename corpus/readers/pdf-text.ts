// Text that was taken out of a PDF, with a form feed between its pages. A sentence runs on past headers and page numbers.
import { squeeze } from "../split.js";
import type { Emit } from "../types.js";
import { emitSentences } from "./cell.js";
import { plainReader } from "./plain.js";
import { endsSentence, type LineReader, onlyWorded } from "./reader.js";

/** A line that is not blank. */
interface Line {
  text: string;
  number: number;
  isAfterGap: boolean;
}
type Page = Line[];

/** A running header comes again within this many pages, even where left and right pages differ. */
const NEARBY = 4;
const MARGIN_LINES = 3;
const NOTE_LINES = 12;
const LONGEST_PAGE = 2000;
const PAGE_NUMBER =
  /^[-–—[(| ]*([Pp]age |PAGE |p\. ?)?(\d{1,4}|(?=[ivx])x{0,3}(ix|iv|v?i{0,3}))( ?(of|\/) ?\d+)?[-–—\])| ]*$/;
const CONTENTS_LINE = /(\. ?){6}/;
const NOTE_START = /^(\d{1,3}|[*†‡]) ?(\p{Lu}|http|$)/u;
const BULLET = /^[•◦▪■●‣\uF0A7\uF0B7] ?/;

export const looksPdfText = (opening: string[]): boolean => opening.some((line) => line.includes("\f"));

const startsLow = (line?: Line): boolean => /^\p{Ll}/u.test(line?.text ?? "");
const withoutNumbers = ({ text }: Line): string => text.replace(/\d+/g, "").trim();

/** The length of a full line. */
const widthOf = (lines: Line[]): number =>
  lines.map(({ text }) => text.length).sort((a, b) => a - b)[Math.floor(0.8 * lines.length)] ?? 0;
const isShort = ({ text }: Line, width: number): boolean => text.length < 0.6 * width;

/** How many lines at an edge of a page are its number, or stand at that edge of nearby pages too. */
function marginOf(edge: Line[], nearbyEdges: Line[][]): number {
  const isRunning = (line: Line): boolean => {
    const words = withoutNumbers(line);
    const repeats = nearbyEdges.filter((other) => other.some((it) => withoutNumbers(it) === words)).length;
    // A short line of the text, such as "it." or "“Yes.”", may come twice by chance.
    return !!words && repeats >= (/^[\p{Ll}"“‘']/u.test(words) ? 2 : 1);
  };
  const number = edge.findIndex(({ text }) => PAGE_NUMBER.test(text));
  const text = edge.findIndex((line, at) => at !== number && !isRunning(line));
  return text < 0 ? edge.length : text;
}

/** A header that no other page has stands apart, above the page's number or the rest of a sentence. */
function hasLoneHeader([first, ...rest]: Page): boolean {
  const [second] = rest;
  if (!first || !second?.isAfterGap || startsLow(first) || endsSentence(first.text)) return false;
  return isShort(first, widthOf(rest)) && (startsLow(second) || PAGE_NUMBER.test(second.text));
}

function bodyOf(page: Page, nearby: Page[]): Line[] {
  const top = (lines: Page): Line[] => lines.slice(0, MARGIN_LINES);
  const bottom = (lines: Page): Line[] => lines.slice(-MARGIN_LINES).reverse();
  const rest = nearby.length && hasLoneHeader(page) ? page.slice(1) : page;
  return rest.slice(marginOf(top(rest), nearby.map(top)), rest.length - marginOf(bottom(rest), nearby.map(bottom)));
}

/** Where the next page goes on in mid-sentence though this one ends in a full stop, footnotes stand between. */
function notesStart(body: Line[], next: Line[]): number {
  if (!startsLow(next[0]) || !(endsSentence(body.at(-1)?.text) || body.at(-1)?.text.includes("://")))
    return body.length;
  const opensNotes = ({ text }: Line, at: number): boolean =>
    at > 0 && at >= body.length - NOTE_LINES && NOTE_START.test(text) && !endsSentence(body[at - 1]?.text);
  const start = body.findIndex(opensNotes);
  return start < 0 ? body.length : start;
}

/** Joins the bodies of pages. A gap or a short line ends a paragraph, unless the sentence plainly goes on. */
function bodyReader(emit: Emit): { page(body: Line[]): void; end(): void } {
  const sentences = plainReader(emit, true);
  let held: Line[] = [];
  let wasShort = false;
  const readHeld = (next: Line[]): void => {
    const width = widthOf(held);
    const notes = held.splice(notesStart(held, next));
    for (const [at, line] of held.entries()) {
      const isApart = wasShort || (at > 0 && line.isAfterGap);
      if (BULLET.test(line.text) || (isApart && !startsLow(line))) sentences.end();
      sentences.line(line.text.replace(BULLET, ""), line.number);
      wasShort = isShort(line, width);
    }
    const text = notes.map((line) => line.text.replace(NOTE_START, "\n$2")).join("\n");
    if (notes[0]) emitSentences(text, { line: notes[0].number }, emit);
    held = next;
  };
  return {
    page: (body) => body.length > 0 && readHeld(body),
    end() {
      readHeld([]);
      sentences.end();
    },
  };
}

export function pdfTextReader(emit: Emit): LineReader {
  const bodies = bodyReader(onlyWorded(emit));
  let before: Page[] = [];
  const ahead: Page[] = [];
  let open: Page = [];
  let isAfterGap = false;
  const readNext = (): void => {
    const page = ahead.shift() ?? [];
    bodies.page(bodyOf(page, [...before, ...ahead]));
    before = [...before, page].slice(-NEARBY);
  };
  const turnPage = (): void => {
    if (open.length && ahead.push(open) > NEARBY) readNext();
    open = [];
  };
  const add = (written: string, number: number): void => {
    // A soft hyphen at the end still has to join its word.
    const text = squeeze(written.replace(/[^\P{Cc}\t]/gu, "")) + (written.endsWith("\u00AD") ? "\u00AD" : "");
    const isText = !!text && !CONTENTS_LINE.test(text);
    if (isText) open.push({ text, number, isAfterGap });
    isAfterGap = !isText;
  };
  return {
    line(text, number) {
      for (const [at, part] of text.split("\f").entries()) {
        if (at > 0 || open.length >= LONGEST_PAGE) turnPage();
        add(part, number);
      }
    },
    end() {
      turnPage();
      while (ahead.length) readNext();
      bodies.end();
    },
  };
}

import { visit } from "jsonc-parser";

export const MARKER = /^ *(?:\d+[.)]|[-*•–+]) +/;

/** No expression or sentence is longer, and the patterns that read a line are then quick whatever it holds. */
const MAX_LINE = 1000;
const MAX_INDENT = 16;
const FENCE = /^ *```/;

/** The lines that have text, with single spaces after their indent. "1. take on 2. bring in" is two lines. */
export function linesOf(text: string): string[] {
  const tidy = (line: string): string => {
    const indent = Math.min(MAX_INDENT, line.length - line.trimStart().length);
    return " ".repeat(indent) + line.trim().replace(/\s+/g, " ").slice(0, MAX_LINE);
  };
  return text
    .split(/[\r\n]+/)
    .map(tidy)
    .flatMap((line) => (/(^| )1[.)] /.test(line) ? line.split(/(?<=\S) (?=\d+[.)] )/) : [line]))
    .filter((line) => line.trim() && !FENCE.test(line));
}

/** "They will *line up* a clerk." without its asterisks. */
export const withoutMarkup = (text: string): string =>
  text.replace(/[*`]+/g, "").replace(/(?<![\p{L}\d])_+|_(?![\p{L}\d])/gu, "");

const MAX_JSON = 20_000;
const MAX_BRACKETS = 500;
const JSON_START = /(?:^|[\n:]|```(?:json)?) ?(?=\{\s*"|\[\s*["{\]])/;

/**
 * The strings of a reply in JSON, fenced or not, whole or cut off. Of an object in a list, such as
 * `{"expression": "take on", "meaning": "hire"}`, only the first counts unless `everyField` is set.
 */
export function stringsInJson(reply: string, { everyField = false } = {}): string[] | undefined {
  const text = reply
    .slice(0, MAX_JSON)
    .replace(/[^\S\n]+/g, " ")
    .replace(/\s*\n\s*/g, "\n");
  const start = JSON_START.exec(text);
  if (!start || text.split(/[[{]/).length > MAX_BRACKETS) return undefined;
  const json = text.slice(start.index + start[0].length);
  const found: { value: string; item?: string }[] = [];
  visit(json, {
    onLiteralValue(value, offset, length, _line, _column, pathOf) {
      if (typeof value !== "string" || length < 2 || json[offset + length - 1] !== '"') return;
      const path = pathOf();
      const inList = path.findIndex((step) => typeof step === "number");
      found.push({ value: value.slice(0, MAX_LINE), item: inList < 0 ? undefined : path.slice(0, inList + 1).join() });
    },
  });
  if (everyField) return found.map(({ value }) => value);
  if (!json.includes("[")) return found.flatMap(({ value }) => value.split(","));
  return found.filter(({ item }, at) => item && item !== found[at - 1]?.item).map(({ value }) => value);
}

const RULE = /^[ |:-]+$/;
const HEADING = /expression|phras|idiom|verb|synonym/i;
const cellsOf = (row: string): string[] =>
  row
    .trim()
    .replace(/^\|/, "")
    .split("|")
    .map((cell) => cell.trim());

/** The column of a Markdown table that is headed as expressions, or else its first with words. */
function tableItems(lines: string[]): string[] | undefined {
  const rule = lines.findIndex((line) => RULE.test(line) && line.includes("|") && line.includes("-"));
  if (rule < 0) return undefined;
  const rows = lines
    .slice(rule + 1)
    .filter((line) => line.includes("|"))
    .map(cellsOf);
  const headed = cellsOf(lines[rule - 1] ?? "").findIndex((heading) => HEADING.test(heading));
  const column = headed >= 0 ? headed : (rows[0]?.findIndex((cell) => /\p{L}/u.test(cell)) ?? 0);
  return rows.map((cells) => cells[column] ?? "");
}

const LABEL =
  /^\W*(meaning|example|definition|usage|note|sentence|synonym|explanation|context|register|e\.g\.)s?( \d+| sentences?)?\W{0,3}[:,]/i;
const indentOf = (line: string): number => line.length - line.trimStart().length;

/** The outermost items of a list. Bullets under a numbered item, and labels such as "Meaning:", only describe one. */
function listItems(lines: string[]): string[] | undefined {
  const isGroupName = (line: string): boolean => HEADING.test(line) && /s\W*:\W*$/.test(line);
  const marked = lines.filter(
    (line) => MARKER.test(line) && !LABEL.test(line.replace(MARKER, "")) && !isGroupName(line),
  );
  const numbered = marked.filter((line) => /^ *\d/.test(line));
  const items = numbered.length ? numbered : marked;
  // A reply's first line often has a stray space before it, or has lost its indent.
  const outermost = items.reduce((least, line) => Math.min(least, indentOf(line)), MAX_INDENT) + 1;
  const outer = items.filter((line) => numbered.length || indentOf(line) <= outermost);
  return outer.length ? outer.map((line) => line.replace(MARKER, "")) : undefined;
}

/** The items of a table or a list, or the lines that a reply describes with labels. Undefined if it has none. */
export function itemsOf(lines: string[]): string[] | undefined {
  const isLabel = (line = ""): boolean => LABEL.test(line.replace(MARKER, "")) && !/^\W*synonyms/i.test(line);
  const described = lines.filter((line, at) => !isLabel(line) && isLabel(lines[at + 1]) && !line.includes(","));
  return tableItems(lines) ?? listItems(lines) ?? (described.length ? described : undefined);
}

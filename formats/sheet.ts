// The rows of a spreadsheet, as Excel and its like save them.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { CsvError, type Options, parse } from "csv-parse/sync";
import { UserError } from "../common/errors.js";
import { tidied } from "../common/text.js";
import {
  checkQuotes,
  DELIMITERS,
  NO_DELIMITER,
  optionsFor,
  rowsIn,
  TITLE_ROWS,
  UNCLOSED_QUOTE,
} from "./table-dialect.js";

export interface SheetRow {
  /** As the spreadsheet numbers it: empty rows count, and a cell with line ends is in one row. */
  number: number;
  cells: string[];
}

export interface Sheet {
  /** The columns' names in lower case. Absent where none of the first rows has a name that the caller knows. */
  header?: string[];
  /** The rows below the header that are not empty. */
  rows: SheetRow[];
}

export const MAX_SHEET_MEGABYTES = 50;
const OPENING_LINES = 100;

function textOf(bytes: Uint8Array, name: string): string {
  const isWorkbook = /^(504b0304|d0cf11e0)/.test(Buffer.from(bytes.subarray(0, 4)).toString("hex"));
  const remedy = 'Save it as "CSV UTF-8", and try again.';
  if (isWorkbook) throw new UserError(`${name} is a workbook. ${remedy}`);
  const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
  const [readable = ""] = text.split(/[\uFFFD\0]/, 1);
  if (readable === text) return text;
  throw new UserError(`${name} is not UTF-8 text, on line ${readable.split("\n").length}. ${remedy}`);
}

/** "Approved_By " is the column "approved by". */
const columnName = (cell: string): string =>
  cell
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ");

const countKnown = (cells: string[], known: string[]): number =>
  cells.filter((cell) => known.includes(columnName(cell))).length;

/** The separator that gives a header with the most known names. Without a header, one that most rows have. */
function delimiterOf(opening: string[], known: string[]): string {
  const tried = DELIMITERS.map((delimiter) => {
    const rows = rowsIn(opening, { delimiter, quoted: true });
    const split = rows.filter(({ length }) => length > 1);
    const names = Math.max(0, ...split.slice(0, TITLE_ROWS).map((row) => countKnown(row, known)));
    return { delimiter, names, isUsual: split.length > rows.length / 2 };
  });
  const [best] = tried.filter(({ names, isUsual }) => names || isUsual).sort((a, b) => b.names - a.names);
  return best?.delimiter ?? NO_DELIMITER;
}

/** A cell's text, without the apostrophe that keeps it from running as a formula. */
export const plainCell = (cell: string): string => tidied(cell).replace(/^'(?=[=+@＝＋＠－-])/, "");

function rowsOf(lines: string[], delimiter: string, name: string): SheetRow[] {
  const options = { ...optionsFor({ delimiter, quoted: true }), skip_records_with_empty_values: false };
  const rows: SheetRow[] = [];
  const onRow = ({ record, raw }: { record: string[]; raw: string }): null => {
    checkQuotes(record, raw, options);
    rows.push({ number: rows.length + 1, cells: record.map(plainCell) });
    return null;
  };
  try {
    // With `raw` a record comes wrapped, which the library's types leave out.
    parse(lines.join("\n"), { ...options, raw: true, on_record: onRow as unknown as Options["on_record"] });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UserError(`${name}, row ${rows.length + 1}: ${UNCLOSED_QUOTE}.`);
  }
  return rows.filter(({ cells }) => cells.some(Boolean));
}

/**
 * Reads a file, or pasted cells, with any usual separator, line end and byte order mark. `known` has the names, in lower
 * case, by which the header is told from titles above it. `name` is for messages.
 */
export function readSheet(source: Uint8Array | string, name: string, known: string[]): Sheet {
  if (source.length > MAX_SHEET_MEGABYTES * 2 ** 20)
    throw new UserError(`${name} is larger than ${MAX_SHEET_MEGABYTES} MB. Split it into several files.`, 413);
  const lines = (typeof source === "string" ? source : textOf(source, name)).split(/\r\n?|\n/);
  // Excel takes a first line such as "sep=;" for the separator, and does not show it.
  const stated = /^"?sep=(.)"?$/i.exec(lines[0] ?? "")?.[1];
  if (stated) lines.shift();
  const delimiter = stated ?? delimiterOf(lines.slice(0, OPENING_LINES), known);
  const rows = rowsOf(lines, delimiter, name);
  const counts = rows.slice(0, TITLE_ROWS).map(({ cells }) => countKnown(cells, known));
  const at = counts.indexOf(Math.max(1, ...counts));
  const header = rows[at]?.cells.map(columnName);
  // Sheets that were pasted together repeat their header.
  const isHeader = ({ cells }: SheetRow): boolean => !!header?.every((one, at) => one === columnName(cells[at] ?? ""));
  return { header, rows: rows.slice(at + 1).filter((row) => !isHeader(row)) };
}

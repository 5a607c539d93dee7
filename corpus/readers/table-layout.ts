// Works out from a table's first lines how its cells are separated, where its header is and which column has the text.
import { groupBy } from "../../common/collections.js";
import { DELIMITERS, type Dialect, NO_DELIMITER, rowsIn, TITLE_ROWS } from "../../formats/table-dialect.js";
import { countWords } from "../quality.js";
import { FileError, filled, type Source, shareOf } from "./reader.js";

/** What a column of text is called, the likeliest first. */
const TEXT_NAMES =
  `text sentence sentences content body utterance review comment tweet message post paragraph transcript
  example`.split(/\s+/);
const ID_NAME = /^(id|source|(text|doc|document|sent|sentence)[ _]?id)$/;
const PROSE_WORDS = 3;

export interface Table extends Dialect {
  /** The opening rows that are not empty, from the first that is no title. */
  rows: string[][];
  /** How many rows that are not empty stand above those. */
  titles: number;
}

export interface TableLayout extends Table {
  header?: string[];
  text: number;
  id: number;
}

/** A cell's text. Where quotes are not the parser's business, a cell may still be quoted as spreadsheets do it. */
export function cellText(cell: string | undefined, { quoted }: Pick<Dialect, "quoted">): string {
  const text = cell?.trim() ?? "";
  const inner = text.slice(1, -1);
  const isQuoted = !quoted && text.length > 1 && text === `"${inner}"` && !inner.replaceAll('""', "").includes('"');
  return isQuoted ? inner.replaceAll('""', '"') : text;
}

export const nameOf = (cell: string): string => cellText(cell, { quoted: false }).toLowerCase();
const namesText = (row: string[]): boolean => row.some((cell) => TEXT_NAMES.includes(nameOf(cell)));

function dialectFor(opening: string[], delimiter: string): Dialect {
  if (delimiter !== "\t" && delimiter !== NO_DELIMITER) return { delimiter, quoted: true };
  const widths = new Set(
    filled(opening)
      .slice(1)
      .map((line) => line.split(delimiter).length),
  );
  const rows = rowsIn(opening, { delimiter, quoted: true }, true);
  const hasLongCells = rows.some((row) => row.some((cell) => cell.includes("\n") || cell.includes(delimiter)));
  return { delimiter, quoted: hasLongCells && (widths.size > 1 || delimiter === NO_DELIMITER) };
}

const isName = (cell: string): boolean => /^[\w #"./-]{0,30}$/.test(cell) && countWords(cell.trim()) < PROSE_WORDS;

/** Whether most rows have one width, and more of them than there are titles. */
function isRegular(rows: string[][], titles: string[][]): boolean {
  const [commonest = []] = [...groupBy(rows, ({ length }) => length).values()].sort((a, b) => b.length - a.length);
  const uncommented = titles.filter(([first]) => !first?.startsWith("#")).length;
  return (
    uncommented < TITLE_ROWS &&
    commonest.length >= Math.max(uncommented, 0.8 * rows.length) &&
    commonest[0]?.length !== 1
  );
}

/** The table that a delimiter gives, if it has a header or its rows have one width. */
function tableWith(opening: string[], delimiter: string): Table | undefined {
  const dialect = dialectFor(opening, delimiter);
  const all = rowsIn(opening, dialect);
  const named = all.slice(0, TITLE_ROWS).findIndex((row) => filled(row).length > 1 && namesText(row));
  const titles = named >= 0 ? named : all.findIndex((row) => filled(row).length > 1);
  const table = { ...dialect, rows: all.slice(titles), titles };
  if (named >= 0) return table;
  // In prose a space follows each comma.
  const separator = new RegExp(`[${delimiter}](?! |\\d{3}\\b|["”] |$)`);
  if (titles < 0 || (delimiter !== "\t" && !opening.some((line) => separator.test(line)))) return undefined;
  const hasHeader = titles === 0 && all[0]?.every((cell) => isName(cell) && !/^ |\.$/.test(cell));
  return hasHeader || isRegular(table.rows, all.slice(0, titles)) ? table : undefined;
}

function tableIn(opening: string[]): Table | undefined {
  const tables = DELIMITERS.flatMap((delimiter) => tableWith(opening, delimiter) ?? []);
  return tables.find(({ rows }) => namesText(rows[0] ?? [])) ?? tables[0];
}

/** Under another name than .csv, it takes a header, tabs or numbered rows to make a table. */
export function looksTable(opening: string[]): boolean {
  const table = tableIn(opening);
  if (!table) return false;
  const [first = [], ...rest] = table.rows;
  const isFull = shareOf(rest, ({ length }) => length >= first.length) >= 0.8;
  const isNumbered = shareOf(rest, ([id = ""]) => /^\S*\d$/.test(id)) >= 0.8;
  return isFull && (first.every(isName) || isNumbered || table.delimiter === "\t");
}

function oneColumn(opening: string[]): Table {
  const dialect = dialectFor(opening, NO_DELIMITER);
  const all = rowsIn(opening, dialect);
  const titles = Math.max(0, all.slice(0, TITLE_ROWS).findIndex(namesText));
  return { ...dialect, rows: all.slice(titles), titles };
}

const isProse = (cell = ""): boolean => countWords(cell.trim()) >= PROSE_WORDS && /\p{L}{2} \p{L}/u.test(cell);
const proseShare = (rows: string[][], column: number): number =>
  shareOf(filled(rows.map((row) => row[column] ?? "")), isProse);

function refuse(problem: string, first: string[]): never {
  const columns = first.slice(0, 20).map((cell, at) => `${at + 1} "${cell.trim().slice(0, 30)}"`);
  throw new FileError(
    `${problem}. Give the text's column by its name or number with --column: ${columns.join(", ")}`,
    undefined,
    { column: "COLUMN" },
  );
}

function textColumn([first = [], ...rest]: string[][], wanted?: string): number {
  const names = first.map(nameOf);
  const body = rest.length ? rest : [first];
  const prose = names.flatMap((_, column) => (proseShare(body, column) >= 0.5 ? [column] : []));
  if (wanted) {
    // "2" may also be a cell of the first row, such as a rating in a table without a header.
    const meant = [names.indexOf(nameOf(wanted)), Number(wanted) - 1].filter((column) => first[column] !== undefined);
    return (
      meant.find((column) => prose.includes(column)) ?? meant[0] ?? refuse(`the table has no column "${wanted}"`, first)
    );
  }
  const named = TEXT_NAMES.map((name) => names.indexOf(name)).filter((column) => column >= 0);
  // A column called "text" may hold only the texts' names.
  const best = named.find((column) => prose.includes(column)) ?? (prose.length === 1 ? prose[0] : named[0]);
  if (best !== undefined || names.length === 1) return best ?? 0;
  return refuse(
    prose.length ? "several columns of the table hold text" : "no column of the table holds sentences",
    first,
  );
}

/** What to call the text's column so that it is found again: its name, or its number where the name would give another. */
export function columnLabel({ header, rows, text }: TableLayout): string {
  const name = header?.[text]?.trim();
  return name && textColumn(rows, name) === text ? name : String(text + 1);
}

export function layoutOf({ opening, column }: Source): TableLayout {
  const table = tableIn(opening) ?? oneColumn(opening);
  const [first = []] = table.rows;
  const text = textColumn(table.rows, column);
  const title = nameOf(first[text] ?? "");
  const isHeader =
    title === nameOf(column || "-") || (!isProse(title) && !/[.?!]$/.test(title) && !/^\d+$/.test(first[0] ?? ""));
  const id = isHeader ? first.findIndex((cell, at) => at !== text && ID_NAME.test(nameOf(cell))) : -1;
  return { ...table, header: isHeader ? first : undefined, text, id };
}

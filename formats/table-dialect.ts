// How the cells of a CSV or TSV file are separated and quoted.
import { type Options, parse } from "csv-parse/sync";

export const DELIMITERS = ["\t", ",", ";", "|"];
/** No text has this, so with it a whole line is one cell. */
export const NO_DELIMITER = "\0";
/** A header stands among this many first rows. */
export const TITLE_ROWS = 10;
export const UNCLOSED_QUOTE = 'a quote that opens here is not closed. Inside a quoted cell, write a quote as ""';

export interface Dialect {
  delimiter: string;
  /** Most programs that write tabs quote nothing, so that a quotation mark is text. */
  quoted: boolean;
}

export const optionsFor = ({ delimiter, quoted }: Dialect): Options => ({
  delimiter,
  quote: quoted && '"',
  record_delimiter: "\n",
  relax_quotes: true,
  relax_column_count: true,
  skip_records_with_empty_values: true,
  ltrim: delimiter !== "\t",
});

export function rowsIn(opening: string[], dialect: Dialect, strict = false): string[][] {
  // The opening may stop inside a quoted cell.
  return parse(opening.join("\n"), { ...optionsFor(dialect), relax_quotes: !strict, skip_records_with_error: true });
}

/** A stray quote is let pass within a line, but not where it would swallow the rows after it. Throws a CsvError. */
export function checkQuotes(record: string[], raw: string, options: Options): void {
  if (record.some((cell) => cell.includes("\n"))) parse(raw, { ...options, relax_quotes: false });
}

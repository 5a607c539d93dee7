import { stringify } from "csv-stringify/sync";

/** CSV that a spreadsheet opens as UTF-8, and in which no cell can run as a formula. */
export const toCsv = (columns: string[], rows: unknown[][]): string =>
  stringify([columns, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n]/,
  });

import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Info, type Options, Parser } from "csv-parse";
import { CsvError } from "csv-parse/sync";
import { counted } from "../../common/wording.js";
import { checkQuotes, optionsFor, UNCLOSED_QUOTE } from "../../formats/table-dialect.js";
import { MAX_LINE } from "../lines.js";
import type { Emit } from "../types.js";
import { emitSentences } from "./cell.js";
import { FileError, filled, type Reader, type Source } from "./reader.js";
import { cellText, columnLabel, layoutOf, nameOf, type TableLayout } from "./table-layout.js";

async function* chunksOf({ lines }: Source): AsyncGenerator<string> {
  for await (const batch of lines) if (batch.length) yield `${batch.join("\n")}\n`;
}

/** A row of another width has had its text cut or shifted, most often by a comma outside quotes. */
function checkWidth(row: string[], { rows: [first = []], text }: TableLayout, line: number): void {
  const width = first.findLastIndex((cell) => cell.trim()) + 1;
  if (row.length > text && filled(row.slice(Math.max(width, first.length))).length === 0) return;
  throw new FileError(
    `the row has ${counted(row.length, "cell")}, but the table ${first.length}. Put quotes around a cell that has a separator or a line end in it`,
    line,
  );
}

function readRow(row: string[], lastLine: number, layout: TableLayout, emit: Emit): void {
  const { header, text, id } = layout;
  const line = lastLine - (row.join("").match(/\n/g)?.length ?? 0);
  // Tables that were pasted together repeat their header.
  if (header?.every((name, column) => nameOf(name) === nameOf(row[column] ?? ""))) return;
  checkWidth(row, layout, line);
  emitSentences(
    cellText(row[text], layout),
    { line, reference: cellText(row[id], layout).slice(0, 200) || undefined },
    emit,
  );
}

/** CSV, TSV and their like. */
export const tableReader: Reader = async (source, emit) => {
  const layout = layoutOf(source);
  const options = optionsFor(layout);
  let line = 0;
  const onRow = ({ record, raw }: { record: string[]; raw: string }, { lines }: Info): null => {
    checkQuotes(record, raw, options);
    line = lines;
    readRow(record, line, layout, emit);
    return null;
  };
  const parser = new Parser({
    ...options,
    raw: true,
    from: layout.titles + 1,
    max_record_size: MAX_LINE,
    // With `raw` a record comes wrapped, which the library's types leave out.
    on_record: onRow as unknown as Options["on_record"],
  });
  try {
    await pipeline(Readable.from(chunksOf(source)), parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new FileError(UNCLOSED_QUOTE, line + 1);
  }
  return columnLabel(layout);
};

import { messageOf, UserError } from "../../common/errors.js";
import type { Emit } from "../types.js";

/** A file that is being read. */
export interface Source {
  name: string;
  /** Its first lines, cut short, from which a reader may learn the layout. They come again in `lines`. */
  opening: string[];
  /** In batches. */
  lines: AsyncIterable<string[]>;
  /** The column or field that has the text, where the user named one. */
  column?: string;
  encoding: string;
}

/** Calls back with a file's sentences. A table's reader returns the column that it read. */
export type Reader = (source: Source, emit: Emit) => Promise<string | undefined>;

/** Takes a file's lines one by one. */
export interface LineReader {
  line(text: string, number: number): void;
  end(): void;
}

/** The option with which a file that was refused may be read. */
export type Advice = Partial<Record<"format" | "column" | "encoding", string>>;

/** Why a file cannot be read, with the line and the remedy where these are known. */
export class FileError extends UserError {
  constructor(
    message: string,
    readonly line?: number,
    readonly advice?: Advice,
  ) {
    super(message);
  }
}

export const adviceIn = (error: unknown): Advice | undefined => (error instanceof FileError ? error.advice : undefined);

/** Stands in a sentence for words that the file lacks, or that are no English. */
export const LEFT_OUT = "…";

export const byLine =
  (open: (emit: Emit, source: Source) => LineReader): Reader =>
  async (source, emit) => {
    const reader = open(emit, source);
    let number = 0;
    for await (const lines of source.lines)
      try {
        for (const line of lines) reader.line(line, ++number);
      } catch (error) {
        throw new FileError(messageOf(error), number, adviceIn(error));
      }
    reader.end();
    return undefined;
  };

export const filled = (lines: string[]): string[] => lines.filter((line) => line.trim());

/** Whether a line closes with a sentence's last mark, before any quotes and brackets. */
export const endsSentence = (line = ""): boolean => /[.?!]["'”’)\]]*$/.test(line.slice(-5));

/** The share of items that pass a test, or 0 of none. */
export const shareOf = <T>(items: T[], test: (item: T) => boolean): number =>
  items.length && items.filter(test).length / items.length;

/** Passes over what has no letter, such as a section's number or a table's figure. */
export const onlyWorded =
  (emit: Emit): Emit =>
  (sentence) =>
    /\p{L}/u.test(sentence.text) && emit(sentence);

// Reads one file into sentences, and settles the options for a file that the index has read before.
import { UserError } from "../common/errors.js";
import type { Reading, StoredFile } from "./files.js";
import { DEFAULT_ENCODING, encodingNamed, type Progress, withSource } from "./lines.js";
import type { CorpusFile } from "./paths.js";
import { formatOf, READERS } from "./readers/formats.js";
import { describeFormat, FORMATS, type Format } from "./readers/names.js";
import type { Emit } from "./types.js";

/** An option that is left out stays as it was. An empty format or column is told from the file. */
export interface ReadOptions {
  format?: Format | "";
  encoding?: string;
  /** The table's column or the JSON field that has the text. */
  column?: string;
}

/** Real text has a word in nearly every sentence. */
const LEAST_WORDED = 0.3;

export function readFile(file: CorpusFile, options: ReadOptions, progress: Progress, emit: Emit): Promise<Reading> {
  return withSource(file, options, progress, async (source) => {
    const format = options.format || formatOf(source);
    let [sentences, worded] = [0, 0];
    const column = await READERS[format](source, (sentence) => {
      sentences++;
      if (/\p{L}/u.test(sentence.text)) worded++;
      emit(sentence);
    });
    const readAs = `read as ${describeFormat(format)}${column ? `, column "${column}"` : ""}`;
    if (sentences === 0) throw new UserError(`the file ends without a sentence, ${readAs}`);
    if (worded < LEAST_WORDED * sentences) throw new UserError(`${readAs}, it has numbers or signs in place of words`);
    const field = format === "jsonl" ? options.column : undefined;
    return {
      format,
      givenFormat: options.format || null,
      column: column || field || null,
      encoding: source.encoding,
    };
  });
}

const formatNamed = (name: string | null): Format | undefined => FORMATS.find((format) => format === name);

/** For the same bytes: whatever is not given stays as it was. */
export const optionsAgain = (stored: StoredFile, given: ReadOptions): ReadOptions => ({
  format: given.format ?? formatNamed(stored.format),
  column: given.column ?? stored.column ?? undefined,
  encoding: given.encoding ?? stored.encoding ?? undefined,
});

/**
 * For a new version: the column stays, and so does a format that the user chose. The encoding does not, since an editor
 * may have saved the file as UTF-8. Nor does an encoding that is given to several files reach one that was UTF-8.
 */
export function optionsAfterEdit(earlier: StoredFile, given: ReadOptions, isAmongOthers = false): ReadOptions {
  const staysDefault = isAmongOthers && encodingNamed(earlier.encoding) === DEFAULT_ENCODING;
  return {
    format: given.format || formatNamed(earlier.givenFormat),
    column: given.column || (earlier.column ?? undefined),
    encoding: staysDefault ? DEFAULT_ENCODING : given.encoding,
  };
}

/** The given options that differ from those that the file was read with. */
export function otherOptions(stored: StoredFile, { format, column, encoding }: ReadOptions): (keyof ReadOptions)[] {
  const differs = {
    format: format && format !== stored.format,
    column:
      column && ["table", "jsonl"].includes(stored.format) && column.toLowerCase() !== stored.column?.toLowerCase(),
    encoding: encoding && encodingNamed(encoding) !== encodingNamed(stored.encoding),
  };
  return (["format", "column", "encoding"] as const).filter((name) => differs[name]);
}

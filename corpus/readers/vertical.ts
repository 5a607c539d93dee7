// A token a line, with its attributes after it, between lines such as <text id="a"> and <s>.
import { UserError } from "../../common/errors.js";
import type { Emit } from "../types.js";
import { Assembler } from "./assembler.js";
import { withoutEntities } from "./html.js";
import { filled, type LineReader, type Source, shareOf } from "./reader.js";
import { isTag, universalTag } from "./tagsets.js";

const STRUCTURE = /^<[/?!]?([a-z][\w.:-]*|--)(\s.*)?\/?>$/i;
const BREAKS = /^(s|sentence|p|u|head|text|doc|div|file)$/;
const COMMENT = /^(-DOCSTART-|# \w.*[=:])/;
const HEADER = /^(word|token|form)\s+(tag|pos|lemma)\b/i;

interface Layout {
  separator: string | RegExp;
  word: number;
  /** Below zero where no column has tags. */
  tag: number;
  rows: string[][];
}

function layoutOf(opening: string[]): Layout {
  const lines = filled(opening).filter((line) => !STRUCTURE.test(line.trim()) && !COMMENT.test(line));
  const separator = shareOf(lines, (line) => line.includes("\t")) > 0.5 ? "\t" : / +/;
  const rows = lines.map((line) => line.trim().split(separator));
  const columns = [0, 1, 2, 3, 4, 5];
  const word = columns.findIndex((column) => shareOf(rows, (row) => /^\d[\d.,eE+-]*$/.test(row[column] ?? "")) < 0.8);
  const shares = columns.map((column) => (column > word ? shareOf(rows, (row) => isTag(row[column] ?? "")) : 0));
  const best = Math.max(...shares);
  return { separator, word, tag: best > 0.6 ? shares.indexOf(best) : -1, rows };
}

export function looksVertical(opening: string[]): boolean {
  const { separator, tag, rows } = layoutOf(opening);
  const hasSentences = opening.some((line) => /^<(s|text|doc)(\s.*)?>$/.test(line.trim()));
  const isToken = (row: string[]): boolean =>
    separator === "\t" ? !row.some((field) => field.trim().includes(" ")) : row.length === 1 && !row[0]?.includes("<");
  if (hasSentences && shareOf(rows, isToken) > 0.7) return true;
  if (tag < 0 || rows.length < 3) return false;
  return (
    shareOf(rows, separator === "\t" ? isToken : (row) => row.length === rows.at(-1)?.length && row.length < 6) > 0.8
  );
}

export function verticalReader(emit: Emit, { opening }: Source): LineReader {
  const layout = layoutOf(opening);
  const marksEnds = opening.some((line) => /^<s[\s>]/.test(line.trim()));
  const sentences = new Assembler(emit, marksEnds);
  let started = false;
  const structure = (name: string, attributes: string): void => {
    const id = /\sid=["']([^"']*)/.exec(attributes)?.[1];
    if (name === "g") sentences.glue();
    else if (BREAKS.test(name)) sentences.begin(/^(text|doc|file)$/.test(name) ? id : undefined);
  };
  const token = (line: string, number: number): void => {
    const fields = line.split(layout.separator);
    const isTitle = !started && (HEADER.test(line) || (layout.separator === "\t" && fields.length === 1));
    if (isTitle || COMMENT.test(line)) return;
    started = true;
    const written = fields[layout.word];
    if (written === undefined) throw new UserError(`expected a word in column ${layout.word + 1}`);
    const word = withoutEntities(written);
    sentences.add(word, number, universalTag(fields[layout.tag] ?? "", word));
  };
  return {
    end: () => sentences.end(),
    line(raw, number) {
      const line = raw.trim();
      const [, name, attributes = ""] = STRUCTURE.exec(line) ?? [];
      if (name) structure(name.toLowerCase(), attributes);
      else if (line) token(line, number);
      else if (!marksEnds) sentences.end();
    },
  };
}

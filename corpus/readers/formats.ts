import type { Emit, LineReader } from "../types.js";
import { cocaLinearReader, cocaTaggedReader, namesColumns } from "./coca.js";
import { conlluReader } from "./conllu.js";
import { jsonLinesReader } from "./jsonl.js";
import { looksWrapped, plainReader } from "./plain.js";

export const FORMATS = ["wrapped", "lines", "coca", "coca-tagged", "conllu", "jsonl"] as const;
export type Format = (typeof FORMATS)[number];

export const READERS: Record<Format, (emit: Emit) => LineReader> = {
  wrapped: (emit) => plainReader(emit, true),
  lines: (emit) => plainReader(emit, false),
  coca: cocaLinearReader,
  "coca-tagged": cocaTaggedReader,
  conllu: conlluReader,
  jsonl: jsonLinesReader,
};

/** COCA's files are all named .txt, so the opening lines decide where the name does not. */
export function formatOf(name: string, opening: string[]): Format {
  const lines = opening.filter((line) => line.trim());
  const most = (pattern: RegExp): boolean => lines.filter((line) => pattern.test(line)).length > lines.length / 2;
  if (/\.conllu?(\.gz)?$/i.test(name) || lines.some((line) => /^1(\t[^\t]*){9}$/.test(line.trimEnd()))) return "conllu";
  if (/\.(jsonl?|ndjson)(\.gz)?$/i.test(name) || most(/^\s*\{\s*"/)) return "jsonl";
  if (lines.slice(0, 10).some(namesColumns) || most(/^(\d+\t)?\S+\t[^\t]*\t\S*\s*$/)) return "coca-tagged";
  if (lines.some((line) => /^\s*(##|@@)\d+\s/.test(line))) return "coca";
  return looksWrapped(opening) ? "wrapped" : "lines";
}

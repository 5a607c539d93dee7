import { UserError } from "../../common/errors.js";
import { cocaLinearReader, cocaTaggedReader, looksLinearCoca, looksTaggedCoca } from "./coca.js";
import { ConlluReader, looksConllu } from "./conllu.js";
import { htmlReader, looksHtml } from "./html.js";
import { jsonLinesReader } from "./jsonl.js";
import type { Format } from "./names.js";
import { looksWrapped, plainReader } from "./plain.js";
import { byLine, filled, type Reader, type Source, shareOf } from "./reader.js";
import { isWebVtt, looksSrt, subtitleReader } from "./subtitles.js";
import { tableReader } from "./table.js";
import { looksTable } from "./table-layout.js";
import { looksTagged, taggedReader } from "./tagged.js";
import { looksVertical, verticalReader } from "./vertical.js";

export const READERS: Record<Format, Reader> = {
  wrapped: byLine((emit) => plainReader(emit, true)),
  lines: byLine((emit) => plainReader(emit, false)),
  table: tableReader,
  html: byLine(htmlReader),
  srt: subtitleReader("srt"),
  vtt: subtitleReader("vtt"),
  jsonl: byLine(jsonLinesReader),
  tagged: byLine(taggedReader),
  vertical: byLine(verticalReader),
  conllu: byLine((emit) => new ConlluReader(emit)),
  coca: byLine(cocaLinearReader),
  "coca-tagged": byLine(cocaTaggedReader),
};

/** Files that are written in letters but are not a corpus's text, by how they start. */
const NOT_READ: [start: RegExp, cause: string][] = [
  [/^%PDF-/, "this is a PDF document. Save it as plain text"],
  [/^\{\\rtf/, "this is a Rich Text document. Save it as plain text"],
  [/^%!PS/, "this is a PostScript document. Save it as plain text"],
  [
    /^\[\s*(\{\s*"|\[|"[^\n]*"\s*(,|\]\s*$))/,
    "this is a JSON array. Save it as JSON Lines, with one object a line, as jq -c '.[]' does",
  ],
  [/^\{\s*\n\s*"/, "this is a JSON document on several lines. Save it as JSON Lines, with one object a line"],
  [/^\[Script Info\]/, "these are SubStation subtitles. Save them as SRT or WebVTT"],
  [/^\(\s*\(?(ROOT|TOP|S\w*)\s+\(/, "these are bracketed parse trees. Convert them to CoNLL-U or plain text"],
  [
    /^([^\n]*\n){0,2}(\d+\t\d+\t\d+[\t ]*(\n|$)){2}/,
    "this has only numbers, as COCA's database layout does. Add COCA's linear text or its word/lemma/PoS files",
  ],
];
const XML = /^<(\?xml|!|[\w:]+[^<>]*>\s*<\w|([\w:]+)[^<>]*>.*<\/\2>)/;

type Test = (opening: string[], extension: string) => boolean;

/** The first that fits is taken. COCA's files are all named .txt, so content counts as well as the name. */
const SIGNS: [Format, Test][] = [
  ["vtt", isWebVtt],
  ["srt", (opening, extension) => extension === "srt" || looksSrt(opening)],
  ["conllu", (opening, extension) => /^(conllup?|cupt)$/.test(extension) || looksConllu(opening)],
  [
    "jsonl",
    (opening, extension) =>
      /^(jsonl?|ndjson)$/.test(extension) || shareOf(filled(opening), (line) => /^\{\s*"/.test(line.trim())) > 0.5,
  ],
  ["html", (_, extension) => /^x?html?$/.test(extension)],
  ["coca-tagged", looksTaggedCoca],
  ["vertical", (opening, extension) => /^(vrt|vert)$/.test(extension) || looksVertical(opening)],
  ["coca", looksLinearCoca],
  ["html", looksHtml],
  ["table", (opening, extension) => /^(csv|tsv|tab)$/.test(extension) || looksTable(opening)],
  ["tagged", looksTagged],
];

export function formatOf({ name, opening }: Source): Format {
  const start = filled(opening).slice(0, 20).join("\n").trim();
  if (!start && opening.length < 100) throw new UserError("the file is empty, so it ends without a sentence");
  const cause = NOT_READ.find(([pattern]) => pattern.test(start))?.[1];
  if (cause) throw new UserError(cause);
  const extension = /\.(\w+)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? "";
  const format = SIGNS.find(([, fits]) => fits(opening, extension))?.[0];
  if (format) return format;
  if (XML.test(start)) throw new UserError("this is XML. To take all the text between its tags, give --format html");
  return looksWrapped(opening) ? "wrapped" : "lines";
}

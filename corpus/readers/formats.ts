import { UserError } from "../../common/errors.js";
import { PDF_REFUSAL } from "../lines.js";
import { htmlLinesReader, looksHtmlLines } from "./cell.js";
import { childesReader, looksChildes } from "./childes.js";
import { cocaLinearReader, cocaTaggedReader, looksLinearCoca, looksTaggedCoca } from "./coca.js";
import { ConlluReader, looksConllu } from "./conllu.js";
import { gutenbergReader, looksGutenberg } from "./gutenberg.js";
import { htmlReader, looksHtml } from "./html.js";
import { jsonLinesReader } from "./jsonl.js";
import { looksMarkdown, markdownReader } from "./markdown.js";
import { looksMessages, messagesReader } from "./messages.js";
import type { Format } from "./names.js";
import { looksPdfText, pdfTextReader } from "./pdf-text.js";
import { looksWrapped, plainReader } from "./plain.js";
import { byLine, FileError, filled, type Reader, type Source, shareOf } from "./reader.js";
import { isWebVtt, looksSrt, subtitleReader } from "./subtitles.js";
import { tableReader } from "./table.js";
import { looksTable } from "./table-layout.js";
import { looksTagged, taggedReader } from "./tagged.js";
import { isTei, looksTei, teiReader } from "./tei.js";
import { looksVertical, verticalReader } from "./vertical.js";
import { looksWiki, wikiReader } from "./wiki.js";

export const READERS: Record<Format, Reader> = {
  wrapped: byLine((emit) => plainReader(emit, true)),
  lines: byLine((emit) => plainReader(emit, false)),
  gutenberg: byLine(gutenbergReader),
  "pdf-text": byLine(pdfTextReader),
  markdown: byLine(markdownReader),
  table: tableReader,
  html: byLine(htmlReader),
  "html-lines": byLine(htmlLinesReader),
  tei: byLine(teiReader),
  wiki: byLine(wikiReader),
  messages: byLine(messagesReader),
  childes: byLine(childesReader),
  srt: byLine((emit) => subtitleReader(emit, "srt")),
  vtt: byLine((emit) => subtitleReader(emit, "vtt")),
  jsonl: byLine(jsonLinesReader),
  tagged: byLine(taggedReader),
  vertical: byLine(verticalReader),
  conllu: byLine((emit) => new ConlluReader(emit)),
  coca: byLine(cocaLinearReader),
  "coca-tagged": byLine(cocaTaggedReader),
};

const TO_SRT = "Save them as SRT, as ffmpeg -i FILE out.srt does";
/** Files that are written in letters but are not a corpus's text, by how they start. */
const NOT_READ: [start: RegExp, cause: string][] = [
  [/^%PDF-/, PDF_REFUSAL],
  [/^\{\\rtf/, "this is a Rich Text document. Save it as plain text"],
  [/^%!PS/, "this is a PostScript document. Save it as plain text"],
  [
    /^\[\s*(\{\s*"|\[|"[^\n]*"\s*(,|\]\s*$))/,
    "this is a JSON array. Save it as JSON Lines, with one object a line, as jq -c '.[]' does",
  ],
  [/^\{\s*\n\s*"/, "this is a JSON document on several lines. Save it as JSON Lines, with one object a line"],
  [/^\[Script Info\]/, `these are SubStation subtitles. ${TO_SRT}`],
  [/^\{\d+\}\{\d+\}/, `these are MicroDVD subtitles. ${TO_SRT}`],
  [/^<SAMI>/i, `these are SAMI subtitles. ${TO_SRT}`],
  [/^(<\?xml[^<>]*>\s*)?<(tt:)?tt\s/, "these are TTML subtitles. Save them as SRT or WebVTT"],
  [
    /^(<\?xml[^<>]*>\s*)?<mediawiki[\s>]/,
    "this is a MediaWiki dump. Convert it with python -m wikiextractor.WikiExtractor FILE, and add the folder that this writes",
  ],
  [
    /^\{\{(Infobox|Short description)|^[^\n{"]{0,100}'''[^\n']+'''[^\n]*\[\[[^\n[\]]+\]\]/im,
    "this is MediaWiki markup. Convert it with pandoc -f mediawiki -t markdown",
  ],
  [/^(%.*\n)*\\documentclass\b/, "this is a LaTeX document. Convert it with pandoc -f latex -t markdown"],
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
  ["childes", (opening, extension) => extension === "cha" || looksChildes(opening)],
  ["tei", isTei],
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
  ["table", (_, extension) => /^(csv|tsv|tab)$/.test(extension)],
  ["tei", looksTei],
  ["wiki", looksWiki],
  ["html", looksHtml],
  ["gutenberg", looksGutenberg],
  ["messages", looksMessages],
  ["table", looksTable],
  ["tagged", looksTagged],
  ["pdf-text", looksPdfText],
  ["markdown", looksMarkdown],
];

export function formatOf({ name, opening }: Source): Format {
  const start = filled(opening).slice(0, 20).join("\n").trim();
  if (!start && opening.length < 100) throw new UserError("the file is empty, so it ends without a sentence");
  const extension = /\.(\w+)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? "";
  // Markdown may open with anything, such as HTML or a sample of another format.
  if (/^([rq]?md|markdown|mdx)$/.test(extension)) return "markdown";
  const cause = NOT_READ.find(([pattern]) => pattern.test(start))?.[1];
  if (cause) throw new UserError(cause);
  const format = SIGNS.find(([, fits]) => fits(opening, extension))?.[0];
  if (format) return format;
  if (XML.test(start))
    throw new FileError(
      "this is XML, but not TEI. To take all the text between its tags, give --format html",
      undefined,
      { format: "html" },
    );
  if (looksHtmlLines(opening)) return "html-lines";
  return looksWrapped(opening) ? "wrapped" : "lines";
}

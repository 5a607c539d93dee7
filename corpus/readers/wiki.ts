// Articles as WikiExtractor writes them: each between <doc> tags, with its title and then a paragraph or heading a line.
import { countWords } from "../quality.js";
import { squeeze } from "../split.js";
import type { Emit } from "../types.js";
import { emitSentences } from "./cell.js";
import { withoutEntities } from "./html.js";
import { filled, type LineReader } from "./reader.js";

const ARTICLE = /^<doc id="[^"]*" .*\btitle="(.*)">$/;

export const looksWiki = (opening: string[]): boolean => ARTICLE.test(filled(opening)[0]?.trim() ?? "");

/** Some versions put a full stop after a heading. */
const isHeading = (line: string): boolean =>
  line.startsWith("Section::::") || countWords(line) <= (/[.?!:]["”)]?$/.test(line) ? 2 : 6);

export function wikiReader(emit: Emit): LineReader {
  let title: string | undefined;
  return {
    end() {},
    line(raw, line) {
      const text = squeeze(raw).replace(/^BULLET::::-? ?/, "");
      const opened = ARTICLE.exec(text)?.[1];
      if (opened !== undefined) title = withoutEntities(opened);
      else if (!isHeading(text) && withoutEntities(text) !== title)
        emitSentences(text, { line, reference: title?.slice(0, 200) }, emit);
    },
  };
}

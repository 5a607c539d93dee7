// Running text with a tag on each word: "took_VBD" or "took/VBD", perhaps with a lemma after the tag.
import type { Emit } from "../types.js";
import { Assembler } from "./assembler.js";
import { filled, type LineReader, type Source, shareOf } from "./reader.js";
import { isTag, universalTag } from "./tagsets.js";

/** Chunk brackets, rules and structure, which carry no tag. */
const MARKUP = /^([[\]]|=+|<\/?\w+>)$/;

interface Layout {
  separator: string;
  /** How many pieces a token has after its word. The tag is the first of them. */
  pieces: number;
}

const LAYOUTS: Layout[] = [1, 2].flatMap((pieces) => ["_", "/", "|"].map((separator) => ({ separator, pieces })));

function cut(token: string, { separator, pieces }: Layout): { word: string; tag: string } {
  const all = token.split(separator);
  const word = all.slice(0, -pieces).join(separator);
  return word ? { word: word.replaceAll("\\/", "/"), tag: all.at(-pieces) ?? "" } : { word: token, tag: "" };
}

function layoutOf(opening: string[]): { layout: Layout; share: number } {
  const tokens = (opening.join(" ").match(/\S+/g) ?? []).filter((token) => !MARKUP.test(token)).slice(0, 500);
  const scored = LAYOUTS.map((layout) => ({
    layout,
    share: shareOf(tokens, (token) => isTag(cut(token, layout).tag)),
  }));
  return scored.reduce((best, next) => (next.share > best.share ? next : best));
}

export const looksTagged = (opening: string[]): boolean => layoutOf(opening).share > 0.5;

export function taggedReader(emit: Emit, { opening }: Source): LineReader {
  const { layout } = layoutOf(opening);
  const sentences = new Assembler(emit);
  const hasStops = opening.some((line) => /(^|\s)[.?!][_/|]/.test(line));
  const isWrapped = hasStops && shareOf(filled(opening), (line) => /\s[.?!"']+[_/|]\S+$/.test(line.trimEnd())) <= 0.5;
  return {
    end: () => sentences.end(),
    line(line, number) {
      for (const [token] of line.matchAll(/\S+/g)) {
        const { word, tag } = cut(token, layout);
        if (!MARKUP.test(token)) sentences.add(word, number, universalTag(tag, word));
      }
      if (!isWrapped || !line.trim()) sentences.end();
    },
  };
}

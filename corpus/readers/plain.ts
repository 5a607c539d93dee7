import { sentenceEnds, squeeze } from "../split.js";
import type { Emit, LineReader } from "../types.js";

/** Plain text. Where it is wrapped a sentence runs on over line ends, and only a blank line closes it. */
export function plainReader(emit: Emit, wrapped: boolean): LineReader {
  let open = "";
  let opened = 0;
  const end = (): void => {
    if (open) emit({ text: open, line: opened });
    open = "";
  };
  return {
    end,
    line(raw, number) {
      const line = squeeze(raw);
      if (!line) return end();
      if (!open) opened = number;
      const text = open ? `${open} ${line}` : line;
      let start = 0;
      for (const stop of sentenceEnds(text)) {
        if (start > 0) end();
        if (start > text.length - line.length - 1) opened = number;
        open = text.slice(start, stop).trim();
        start = stop;
      }
      if (!wrapped) end();
    },
  };
}

/** In wrapped text, many lines stop in mid-sentence and the next goes on in lower case. */
export function looksWrapped(lines: string[]): boolean {
  const breaks = lines
    .slice(1)
    .flatMap((next, index) => (next.trim() && lines[index].trim() ? [[lines[index].trim(), next.trim()]] : []));
  const running = breaks.filter(([line, next]) => !/[.?!]["'”’)]*$/.test(line) && /^\p{Ll}/u.test(next));
  return running.length > 0.1 * breaks.length && lines.some((line) => /[.?!]/.test(line));
}

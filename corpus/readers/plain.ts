import { lemmaOf } from "../../english/inflect.js";
import { dictionaryForm } from "../../english/lemmas.js";
import { frequency } from "../../english/usage.js";
import { PREPOSITIONS, PRONOUNS } from "../../english/words.js";
import { sentenceEnds, squeeze } from "../split.js";
import type { Emit } from "../types.js";
import { endsSentence, filled, type LineReader, shareOf } from "./reader.js";

const LONGEST_WORD = 40;

const isEnglish = (word: string): boolean =>
  !!lemmaOf(word) ||
  PREPOSITIONS.has(word) ||
  PRONOUNS.has(word) ||
  frequency(word, "adv") > 0 ||
  (["noun", "adj"] as const).some((part) => frequency(dictionaryForm(word, part), part) > 0);

/** A line's last hyphen goes in "car-ried", and stays in "well-known", whose halves are words and whose whole is not. */
function joinedAtHyphen(open: string, line: string): string {
  const first = /\p{L}+(?=-$)/u.exec(open.slice(-LONGEST_WORD))?.[0].toLowerCase() ?? "";
  const second = /^\p{L}+/u.exec(line)?.[0].toLowerCase() ?? "";
  if (/^(and|or)$/.test(second) && !isEnglish(first + second)) return `${open} ${line}`; // "pre- and post-war"
  const isName = /^\p{Lu}\p{Ll}/u.test(line);
  const isCompound = isName || (!isEnglish(first + second) && isEnglish(first) && isEnglish(second));
  return (isCompound ? open : open.slice(0, -1)) + line;
}

/** Plain text. Where it is wrapped a sentence runs on over line ends, and only a blank line closes it. */
export function plainReader(emit: Emit, wrapped: boolean): LineReader {
  let open = "";
  let opened = 0;
  /** The hyphen, hard or soft, with which the last line broke off a word. */
  let hyphen: string | undefined;
  const end = (): void => {
    if (open) emit({ text: open, line: opened });
    [open, hyphen] = ["", undefined];
  };
  const joined = (line: string): string => {
    if (hyphen === "\u00AD") return open + line;
    if (hyphen && /^\p{L}/u.test(line) && (wrapped || /^\p{Ll}/u.test(line))) return joinedAtHyphen(open, line);
    if (!wrapped) end();
    return open ? `${open} ${line}` : line;
  };
  return {
    end,
    line(raw, number) {
      const line = squeeze(raw);
      if (!line) return end();
      const text = joined(line);
      let start = 0;
      for (const stop of sentenceEnds(text)) {
        if (start > 0) end();
        if (start >= text.length - line.length) opened = number;
        open = text.slice(start, stop).trim();
        start = stop;
      }
      hyphen = /\p{L}([-\u2010\u00AD])$/u.exec(raw.trimEnd().slice(-2))?.[1];
    },
  };
}

/** Fewer lines than this say nothing of a margin. */
const ENOUGH_LINES = 20;

/** A margin breaks lines at about one length, whereas titles and the items of a list are of all lengths. */
function isRagged(breaks: { line: string; next: string }[]): boolean {
  const lengths = breaks.map(({ line, next }) => `${line} ${next.split(" ", 1)}`.length).sort((a, b) => a - b);
  const margin = lengths[Math.floor(0.9 * lengths.length)] ?? 0;
  return lengths.length >= ENOUGH_LINES && shareOf(lengths, (length) => length >= 0.7 * margin) < 0.6;
}

/** In wrapped text, many lines stop in mid-sentence and the next goes on in lower case. */
export function looksWrapped(opening: string[]): boolean {
  const lines = opening.map((line) => line.trim());
  const breaks = lines.flatMap((next, at) => (next && lines[at - 1] ? [{ line: lines[at - 1] ?? "", next }] : []));
  const running = breaks.filter(({ line, next }) => !endsSentence(line) && /^\p{Ll}/u.test(next));
  // Prose that is broken after each clause is ragged too, but its sentences end with their lines.
  const isList = isRagged(running) && shareOf(filled(lines), endsSentence) < 0.2;
  return running.length > 0.1 * breaks.length && !isList && lines.some((line) => /[.?!]/.test(line));
}

// CHAT, in which CHILDES and the rest of TalkBank are transcribed. Only the speakers' own tiers are text.
import { squeeze } from "../split.js";
import type { Emit } from "../types.js";
import { Assembler } from "./assembler.js";
import { filled, LEFT_OUT, type LineReader } from "./reader.js";

const SPEAKER = /^\*[^\s:]+:\s/;
/** A code speaks of the word before it, or of the words in angle brackets. */
const SCOPE = String.raw`(?:<[^<>]*>|(?<![^\s<])[^\s<>[\]]+)`;

/** In order, each with what takes its place. */
const CODES: [RegExp, string][] = [
  // Times in the recording, and underlining.
  [/\p{Cc}[^\p{Cc}]*\d_\d+\p{Cc}|•[^•]*•|[^\P{Cc}\t]/gu, ""],
  // Comments, errors and overlaps.
  [/\[(?![/:])[^[\]]*\]/g, ""],
  // "goed [: went]"
  [new RegExp(String.raw`${SCOPE} +\[::? ([^[\]]*)\]`, "g"), "$1"],
  // "<I want> [//] I need"
  [new RegExp(String.raw`${SCOPE} +\[\/[/?-]*\]`, "g"), ""],
  // "+..." and "+/?" end an utterance, and "+<" links it to another.
  [/(?<!\S)\+\S*([.?!])(?!\S)/g, "$1"],
  [/(?<!\S)\+\S+|\[[^[\]]*\]|[<>]/g, " "],
  // Fillers and events, words that were not said, and pauses.
  [/(?<!\S)(&\S+|0\S*|\([\d:.]+\))/g, ""],
  [/(?<!\S)(xxx|yyy|www)(?!\S)/g, LEFT_OUT],
  // "(be)cause", "ba:by", "doggie@c", stutters and marks of intonation.
  [/[@$]\S+|↫[^↫]*↫|[():^ˈˌ↑↓⇗↗→↘⇘≈≋∆∇°⌈⌉⌊⌋☺∙]/g, ""],
  [/[+_]/g, " "],
  [/[„‡]/g, ","],
];

export function looksChildes(opening: string[]): boolean {
  const lines = filled(opening);
  return (
    /^@(UTF8|Begin)\s*$/.test(lines[0] ?? "") ||
    (!!lines[0]?.startsWith("@") && lines.some((line) => /^\*[A-Z]{3}:\t/.test(line)))
  );
}

export function childesReader(emit: Emit): LineReader {
  const sentences = new Assembler(emit, true);
  let utterance: { text: string; line: number } | undefined;
  const end = (): void => {
    if (!utterance) return;
    const said = CODES.reduce((text, [code, plain]) => text.replace(code, plain), squeeze(utterance.text));
    for (const [word] of said.matchAll(/\S+/g)) sentences.add(word, utterance.line);
    sentences.begin();
    utterance = undefined;
  };
  return {
    end,
    line(text, line) {
      if (/^[*%@]/.test(text)) end();
      if (SPEAKER.test(text)) utterance = { text: text.replace(SPEAKER, ""), line };
      else if (utterance) utterance.text += ` ${text.trim()}`;
    },
  };
}

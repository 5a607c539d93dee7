import { UserError } from "../../common/errors.js";
import type { Emit } from "../types.js";
import { withoutMarkup } from "./html.js";
import { plainReader } from "./plain.js";
import { filled, type LineReader } from "./reader.js";

interface Cue {
  text: string;
  startTime: number;
  endTime: number;
}

const TIME = String.raw`(?:\d+:)?\d\d?:\d\d?(?:[.,]\d+)?`;
/** Settings or coordinates may follow. YouTube's SBV has a comma in place of the arrow. */
const TIMES = new RegExp(String.raw`^(${TIME})(?:\s*-->\s*|(?<=\.\d{3}),)(${TIME})(?=\s|$)`);
const BROKEN_TIMES = /^\d+:\d\S*\s*-->|-->\s*\d+:\d/;
/** Styles, times within a cue, sounds and music. */
const NOT_SPEECH = /\{\\[^{}]*\}|<[^<>]*>|\[[^[\]]*\]|\([^()\p{Ll}]*\)|^\([^()]*\)$|[♪♫]/gu;
const NEW_SPEAKER = /^(?:(?:[-–—]|>>) ?(?:\p{Lu}[\p{Lu}\d .'-]{1,30}: )?|\p{Lu}[\p{Lu}\d .'-]{1,30}: )/u;
const ELLIPSIS = /^(\.{3}|…)|(\.{3}|…)$/g;
/** Captions often have no punctuation, so a pause of this many seconds ends a sentence too. */
const PAUSE = 10;

export const isWebVtt = (opening: string[]): boolean => /^WEBVTT\b/.test(filled(opening)[0] ?? "");
export const looksSrt = (opening: string[]): boolean =>
  filled(opening)
    .slice(0, 5)
    .some((line) => TIMES.test(line.trim()) || /^[\d:]+[.,]\d+\s*-->/.test(line.trim()));

const clock = (seconds: number): string => new Date(1000 * (seconds % 86_400)).toISOString().slice(11, 19);

/** Joins cues into sentences, each with the time at which it starts. */
function speechReader(emit: Emit): { cue(cue: Cue): void; end(): void } {
  // The plain reader's line numbers are seconds here.
  const sentences = plainReader(({ text, line }) => emit({ text, line: 0, reference: clock(line) }), true);
  let last = { text: "", endTime: 0 };
  /** A line that trails off waits to see whether the next takes it up. */
  let held: { text: string; time: number } | undefined;
  const release = (goesOn: boolean): void => {
    if (held) sentences.line(goesOn ? held.text.replace(ELLIPSIS, "") : held.text.replace(/^(\.{3}|…)/, ""), held.time);
    held = undefined;
  };
  const end = (): void => {
    release(false);
    sentences.end();
  };
  const cue = ({ text, startTime, endTime }: Cue): void => {
    if (startTime - last.endTime > PAUSE) end();
    const lines = text.split("\n").map((line) => withoutMarkup(line.replace(NOT_SPEECH, "")).trim());
    // Rolling captions show each line twice.
    const isRolling = lines.find(Boolean) === last.text && startTime - last.endTime < 0.05;
    for (const line of filled(lines).slice(Number(isRolling))) {
      if (NEW_SPEAKER.test(line)) end();
      release(/^(\.{3}|…|\p{Ll})/u.test(line));
      held = { text: line.replace(NEW_SPEAKER, ""), time: startTime };
    }
    last = { text: lines.findLast(Boolean) ?? last.text, endTime };
  };
  return { cue, end };
}

const secondsIn = (time: string): number =>
  time.split(":").reduce((seconds, part) => 60 * seconds + Number(part.replace(",", ".")), 0);

/** A cue's number stands just above its times, or after a blank line. */
function withoutNextNumber(lines: string[]): string[] {
  const last = lines.findLastIndex(Boolean);
  const isNumber = /^\d+$/.test(lines[last] ?? "") && (last === lines.length - 1 || lines[last - 1] === "");
  return isNumber ? lines.slice(0, last) : lines;
}

/**
 * A cue runs from its times to the next cue's number or times, since editors leave out the blank line between them. In
 * WebVTT a blank line does end it, and notes, styles or a cue's name may follow.
 */
export function subtitleReader(emit: Emit, type: "srt" | "vtt"): LineReader {
  const speech = speechReader(emit);
  let cue: (Omit<Cue, "text"> & { lines: string[] }) | undefined;
  const close = (): void => {
    if (cue) speech.cue({ ...cue, text: cue.lines.join("\n") });
    cue = undefined;
  };
  return {
    line(raw) {
      const line = raw.trim();
      const [, start, end] = TIMES.exec(line) ?? [];
      if (start && end) {
        if (cue) cue.lines = withoutNextNumber(cue.lines);
        close();
        cue = { lines: [], startTime: secondsIn(start), endTime: secondsIn(end) };
      } else if (BROKEN_TIMES.test(line))
        throw new UserError("expected a cue's times, such as 00:00:01.000 --> 00:00:04.000");
      else if (!raw && type === "vtt") close();
      else cue?.lines.push(line);
    },
    end() {
      close();
      speech.end();
    },
  };
}

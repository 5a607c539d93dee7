import { type Cue, ParseErrorCode, parseTextStream } from "media-captions";
import type { Emit } from "../types.js";
import { withoutMarkup } from "./html.js";
import { plainReader } from "./plain.js";
import { filled, LineError, type Reader, type Source } from "./reader.js";

const TIMES = /^(\d+:)?\d\d?:\d\d[.,]\d+\s*-->/;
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
    .some((line) => TIMES.test(line.trim()));

const clock = (seconds: number): string => new Date(1000 * (seconds % 86_400)).toISOString().slice(11, 19);

/** Joins cues into sentences, each with the time at which it starts. */
function speechReader(emit: Emit) {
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

async function* oneByOne({ lines }: Source, at: { line: number }): AsyncGenerator<string> {
  for await (const batch of lines)
    for (const line of batch) {
      at.line++;
      yield line;
    }
}

/**
 * A cue ends at an empty line. Editors leave spaces on it or leave it out, so one is put before every cue's times, and
 * before the number that may stand above them.
 */
async function* tidied(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let number: string[] = [];
  for await (const raw of lines) {
    const line = raw.trim();
    if (TIMES.test(line)) yield "";
    yield* number;
    number = /^\d+$/.test(line) ? [line] : [];
    if (number.length === 0 && (line || !raw)) yield line.replace(/ ?--> ?/, " --> ");
  }
  yield* number;
}

export const subtitleReader =
  (type: "srt" | "vtt"): Reader =>
  async (source, emit) => {
    const speech = speechReader(emit);
    const at = { line: 0 };
    const lines = tidied(oneByOne(source, at));
    const pull = async (stream: ReadableStreamDefaultController<string>): Promise<void> => {
      const next = await lines.next();
      if (next.done) stream.close();
      else stream.enqueue(next.value);
    };
    const onError = ({ code }: { code: number }): void => {
      if (code === ParseErrorCode.BadTimestamp)
        throw new LineError("expected a cue's times, such as 00:00:01.000 --> 00:00:04.000", at.line);
    };
    await parseTextStream(new ReadableStream({ pull }, { highWaterMark: 0 }), {
      type,
      errors: true,
      onCue: speech.cue,
      onError,
    });
    speech.end();
    return undefined;
  };

// Chat logs: each message opens with its time and its sender, as WhatsApp, IRC, Discord, Telegram and Zoom save them.
import type { Emit } from "../types.js";
import { plainReader } from "./plain.js";
import { filled, type LineReader, shareOf } from "./reader.js";

const DATE = String.raw`\d{1,4}[-./] ?(?:\d\d?|\p{L}{3})[-./] ?\d{1,4}\.?`;
const TIME = String.raw`\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?`;
const STAMP = String.raw`(?:${DATE}[,T]? ?${TIME}|${TIME}, ${DATE}|(?=\d+:)${TIME})`;
const NAME = String.raw`[^\s:,;|]{1,40},?(?: [^\s:,;|]{1,40}){0,6}`;
const STAMPED = new RegExp(String.raw`^(?:[[(]${STAMP}[\])]|${STAMP})(?: [-–])?\s+`, "u");
const DATED = new RegExp(DATE, "u");
const SENDER = new RegExp(String.raw`^(?:<[^<>]{1,40}>|${NAME} ?:)(?:\s+|$)`, "u");
/** A line with only the sender and the time, above the message. */
const HEADING = new RegExp(String.raw`^(?:\[${STAMP}\] \S{1,40}|${NAME}(?:, \[${STAMP}\]| {2}${STAMP}))$`, "u");
/** What an app writes in place of a message. */
const NOT_WRITTEN = new RegExp(
  `^(${[
    "<(Media omitted|attached: [^<>]*)>",
    "(.* )?(image|video|audio|sticker|GIF|document|Contact card) omitted",
    String.raw`.* \(file attached\)`,
    String.raw`(This message was deleted|You deleted this message|Missed (voice|video) call|null)\.?`,
    "Messages (and calls are|to this (group|chat)) .*end-to-end.*",
    String.raw`(location: )?https?://\S+`,
    String.raw`\{(Attachments|Reactions|Embed|Stickers)\}`,
  ].join("|")})$`,
);

/** WhatsApp puts marks of writing direction around names and notices. */
const visible = (line: string): string =>
  line
    .replace(/[\u200E\u200F\u202A-\u202E\u2066-\u2069]/g, "")
    .replaceAll("\u00A0", " ")
    .trim();

export function looksMessages(opening: string[]): boolean {
  const lines = filled(opening).map(visible);
  const stamped = lines.filter((line) => STAMPED.test(line) || HEADING.test(line));
  const hasSender = (line: string): boolean => HEADING.test(line) || SENDER.test(line.replace(STAMPED, ""));
  return (
    stamped.length >= Math.max(Math.min(2, lines.length), 0.1 * lines.length) && shareOf(stamped, hasSender) >= 0.5
  );
}

function writtenIn(line: string): string {
  if (HEADING.test(line)) return "";
  const stamp = STAMPED.exec(line)?.[0];
  if (!stamp) return line;
  const rest = line.slice(stamp.length);
  if (SENDER.test(rest)) return rest.replace(SENDER, "");
  // Without a sender, an app's line is a notice such as who has joined, while a transcript's goes on with its speaker.
  if (DATED.test(stamp)) return /: (.*)/.exec(rest)?.[1] ?? "";
  return /^[*<=-]/.test(rest) ? "" : rest;
}

export function messagesReader(emit: Emit): LineReader {
  const sentences = plainReader(emit, true);
  return {
    end: sentences.end,
    line(raw, number) {
      const line = visible(raw);
      const text = writtenIn(line).replace("<This message was edited>", "");
      // Within a message, a line that starts in lower case goes on from the last.
      if (text !== line || !/^\p{Ll}/u.test(text)) sentences.end();
      if (/\p{L}/u.test(text) && !NOT_WRITTEN.test(text)) sentences.line(text, number);
    },
  };
}

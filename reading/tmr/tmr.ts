// A sentence's text meaning representation, as it is shown.
import type { Span } from "../../corpus/types.js";
import type { ReadSentence } from "../reader.js";
import { compose } from "./compose.js";
import { type Frame, fillersOf, isFrame, joinedGroups } from "./frames.js";

export interface TmrFrame {
  id: string;
  concept: string;
  /** The word that gave it, and that word's sense. */
  word: string;
  sense: string | null;
  /** A filler is another frame's id, or a value. */
  slots: Record<string, unknown[]>;
}

export interface Tmr {
  /** The frame that heads the meaning comes first. */
  frames: TmrFrame[];
  uncomposed: { span: Span; words: string; reason: string }[];
}

function plain(filler: unknown): unknown {
  if (isFrame(filler)) return filler.id;
  return Array.isArray(filler) ? filler.map(plain) : filler;
}

/** The frames that no other points at come first, and each is followed by what it points at. */
function topDown(frames: Frame[]): Frame[] {
  const fillers = new Set(frames.flatMap(fillersOf));
  const ordered = new Set<Frame>();
  const visit = (frame: Frame): void => {
    if (ordered.size < ordered.add(frame).size) fillersOf(frame).forEach(visit);
  };
  for (const frame of [...frames.filter((one) => !fillers.has(one)), ...frames]) visit(frame);
  return [...ordered];
}

export function tmrOf(read: ReadSentence): Tmr {
  const { sentence, words } = read;
  const composed = compose(read);
  const groups = joinedGroups(composed.frames).map((group) => topDown(composed.frames.filter((it) => group.has(it))));
  const [main = [], ...apart] = groups;
  const topsApart = apart.map(([top]) => top?.token).filter((token) => !main.some((frame) => frame.token === token));
  const gaps = words.flatMap((word) => {
    if (!word.winner) return { word, reason: word.others.length ? "none of its senses fits" : "the lexicon lacks it" };
    return topsApart.includes(word.last) ? { word, reason: "no sense joins it to the rest" } : [];
  });
  return {
    frames: groups.flat().map(({ id, concept, token, sense, slots }) => ({
      id,
      concept,
      word: sentence.written(token),
      sense: sense ?? null,
      slots: Object.fromEntries([...slots].map(([slot, fillers]) => [slot, fillers.map(plain)])),
    })),
    uncomposed: [...gaps, ...composed.leftOut]
      .sort((a, b) => a.word.first - b.word.first)
      .map(({ word: { first, last }, reason }) => ({
        span: sentence.span(first, last),
        words: sentence.written(first, last),
        reason,
      })),
  };
}

/** "> 1" for [">", 1]. */
export function fillerInWords(filler: unknown): string {
  if (Array.isArray(filler)) return filler.map(fillerInWords).join(" ");
  return typeof filler === "object" ? JSON.stringify(filler) : String(filler);
}

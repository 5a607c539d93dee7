// The frames of a text meaning representation while it is built.
import { BUILT_IN_FRAMES } from "../../lexicon/meaning.js";

export interface Frame {
  /** The concept and a number: "HIRE-1". */
  id: string;
  concept: string;
  /** The token of the word that gave it. */
  token: number;
  sense?: string;
  /** Each filler is a frame, or a value as the sense has it. */
  slots: Map<string, unknown[]>;
}

export const isFrame = (filler: unknown): filler is Frame =>
  typeof filler === "object" && filler !== null && "slots" in filler && filler.slots instanceof Map;

export const fillersOf = ({ slots }: Frame): Frame[] => [...slots.values()].flat().filter(isFrame);

/** MODALITY and ASPECT say something of an event, which is their SCOPE. */
export const isWrapper = ({ concept }: Frame): boolean => BUILT_IN_FRAMES.has(concept) && concept !== "SET";

/** The event inside any wrappers: EAT in "wants to start eating". */
export function innermost(frame: Frame): Frame {
  const seen = new Set([frame]);
  for (const outer of seen) {
    const inner = isWrapper(outer) ? outer.slots.get("SCOPE")?.find(isFrame) : undefined;
    if (inner) seen.add(inner);
  }
  return [...seen].at(-1) ?? frame;
}

export function fill(frame: Frame, slot: string, filler: unknown): void {
  const fillers = frame.slots.get(slot) ?? [];
  if (!fillers.includes(filler) && filler !== frame) frame.slots.set(slot, [...fillers, filler]);
}

export class Frames {
  readonly all: Frame[] = [];
  private readonly counts = new Map<string, number>();

  add(concept: string, token: number, sense?: string): Frame {
    const number = (this.counts.get(concept) ?? 0) + 1;
    this.counts.set(concept, number);
    const frame = { id: `${concept}-${number}`, concept, token, sense, slots: new Map() };
    this.all.push(frame);
    return frame;
  }
}

/** The sets of frames that slots join, in either direction. The largest comes first. */
export function joinedGroups(all: Frame[]): Set<Frame>[] {
  const groupOf = new Map(all.map((frame) => [frame, new Set([frame])]));
  for (const frame of all)
    for (const filler of fillersOf(frame)) {
      const [group, other] = [groupOf.get(frame), groupOf.get(filler)];
      for (const member of group && group !== other ? (other ?? []) : [])
        groupOf.set(member, group?.add(member) ?? new Set());
    }
  return [...new Set(groupOf.values())].sort((a, b) => b.size - a.size);
}

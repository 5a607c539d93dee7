// Scores the waiting entries again under a style, and shows beforehand what a lesson does to them.
import { setImmediate as breathe } from "node:timers/promises";
import { digest } from "../common/collections.js";
import { type Entry, entriesNumbered, isDecided } from "../review/entries.js";
import { type Found, foundAsScored } from "../review/found.js";
import { entriesItMayMove, entriesToRescore, movesOfEntry, saveScore } from "../review/rescored.js";
import type { Database } from "../storage/database.js";
import { movedScore, movesOf } from "./rules.js";
import { unmovedOdds } from "./style.js";
import type { Style } from "./types.js";

const BATCH = 50;
const SHOWN = 12;

async function* inBatches(ids: number[], pause: () => Promise<void> = breathe): AsyncGenerator<number[]> {
  for (let at = 0; at < ids.length; at += BATCH) {
    yield ids.slice(at, at + BATCH);
    await pause();
  }
}

function scoreUnder(style: Style, found: Found) {
  const odds = unmovedOdds(found);
  const moves = odds === undefined ? [] : movesOf(style, found);
  const scoreWith = (some: typeof moves): number | null => (odds === undefined ? null : movedScore(odds, some));
  return { moves, scoreWith };
}

export interface Rescoring {
  /** For someone who is part of the way through the queue, and would miss an entry that rose past their place. */
  onlyDown?: boolean;
  /** Awaited after each batch. */
  pause?(): Promise<void>;
}

/** Changes scores and nothing else. What it cannot write while another process does is left for the next time. */
export async function rescoreQueue(db: Database, style: Style, { onlyDown, pause }: Rescoring = {}): Promise<void> {
  const [whole, partial] = [digest(style), `${digest(style)}, only down`];
  const rescore = (entry: Entry): void => {
    if (isDecided(entry.status)) return;
    const { moves, scoreWith } = scoreUnder(style, foundAsScored(db, entry));
    const score = scoreWith(moves);
    if (onlyDown && (score ?? 0) > (entry.score ?? 0))
      saveScore(db, entry.id, partial, entry.score, movesOfEntry(db, entry.id));
    else saveScore(db, entry.id, whole, score, moves);
  };
  for await (const ids of inBatches(entriesToRescore(db, onlyDown ? [whole, partial] : [whole]), pause))
    if (!db.ifFree(() => db.transaction(() => entriesNumbered(db, ids).forEach(rescore)))) return;
}

export interface Effect {
  /** How many waiting entries a lesson moves. */
  count: number;
  /** Those that it moves most, with their scores without it and with it. */
  entries: { id: number; pattern: string; seed: string; from: number; to: number }[];
}

/** What each of a style's lessons does to the entries that are pending or worth a look. */
export async function effectsOf(db: Database, style: Style, pause?: () => Promise<void>): Promise<Map<string, Effect>> {
  const moved = new Map<string, Effect["entries"]>(style.rulings.map(({ id }) => [id, []]));
  for await (const ids of inBatches(moved.size ? entriesItMayMove(db, digest(style)) : [], pause))
    for (const entry of entriesNumbered(db, ids)) {
      const { moves, scoreWith } = scoreUnder(style, foundAsScored(db, entry));
      const { id, pattern, seed } = entry;
      for (const move of moves) {
        const from = scoreWith(moves.filter((other) => other !== move)) ?? 0;
        moved.get(move.id)?.push({ id, pattern, seed, from, to: scoreWith(moves) ?? 0 });
      }
    }
  const distance = ({ from, to }: Effect["entries"][number]): number => Math.abs(to - from);
  return new Map(
    [...moved].map(([id, all]) => [
      id,
      { count: all.length, entries: all.sort((a, b) => distance(b) - distance(a)).slice(0, SHOWN) },
    ]),
  );
}

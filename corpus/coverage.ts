import { sum } from "../common/collections.js";
import { wordsOf } from "../english/pattern.js";
import type { CountedUse } from "./counts.js";
import { USE_KINDS, type Use, type UseKind } from "./uses.js";

/** A sense that answers to some words. */
export interface Holding {
  category: string;
  /** 0 for an imported sense, and n for the nth that was added. */
  step: number;
}

export interface Holdings {
  words: Map<string, Holding[]>;
  /** When each added sense came, in order. */
  additions: string[];
}

export interface Share {
  tokens: number;
  covered: number;
  share: number;
}

/** A word or expression that the lexicon lacks, with all its uses. */
export type Lack = Omit<CountedUse, "preposition">;

export interface Coverage extends Share {
  parts: (Share & { part: UseKind })[];
  /** The share with the import alone, and after each added sense that raised it. */
  history: { added: number; at?: string; share: number }[];
  /** How many senses were added in all. */
  added: number;
  /** Commonest first. */
  lacking: Lack[];
}

export const CAVEAT = "Having a word does not prove having the sense that the corpus uses.";

const CATEGORIES: Record<UseKind, string> = { noun: "N", verb: "V", adjective: "ADJ", adverb: "ADV", expression: "V" };
/** A lexicon may file "many" or "so" as a quantifier or a conjunction. Only a sense of another of these does not count. */
const OPEN_CATEGORIES = new Set(["N", "V", "ADJ", "ADV", "PN"]);

const suits = (kind: UseKind, category: string): boolean =>
  category === CATEGORIES[kind] || !OPEN_CATEGORIES.has(category);

/** The words under which a lexicon may have a use: "consists of" as "consist" or as "consist of". */
function namesOf({ kind, lemma, preposition }: Use): string[] {
  if (kind === "noun" || kind === "adjective")
    return /[ -]/.test(lemma) ? [" ", "-", ""].map((joint) => lemma.replace(/[ -]/g, joint)) : [lemma];
  const words = kind === "expression" ? wordsOf(lemma) : lemma;
  return preposition ? [words, `${words} ${preposition}`] : [words];
}

/** Whether one of the senses that answer to a use's words covers it. */
export const isHeld = (use: Use, sensesOf: (words: string) => { category: string }[]): boolean =>
  namesOf(use).some((words) => sensesOf(words).some(({ category }) => suits(use.kind, category)));

/** The earliest step at which the lexicon had a use. It is infinite for one that it lacks. */
function stepOf(use: Use, { words }: Holdings): number {
  let earliest = Infinity;
  for (const name of namesOf(use))
    for (const { category, step } of words.get(name) ?? [])
      if (suits(use.kind, category)) earliest = Math.min(earliest, step);
  return earliest;
}

const shareOf = (tokens: number, covered: number): Share => ({ tokens, covered, share: tokens && covered / tokens });

function merged(uses: CountedUse[]): Lack[] {
  const lacks = new Map<string, Lack>();
  for (const { kind, lemma, count, example } of uses) {
    const key = `${kind} ${lemma}`;
    const seen = lacks.get(key);
    lacks.set(key, {
      kind,
      lemma,
      count: count + (seen?.count ?? 0),
      example: Math.min(example, seen?.example ?? example),
    });
  }
  return [...lacks.values()].sort((a, b) => b.count - a.count);
}

function historyOf(gains: number[], additions: string[], tokens: number): Coverage["history"] {
  let covered = 0;
  return gains.flatMap((gain, added) => {
    covered += gain;
    return gain || added === 0 ? [{ added, at: additions[added - 1], share: shareOf(tokens, covered).share }] : [];
  });
}

/** How many of a corpus's uses of content words and expressions a lexicon has. */
export function coverageOf(uses: CountedUse[], holdings: Holdings): Coverage {
  const gains = Array<number>(holdings.additions.length + 1).fill(0);
  const uncovered: CountedUse[] = [];
  for (const use of uses) {
    const step = stepOf(use, holdings);
    if (step === Infinity) uncovered.push(use);
    else gains[step] = (gains[step] ?? 0) + use.count;
  }
  const total = (some: CountedUse[], part: UseKind): number =>
    some.reduce((tokens, { kind, count }) => (kind === part ? tokens + count : tokens), 0);
  const parts = USE_KINDS.map((part) => ({
    part,
    ...shareOf(total(uses, part), total(uses, part) - total(uncovered, part)),
  }));
  const tokens = sum(parts.map((part) => part.tokens));
  return {
    ...shareOf(tokens, sum(gains)),
    parts,
    history: historyOf(gains, holdings.additions, tokens),
    added: holdings.additions.length,
    lacking: merged(uncovered),
  };
}

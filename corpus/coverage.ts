import { append, sum, uniqueBy } from "../common/collections.js";
import { isFunctionWord } from "../english/typed.js";
import { answersFor, namesOf } from "../lexicon/spellings.js";
import type { CountedUse } from "./counts.js";
import type { UseWithin } from "./idiom-uses.js";
import { USE_KINDS, type Use, type UseKind } from "./uses.js";

/** A sense that answers to some words. */
export interface Holding {
  sense: string;
  category: string;
  /** 0 for an imported sense, and n for the nth that was added. */
  step: number;
}

export interface Holdings {
  words: Map<string, Holding[]>;
  /** When each added sense came, in order. */
  additions: string[];
}

export interface HeldIdiom {
  step: number;
  uses: UseWithin[];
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

/** The words under which a lexicon may have a use: "consists of" as "consist" or as "consist of". */
function* namesOfUse({ kind, lemma, preposition }: Use): Generator<string> {
  for (const words of namesOf(lemma, CATEGORIES[kind])) {
    yield words;
    if (preposition) yield `${words} ${preposition}`;
  }
}

/** Whether one of the senses that answer to a use's words covers it. */
export const isHeld = (use: Use, sensesOf: (words: string) => { category: string }[]): boolean =>
  [...namesOfUse(use)].some((words) =>
    sensesOf(words).some(({ category }) => answersFor(category, CATEGORIES[use.kind])),
  );

/** The earliest step at which the lexicon had a use. It is infinite for one that it lacks. */
function stepOf(use: Use, { words }: Holdings): number {
  let earliest = Infinity;
  for (const name of namesOfUse(use)) {
    for (const { category, step } of words.get(name) ?? [])
      if (answersFor(category, CATEGORIES[use.kind])) earliest = Math.min(earliest, step);
    if (earliest === 0) break;
  }
  return earliest;
}

/** The held idioms that may cover more than their words do alone: "take shot at", where "take" or "shot" came later or never. */
export function idiomsThatAdd(uses: CountedUse[], holdings: Holdings): { words: string; holding: Holding }[] {
  const [verbs, others] = [new Map<string, number>(), new Map<string, number>()];
  for (const use of uses) {
    const [step, latest] = [stepOf(use, holdings), use.kind === "verb" ? verbs : others];
    if (step > (latest.get(use.lemma) ?? 0)) latest.set(use.lemma, step);
  }
  return [...holdings.words].flatMap(([words, all]) => {
    const [verb = "", ...rest] = words.split(" ");
    const content = rest.filter((word) => !isFunctionWord(word) && word !== "and");
    if (content.length === 0) return [];
    const steps = content.flatMap((word) => [word, word.replace(/s$/, "")]).map((word) => others.get(word) ?? 0);
    const latest = Math.max(verbs.get(verb) ?? 0, ...steps);
    return all.filter(({ category, step }) => category === "V" && step < latest).map((holding) => ({ words, holding }));
  });
}

const keyOf = ({ kind, lemma, preposition }: Use): string => `${kind} ${lemma}+${preposition}`;

/** For each use, the step of every word of it that stands within a held idiom. A word of two idioms has the earlier. */
function stepsWithin(idioms: HeldIdiom[]): Map<string, number[]> {
  const inOrder = idioms
    .toSorted((a, b) => a.step - b.step)
    .flatMap(({ step, uses }) => uses.map((use) => ({ step, use })));
  const steps = new Map<string, number[]>();
  for (const { step, use } of uniqueBy(inOrder, ({ use }) => use.token)) append(steps, keyOf(use), step);
  return steps;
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
export function coverageOf(uses: CountedUse[], holdings: Holdings, idioms: HeldIdiom[]): Coverage {
  const gains = Array<number>(holdings.additions.length + 1).fill(0);
  const uncovered: CountedUse[] = [];
  const within = stepsWithin(idioms);
  for (const use of uses) {
    const step = stepOf(use, holdings);
    const earlier =
      step === 0 ? [] : (within.get(keyOf(use)) ?? []).filter((other) => other < step).slice(0, use.count);
    for (const other of earlier) gains[other] = (gains[other] ?? 0) + 1;
    const count = use.count - earlier.length;
    if (step < Infinity) gains[step] = (gains[step] ?? 0) + count;
    else if (count > 0) uncovered.push({ ...use, count });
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

import { append, byText, groupBy, remembered, sum, uniqueBy } from "../common/collections.js";
import { isFunctionWord } from "../english/typed.js";
import { answersFor, namesOf } from "../lexicon/spellings.js";
import type { CountedUse } from "./counts.js";
import type { UseWithin } from "./idiom-uses.js";
import { USE_KINDS, type Use, type UseKind } from "./uses.js";

/** A sense that answers to some words. */
export interface Holding {
  words: string;
  sense: string;
  category: string;
  /** 0 for an imported sense, and n for the nth that was added. */
  step: number;
}

export interface Holdings {
  senses: Holding[];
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

/** The uses of some counts, each by its place among them. They are indexed once, since every decision asks again. */
interface UseIndex {
  byName: Map<string, number[]>;
  /** The uses of each word or expression, with and without prepositions. */
  lemmas: number[][];
  verbs: Map<string, number[]>;
  others: Map<string, number[]>;
  byKind: Map<UseKind | undefined, number[]>;
}

const indexes = new WeakMap<CountedUse[], UseIndex>();

const indexOf = (uses: CountedUse[]): UseIndex =>
  remembered(indexes, uses, () => {
    const byKind = groupBy(uses.keys(), (at) => uses[at]?.kind);
    const index: UseIndex = { byName: new Map(), lemmas: [], verbs: new Map(), others: new Map(), byKind };
    for (const [at, use] of uses.entries()) {
      for (const name of namesOfUse(use)) append(index.byName, name, at);
      append(use.kind === "verb" ? index.verbs : index.others, use.lemma, at);
    }
    const lemmas = groupBy(uses.keys(), (at) => `${uses[at]?.kind} ${uses[at]?.lemma}`);
    return { ...index, lemmas: [...lemmas.values()] };
  });

/** Some counts beside a lexicon. */
export interface Matched {
  uses: CountedUse[];
  holdings: Holdings;
  /** For each use, the earliest step at which the lexicon had it. It is infinite for one that it lacks. */
  steps: number[];
}

export function matchUses(uses: CountedUse[], holdings: Holdings): Matched {
  const { byName } = indexOf(uses);
  const steps = uses.map(() => Infinity);
  for (const { words, category, step } of holdings.senses)
    for (const at of byName.get(words) ?? []) {
      const isEarlier = step < (steps[at] ?? 0);
      if (isEarlier && answersFor(category, CATEGORIES[uses[at]?.kind ?? "noun"])) steps[at] = step;
    }
  return { uses, holdings, steps };
}

/** An idiom's verb, and its content words with their singulars. */
const partsOfIdiom = byText((words) => {
  const [verb = "", ...rest] = words.split(" ");
  const content = rest.filter((word) => !isFunctionWord(word) && word !== "and");
  return { verb, content: content.flatMap((word) => [word, word.replace(/s$/, "")]) };
});

/** The held idioms that may cover more than their words do alone: "take shot at", where "take" or "shot" came later or never. */
export function idiomsThatAdd({ uses, holdings, steps }: Matched): Holding[] {
  const { verbs, others } = indexOf(uses);
  return holdings.senses.filter(({ words, category, step }) => {
    if (category !== "V" || !words.includes(" ")) return false;
    const { verb, content } = partsOfIdiom(words);
    const cameLater = (places: number[] = []): boolean => places.some((at) => (steps[at] ?? 0) > step);
    return content.length > 0 && (cameLater(verbs.get(verb)) || content.some((word) => cameLater(others.get(word))));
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

/** `uncovered` says how much of each use the lexicon lacks. */
function lacksOf(uses: CountedUse[], uncovered: number[]): Lack[] {
  const lacks: Lack[] = [];
  for (const places of indexOf(uses).lemmas) {
    let lack: Lack | undefined;
    for (const at of places) {
      const [use, count] = [uses[at], uncovered[at]];
      if (!use || !count) continue;
      lack ??= { kind: use.kind, lemma: use.lemma, count: 0, example: use.example };
      lack.count += count;
      lack.example = Math.min(lack.example, use.example);
    }
    if (lack) lacks.push(lack);
  }
  return lacks.sort((a, b) => b.count - a.count);
}

function historyOf(gains: number[], additions: string[], tokens: number): Coverage["history"] {
  let covered = 0;
  return gains.flatMap((gain, added) => {
    covered += gain;
    return gain || added === 0 ? [{ added, at: additions[added - 1], share: shareOf(tokens, covered).share }] : [];
  });
}

/** How many of a corpus's uses of content words and expressions a lexicon has. */
export function coverageOf({ uses, holdings, steps }: Matched, idioms: HeldIdiom[]): Coverage {
  const gains = Array<number>(holdings.additions.length + 1).fill(0);
  const within = stepsWithin(idioms);
  const idiomWords = new Set(idioms.flatMap((idiom) => idiom.uses.map(({ lemma }) => lemma)));
  const uncovered = uses.map((use, at) => {
    const step = steps[at] ?? 0;
    const inIdioms = step > 0 && idiomWords.has(use.lemma) ? within.get(keyOf(use)) : undefined;
    const earlier = inIdioms?.filter((other) => other < step).slice(0, use.count) ?? [];
    for (const other of earlier) gains[other] = (gains[other] ?? 0) + 1;
    const count = use.count - earlier.length;
    if (step === Infinity) return count;
    gains[step] = (gains[step] ?? 0) + count;
    return 0;
  });
  const parts = USE_KINDS.map((part) => {
    const places = indexOf(uses).byKind.get(part) ?? [];
    const tokens = sum(places.map((at) => uses[at]?.count ?? 0));
    return { part, ...shareOf(tokens, tokens - sum(places.map((at) => uncovered[at] ?? 0))) };
  });
  const tokens = sum(parts.map((part) => part.tokens));
  return {
    ...shareOf(tokens, sum(gains)),
    parts,
    history: historyOf(gains, holdings.additions, tokens),
    added: holdings.additions.length,
    lacking: lacksOf(uses, uncovered),
  };
}

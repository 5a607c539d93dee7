// What a hit means, by the verbs that could stand in its expression's place: "employers [hire, recruit] migrant workers".
import { mean, sum } from "../../common/collections.js";
import type { Attestation } from "../../corpus/types.js";
import { type Blank, LEAST_CHANCE, type VerbChances } from "../../models/cloze.js";
import type { Features } from "../../models/scorer.js";
import type { Comparers } from "../types.js";

type Marked = Pick<Attestation, "sentence" | "spans">;

/** Named groups of verbs, and of sentences, that speak for a meaning or against it. */
export interface Witnesses {
  verbs: Record<string, string[]>;
  sentences: Record<string, Marked[]>;
}

/** "She took the clerk on." becomes "She ___ the clerk." */
export function blankIn({ sentence, spans }: Marked): Blank {
  const pieces = spans.map(([, end], at) => sentence.slice(end, spans[at + 1]?.[0]));
  return { before: sentence.slice(0, spans[0]?.[0]), after: pieces.join("") };
}

/** 1 for two blanks that are filled alike, and near 0 for two that share no likely verb. */
function overlap(first: VerbChances, second: VerbChances): number {
  let total = LEAST_CHANCE;
  for (const [verb, chance] of first) total += Math.sqrt(chance * (second.get(verb) ?? 0));
  return total;
}

function verbFeatures(guess: VerbChances, groups: Witnesses["verbs"]): [string, number][] {
  return Object.entries(groups).flatMap(([name, verbs]): [string, number][] => {
    const chances = verbs.map((verb) => guess.get(verb) ?? LEAST_CHANCE);
    return [
      [`blank: any of ${name}`, Math.log(LEAST_CHANCE + sum(chances))],
      [`blank: each of ${name}`, mean(chances.map(Math.log))],
    ];
  });
}

/** How well each hit's blank suits each group of witnesses. Undefined where no model can fill blanks. */
export async function blankFeatures(
  hits: Marked[],
  { verbs, sentences }: Witnesses,
  { verbsFor }: Comparers,
): Promise<Features[] | undefined> {
  const guesses = await verbsFor?.(hits.map(blankIn));
  if (!guesses) return undefined;
  const features = guesses.map((guess): Features => Object.fromEntries(verbFeatures(guess, verbs)));
  for (const [name, examples] of Object.entries(sentences)) {
    const theirs = (await verbsFor?.(examples.map(blankIn))) ?? [];
    const values = guesses.map((guess) => mean(theirs.map((other) => Math.log(overlap(guess, other)))));
    for (const [at, described] of features.entries()) described[`blank: filled like ${name}`] = values[at] ?? 0;
  }
  return features;
}

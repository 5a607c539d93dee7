import { withOppositeEnd } from "../../lexicon/scale.js";
import { parseSense } from "../../lexicon/sense.js";
import { hintOf } from "../seeds/hint.js";
import type { Seed } from "../types.js";

const NEGATIONS = [/^(?:un|in|im|il|ir|dis|non[- ]?|anti[- ]?|low[- ])(.{3,})$/, /^(.{3,}?)[- ]?(?:less|free)$/];

/** What an adjective may deny: "tactful" for "tactless", and "similar" for "dissimilar". */
export const deniedBy = (word: string): string[] =>
  NEGATIONS.flatMap((negation) => negation.exec(word)?.[1] ?? []).flatMap((stem) => [stem, `${stem}ful`]);

/** The other end of an adjective's scale, as a seed to clone from. The lexicon may have no word there yet. */
export function oppositeOf(seed: Seed): Seed | undefined {
  if (!seed.scale || seed.scale.end === "middle") return undefined;
  const opposite = {
    ...seed,
    sense: withOppositeEnd(parseSense(seed.sense)),
    scale: { ...seed.scale, end: seed.scale.end === "high" ? ("low" as const) : ("high" as const) },
    isOpposite: true,
    word: `not ${seed.word}`,
    definition: `the opposite of ${seed.word}`,
    sentences: [],
    example: "",
    synonyms: [],
    settled: {},
  };
  return { ...opposite, hint: hintOf(opposite) };
}

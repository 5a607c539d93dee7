import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { synsetsOfVerb } from "../english/synsets.js";
import { invert } from "../learning/invert.js";
import { cloningObstacle } from "../lexicon/clone.js";
import type { Stores } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { plainVerbs, toolsHiding } from "./hidden-verbs.js";
import { type Cost, type Interval, measured, type OnProgress, share } from "./measure.js";

interface Ranks {
  first: number;
  firstThree: number;
  interval: Interval;
}

export interface InvertedResult extends Cost, Ranks {
  verbs: number;
  /** WordNet's synonyms in its own order, looked up in the lexicon. */
  baseline: Ranks;
  predictions: { word: string; sentence: string; concept: string; concepts: string[] }[];
}

export async function evaluateInverted(
  stores: Stores,
  settings: RunSettings,
  { count, skip, progress }: { count: number; skip: number; progress?: OnProgress },
): Promise<InvertedResult> {
  const cases = plainVerbs(stores.lexicon).slice(skip, skip + count);
  if (cases.length === 0)
    throw new UserError("This lexicon has no verbs to hide. Import a larger one, or lower --skip.");
  const { results, cost } = await measured(
    stores,
    settings,
    cases,
    async ({ word, sentence }, performer) => {
      const { candidates } = await invert({ word, sentence }, await toolsHiding(word, performer));
      const synonyms = unique(synsetsOfVerb(word).flatMap(({ words }) => words))
        .flatMap((synonym) => (synonym === word ? [] : stores.lexicon.ofExpression(synonym)))
        .filter((sense) => !cloningObstacle(sense) && sense.word !== word);
      return {
        concepts: unique(candidates.map(({ seed }) => stores.lexicon.get(seed).meaning.concept)),
        baseline: unique(synonyms.map(({ meaning }) => meaning.concept)),
      };
    },
    progress,
  );
  const ranks = (field: "concepts" | "baseline"): Ranks => {
    const within = (places: number) =>
      share(cases.map(({ concept }, index) => !!results[index]?.[field].slice(0, places).includes(concept)));
    return { first: within(1).rate, firstThree: within(3).rate, interval: within(3).interval };
  };
  const predictions = cases.map(({ meaning, ...item }, index) => ({
    ...item,
    concepts: results[index]?.concepts ?? [],
  }));
  return { verbs: cases.length, ...ranks("concepts"), baseline: ranks("baseline"), ...cost, predictions };
}

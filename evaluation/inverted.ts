import { unique } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { isForReview } from "../learning/candidate.js";
import { invert } from "../learning/invert.js";
import type { Derivation, Finding } from "../learning/types.js";
import { parseSense, type Sense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Stores } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { baselineFor } from "./hidden/baseline.js";
import { type Case, casesOf, type Hidden, meaningOfSense, narrowerMeaning, REPORTED } from "./hidden/cases.js";
import { toolsHiding } from "./hidden/hiding.js";
import { type Cost, type Interval, measured, type OnProgress, share } from "./measure.js";

interface Ranks {
  first: number;
  firstInterval: Interval;
  firstThree: number;
  interval: Interval;
}

interface Prediction extends Pick<Case, "word" | "sentence" | "concept" | "answers"> {
  /** The answers that were found, best first. */
  concepts: string[];
  /** What would reach review, if anything. A new concept is "NEW under PARENT". */
  accepted?: string;
}

export interface InvertedResult extends Cost, Ranks {
  hidden: Hidden;
  /** How many were hidden. */
  words: number;
  baseline: Ranks;
  predictions: Prediction[];
}

/** For a plain verb, the concept is enough. */
const answerOfSense = ({ hidden }: Case, sense: Sense): string =>
  hidden === "nouns" || hidden === "adjectives" ? meaningOfSense(sense) : sense.meaning.concept;

const parentIn = (derivation: Derivation): string | undefined =>
  derivation.kind === "new concept" ? derivation.concept.parent : undefined;

function answerOf(lexicon: Lexicon, hidden: Case, { seed, derivation, clone }: Finding): string {
  const addition = clone?.PROVENANCE.addition;
  const parent = parentIn(derivation);
  if (parent) return hidden.hidden === "concepts" ? parent : `NEW under ${parent}`;
  const answer = answerOfSense(hidden, clone ? parseSense(clone) : lexicon.get(seed));
  return addition ? narrowerMeaning(answer, addition.property, addition.filler) : answer;
}

/** A noun gets known concepts and parents for a new one. Each is measured on the words that need it. */
function predictionFor(lexicon: Lexicon, hidden: Case, candidates: Finding[]): Prediction {
  const { word, sentence, concept, answers } = hidden;
  const asked = candidates.filter(({ derivation }) => !!parentIn(derivation) === (hidden.hidden === "concepts"));
  const best = candidates.find(isForReview);
  const accepted =
    best && answerOf(lexicon, { ...hidden, hidden: parentIn(best.derivation) ? "nouns" : hidden.hidden }, best);
  const concepts = unique(asked.map((candidate) => answerOf(lexicon, hidden, candidate)));
  return { word, sentence, concept, answers, concepts, accepted };
}

function ranksOf(cases: Case[], found: string[][]): Ranks {
  const within = (places: number) =>
    share(cases.map(({ answers }, at) => !!found[at]?.slice(0, places).some((one) => answers.includes(one))));
  const [first, three] = [within(1), within(3)];
  return { first: first.rate, firstInterval: first.interval, firstThree: three.rate, interval: three.interval };
}

export interface Hiding {
  hidden?: Hidden;
  count?: number;
  skip: number;
  progress?: OnProgress;
}

export async function evaluateInverted(
  stores: Stores,
  settings: RunSettings,
  { hidden = "verbs", count = REPORTED[hidden], skip, progress }: Hiding,
): Promise<InvertedResult> {
  const { lexicon } = stores;
  const cases = casesOf(lexicon, hidden).slice(skip, skip + count);
  if (cases.length === 0)
    throw new UserError(
      `This lexicon has no ${hidden === "narrower" ? "narrower verbs" : hidden} to hide. Import a larger one, or lower --skip.`,
    );
  const { results, cost } = await measured(
    stores,
    settings,
    cases,
    async (one, performer) => {
      const tools = await toolsHiding(one, performer);
      const { word, sentence, category } = one;
      const { candidates } = await invert({ word, sentence, category }, tools, { narrower: hidden === "narrower" });
      const baseline = await baselineFor(one, tools.library, ({ sense }) => answerOfSense(one, parseSense(sense)));
      return { prediction: predictionFor(lexicon, one, candidates), baseline };
    },
    progress,
  );
  const predictions = results.map(({ prediction }) => prediction);
  const baseline = ranksOf(
    cases,
    results.map((result) => result.baseline),
  );
  const ranks = ranksOf(
    cases,
    predictions.map(({ concepts }) => concepts),
  );
  return { hidden, words: cases.length, ...ranks, baseline, ...cost, predictions };
}

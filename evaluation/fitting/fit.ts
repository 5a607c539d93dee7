// The one way in which a scorer is fitted and cross-validated.
import { UserError } from "../../common/errors.js";
import { fitLogistic, type Labelled } from "../../common/logistic.js";
import type { Judge } from "../../learning/types.js";
import type { Likeness } from "../../models/likeness.js";
import { type Fit, type Scorer, type Weights, weigh, wordingOf } from "../../models/scorer.js";

/** Examples of one seed or word have the same `group`, and are held out together. */
export type Example = Labelled & { group: number };

export type Basis = Pick<Fit, "basis" | "model">;

export interface Prior {
  /** How hard each weight is pulled to its start. */
  penalty: number;
  /** Where examples are few, the weights stay near these. */
  start?: Weights;
}

export const FOLDS = 10;

function weightsFrom(examples: Labelled[], { penalty, start = {} }: Prior): Weights {
  const change = fitLogistic(
    examples.map((example) => ({ ...example, offset: weigh(start, example.features) })),
    { penalty },
  );
  const names = Object.keys({ ...start, ...change }).sort();
  return Object.fromEntries(names.map((name) => [name, Number(((start[name] ?? 0) + (change[name] ?? 0)).toFixed(3))]));
}

/** A scorer's fit, and each example with the log-odds that it gets from a fit without its group. */
export function fitScorer<Own extends Example>(
  scorer: Scorer,
  basis: Basis,
  examples: Own[],
  prior: Prior,
): { fit: Fit; heldOut: (Own & { odds: number })[] } {
  if (examples.length === 0)
    throw new UserError(
      "Nothing was fitted: no labelled item was likely enough to ask about, or no answer could be read.",
    );
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    weightsFrom(
      examples.filter(({ group }) => group % FOLDS !== fold),
      prior,
    ),
  );
  return {
    fit: { scorer: scorer.name, ...basis, wording: wordingOf(scorer), weights: weightsFrom(examples, prior) },
    heldOut: examples.map((example) => ({
      ...example,
      odds: weigh(folds[example.group % FOLDS] ?? {}, example.features),
    })),
  };
}

export const basisOf = async (judge: Judge): Promise<Basis> => ({ basis: await judge.identity(), model: judge.name });

/**
 * Which weights a fit is for: those with the encoder, or those for LEXWRIGHT_ENCODER=none. A fit is kept, so it does not
 * go on where the encoder is wanted and cannot be had.
 */
export async function comparisonToFit(likeness: Likeness): Promise<"encoded" | "unencoded"> {
  const missing = await likeness.whyMissing();
  if (missing) throw new UserError(`Nothing was fitted. ${missing} Try again once it can be downloaded.`);
  return (await likeness.compare([], [])).encoded ? "encoded" : "unencoded";
}

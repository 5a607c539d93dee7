import { readFileSync } from "node:fs";
import { z } from "zod";
import { lazy, uniqueBy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import {
  calibrationSchema,
  type FittedWeights,
  GOALS,
  goalSchema,
  hitsSchema,
  rankerSchema,
} from "../learning/fitted.js";
import { Document } from "../storage/document.js";

const partsSchema = z.strictObject({
  ranker: rankerSchema.optional(),
  "ranker-words": rankerSchema.optional(),
  calibrations: z.array(calibrationSchema).optional(),
  inverted: z.partialRecord(z.enum(GOALS), goalSchema.partial()).optional(),
  hits: hitsSchema.partial().optional(),
});
/** Some of the weights, as one fit gives them. */
export type Fit = z.infer<typeof partsSchema>;

const fitsSchema = z.strictObject({
  version: z.literal(1, "expected version 1; a later version needs a later Lexwright"),
  ...partsSchema.shape,
});
/** Only what was fitted in a workspace. The rest follows the installed version. */
export type Fits = z.infer<typeof fitsSchema>;

export const openFits = (path: string): Document<Fits> => new Document(path, fitsSchema, () => ({ version: 1 }));

export const shippedPath = (part: string): string => packagePath(`data/${part}.json`);

export const shippedWeights = lazy((): FittedWeights => {
  const parts = Object.keys(partsSchema.shape);
  const read = (part: string): unknown => JSON.parse(readFileSync(shippedPath(part), "utf8"));
  return Object.fromEntries(parts.map((part) => [part, read(part)])) as unknown as FittedWeights;
});

/** A model's newer weights take the place of its older ones for the same questions. Other models keep theirs. */
function newerFirst<Own extends { identity: string; prompt: string; withLessons?: boolean }>(
  newer: Own[] = [],
  older: Own[] = [],
): Own[] {
  return uniqueBy([...newer, ...older], ({ identity, prompt, withLessons }) => `${identity} ${prompt} ${withLessons}`);
}

function overlaidRanker(older: Fit["ranker"], newer: Fit["ranker"]): Fit["ranker"] {
  return newer ? { ...newer, judges: newerFirst(newer.judges, older?.judges) } : older;
}

function overlaidGoals(older: Fit["inverted"] = {}, newer: Fit["inverted"] = {}): Fit["inverted"] {
  const goals = GOALS.filter((goal) => older[goal] ?? newer[goal]).map((goal) => {
    const models = newerFirst(newer[goal]?.models, older[goal]?.models);
    return [goal, { ...older[goal], ...newer[goal], models }];
  });
  return Object.fromEntries(goals);
}

/** The older weights, with the newer wherever there are any. */
function overlaid<Older extends Fit>(older: Older, newer: Fit): Older {
  return {
    ...older,
    ranker: overlaidRanker(older.ranker, newer.ranker),
    "ranker-words": overlaidRanker(older["ranker-words"], newer["ranker-words"]),
    calibrations: newerFirst(newer.calibrations, older.calibrations),
    inverted: overlaidGoals(older.inverted, newer.inverted),
    hits: { ...older.hits, ...newer.hits },
  };
}

/** The weights that a workspace works with: its own fits, and the shipped ones for the rest. */
export const weightsOf = async (fits: Document<Fits>): Promise<FittedWeights> =>
  overlaid(shippedWeights(), await fits.read());

export const saveFit = (fits: Document<Fits>, fit: Fit): Promise<void> =>
  fits.update((stored) => Object.assign(stored, overlaid(stored, fit)));

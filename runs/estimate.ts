import { sum, unique } from "../common/collections.js";
import { counted } from "../common/wording.js";
import { CATEGORY_NAMES, type Category } from "../english/pattern.js";
import { isEmbedded } from "../models/catalogue.js";
import type { Database } from "../storage/database.js";
import { concurrencyOf } from "./execute.js";
import type { Stores } from "./job.js";
import { costOf } from "./report.js";
import { countByCategory, SEED_CATEGORY } from "./seeds.js";
import type { RunSettings } from "./settings.js";
import type { TaskRequest } from "./store.js";

export interface Estimate {
  seeds: number;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  seconds: number;
  cost?: number;
  basis: string;
}

interface PerSeed {
  calls: number;
  input: number;
  output: number;
  /** Spent waiting for the model. */
  seconds: number;
}

/** A seed with the default embedded model on two cores. */
const TYPICAL: Record<RunSettings["strategy"], PerSeed> = {
  stepwise: { calls: 8, input: 3150, output: 12, seconds: 4.5 },
  paper: { calls: 6, input: 2600, output: 35, seconds: 12 },
};
const ENDPOINT_SECONDS_A_CALL = 1;
const SECONDS_WITHOUT_A_MODEL = { seed: 0.2, word: 0.5 };

/** The average cost of the tasks in `recent`, leaving out those that the cache answered whole. */
const PAID = `paid AS (
       SELECT count(*) AS calls, sum(input) AS input, sum(output) AS output, avg(ms) FILTER (WHERE NOT cached) * count(*) AS ms
       FROM recent JOIN exchanges ON exchanges.run = recent.run AND task = name GROUP BY recent.run, name HAVING min(cached) = 0)
     SELECT count(*) AS seeds, avg(calls) AS calls, avg(input) AS input, avg(output) AS output, avg(ms) / 1000 AS seconds FROM paid`;

/** The average of the latest seeds of a category that were run this way. What to find matters for verbs only. */
function pastSeeds(db: Database, category: Category, settings: RunSettings): (PerSeed & { seeds: number }) | undefined {
  const { model, strategy, path, find } = settings;
  return db.get(
    `WITH recent AS (
       SELECT run, name FROM tasks JOIN runs ON runs.id = run JOIN seeds ON seeds.id = name
       WHERE tasks.status = 'done' AND name = request ->> 'seed' AND settings ->> 'model' = @model
         AND settings ->> 'strategy' = @strategy AND settings ->> 'path' = @path AND ${SEED_CATEGORY} = @category
         AND (@category != 'V' OR settings ->> 'find' = @find) ORDER BY run DESC LIMIT 50),
     ${PAID}`,
    { model, strategy, path, find, category },
  );
}

/** The same for unknown words. */
function pastWords(db: Database, { model }: RunSettings): (PerSeed & { seeds: number }) | undefined {
  return db.get(
    `WITH recent AS (
       SELECT run, name FROM runs CROSS JOIN tasks ON runs.id = run
       WHERE tasks.status = 'done' AND request ->> 'word' IS NOT NULL AND settings ->> 'model' = @model
       ORDER BY runs.id DESC LIMIT 50), ${PAID}`,
    { model },
  );
}

function typicalSeed({ strategy, model }: RunSettings): PerSeed {
  const typical = TYPICAL[strategy];
  return isEmbedded(model) ? typical : { ...typical, seconds: typical.calls * ENDPOINT_SECONDS_A_CALL };
}

export const plannedBy = (requests: TaskRequest[]): { seeds: string[]; words: number } => ({
  seeds: requests.flatMap((request) => ("seed" in request ? request.seed : [])),
  words: requests.filter((request) => "word" in request).length,
});

/** What a run of some seeds and a number of unknown words would take, if none of its replies were cached. */
export async function estimateRun(stores: Stores, ids: string[], settings: RunSettings, words = 0): Promise<Estimate> {
  const { db } = stores.lexicon;
  const seeds = ids.length + words;
  if (settings.model === "none") {
    const seconds = Math.ceil(ids.length * SECONDS_WITHOUT_A_MODEL.seed + words * SECONDS_WITHOUT_A_MODEL.word);
    return { seeds, calls: 0, inputTokens: 0, outputTokens: 0, seconds, basis: "typical figures" };
  }
  const kinds = countByCategory(db, ids).map(({ category, count }) => ({
    count,
    name: `${CATEGORY_NAMES[category]} seed`,
    past: pastSeeds(db, category, settings),
  }));
  if (words) kinds.push({ count: words, name: "word", past: pastWords(db, settings) });
  const groups = kinds.map(({ count, name, past }) =>
    past?.seeds
      ? { count, each: past, basis: `the last ${counted(past.seeds, name)} run this way` }
      : { count, each: typicalSeed(settings), basis: "typical figures" },
  );
  const total = (measure: keyof PerSeed): number => sum(groups.map(({ count, each }) => count * each[measure]));
  const calls = Math.round(total("calls"));
  const tokens = { inputTokens: Math.round(total("input")), outputTokens: Math.round(total("output")) };
  const byRate = settings.requestsPerMinute ? (60 * calls) / settings.requestsPerMinute : 0;
  const atOnce = isEmbedded(settings.model) ? 1 : concurrencyOf(settings);
  return {
    seeds,
    calls,
    ...tokens,
    seconds: Math.ceil(Math.max(byRate, total("seconds") / atOnce)),
    cost: costOf((await stores.settings.read()).prices, settings.model, tokens),
    basis: unique(groups.map(({ basis }) => basis)).join(" and ") || "no seeds",
  };
}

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
  stepwise: { calls: 8, input: 3150, output: 12, seconds: 6 },
  paper: { calls: 6, input: 2600, output: 35, seconds: 12 },
};
const ENDPOINT_SECONDS_A_CALL = 1;

/** The average of the latest seeds of a category that were run this way. What to find matters for verbs only. */
function pastSeeds(db: Database, category: Category, settings: RunSettings): (PerSeed & { seeds: number }) | undefined {
  const { model, strategy, path, find } = settings;
  return db.get(
    `WITH recent AS (
       SELECT run, name FROM tasks JOIN runs ON runs.id = run JOIN seeds ON seeds.id = name
       WHERE tasks.status = 'done' AND name = request ->> 'seed' AND settings ->> 'model' = @model
         AND settings ->> 'strategy' = @strategy AND settings ->> 'path' = @path AND ${SEED_CATEGORY} = @category
         AND (@category != 'V' OR settings ->> 'find' = @find) ORDER BY run DESC LIMIT 50),
     paid AS (
       SELECT count(*) AS calls, sum(input) AS input, sum(output) AS output, avg(ms) FILTER (WHERE NOT cached) * count(*) AS ms
       FROM recent JOIN exchanges ON exchanges.run = recent.run AND task = name GROUP BY recent.run, name HAVING min(cached) = 0)
     SELECT count(*) AS seeds, avg(calls) AS calls, avg(input) AS input, avg(output) AS output, avg(ms) / 1000 AS seconds FROM paid`,
    { model, strategy, path, find, category },
  );
}

function typicalSeed({ strategy, model }: RunSettings): PerSeed {
  const typical = TYPICAL[strategy];
  return isEmbedded(model) ? typical : { ...typical, seconds: typical.calls * ENDPOINT_SECONDS_A_CALL };
}

/** What a run would take if none of its replies were cached. */
export async function estimateRun(stores: Stores, ids: string[], settings: RunSettings): Promise<Estimate> {
  const { db } = stores.lexicon;
  const seeds = ids.length;
  if (settings.model === "none")
    return { seeds, calls: 0, inputTokens: 0, outputTokens: 0, seconds: Math.ceil(seeds / 5), basis: "no model" };
  const groups = countByCategory(db, ids).map(({ category, count }) => {
    const past = pastSeeds(db, category, settings);
    if (!past?.seeds) return { count, each: typicalSeed(settings), basis: "typical figures" };
    return {
      count,
      each: past,
      basis: `the last ${counted(past.seeds, `${CATEGORY_NAMES[category]} seed`)} run this way`,
    };
  });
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

import { isEmbedded } from "../models/catalogue.js";
import { concurrencyOf } from "./execute.js";
import type { Stores } from "./job.js";
import { costOf } from "./report.js";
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
  stepwise: { calls: 10, input: 2000, output: 45, seconds: 16 },
  paper: { calls: 8, input: 1800, output: 390, seconds: 87 },
};
const ENDPOINT_SECONDS_A_CALL = 1;

/** What a run would take if none of its replies were cached. */
export async function estimateRun(stores: Stores, seeds: number, settings: RunSettings): Promise<Estimate> {
  if (settings.model === "none")
    return { seeds, calls: 0, inputTokens: 0, outputTokens: 0, seconds: Math.ceil(seeds / 5), basis: "no model" };
  const past = stores.lexicon.db.get<PerSeed & { seeds: number }>(
    `WITH recent AS (
       SELECT run, name FROM tasks JOIN runs ON runs.id = run
       WHERE tasks.status = 'done' AND name = request ->> 'seed' AND settings ->> 'model' = @model
         AND settings ->> 'strategy' = @strategy AND settings ->> 'path' = @path ORDER BY run DESC LIMIT 50),
     seeds AS (
       SELECT count(*) AS calls, sum(input) AS input, sum(output) AS output, avg(ms) FILTER (WHERE NOT cached) * count(*) AS ms
       FROM recent JOIN exchanges ON exchanges.run = recent.run AND task = name GROUP BY recent.run, name HAVING min(cached) = 0)
     SELECT count(*) AS seeds, avg(calls) AS calls, avg(input) AS input, avg(output) AS output, avg(ms) / 1000 AS seconds FROM seeds`,
    { model: settings.model, strategy: settings.strategy, path: settings.path },
  );
  const typical = TYPICAL[settings.strategy];
  const embedded = isEmbedded(settings.model);
  const each = past?.seeds
    ? past
    : { ...typical, seconds: embedded ? typical.seconds : typical.calls * ENDPOINT_SECONDS_A_CALL };
  const calls = Math.round(seeds * each.calls);
  const tokens = { inputTokens: Math.round(seeds * each.input), outputTokens: Math.round(seeds * each.output) };
  const byRate = settings.requestsPerMinute ? (60 * calls) / settings.requestsPerMinute : 0;
  return {
    seeds,
    calls,
    ...tokens,
    seconds: Math.ceil(Math.max(byRate, (seeds * each.seconds) / (embedded ? 1 : concurrencyOf(settings)))),
    cost: costOf((await stores.settings.read()).prices, settings.model, tokens),
    basis: past?.seeds ? `the last ${past.seeds} seeds run this way` : "typical figures",
  };
}

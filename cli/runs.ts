import type { Command } from "commander";
import { STEPS, type Step } from "../models/model.js";
import { exchangesOf } from "../runs/exchanges.js";
import { compareRuns, reportOf } from "../runs/report.js";
import { firstTaskNames, getRun, haltRun, recentRuns, taskNamed } from "../runs/store.js";
import { action, type Context, methodOptions, modelOptions, runOptions, wholeNumber } from "./context.js";
import type { StartOptions } from "./runs-start.js";
import { printRun, reportLines, statusLine, watchRun } from "./watch.js";

interface ListOptions {
  limit: number;
  seed?: string;
  unfinished?: boolean;
}

type ResumeOptions = Partial<
  Record<`${Step}Model` | "maxTokens" | "concurrency" | "requestsPerMinute" | "timeout" | "redis", string>
>;

const SEEDS_NAMED = 3;

function listRuns({ workspace: { db }, options, print }: Context<ListOptions, []>): void {
  const reports = recentRuns(db, options.limit, options).map(({ id }) => reportOf(db, id));
  const lines = reports.map((report) => {
    const named = firstTaskNames(db, report.id, SEEDS_NAMED);
    return `${statusLine(report)} ${named.join(", ")}${report.seeds > named.length ? ", ..." : ""}`;
  });
  const none = options.seed || options.unfinished ? "No run matches." : "There are no runs yet.";
  print(reports, lines.length ? lines : none);
}

/** Its code takes longer to load than the other commands take to run. */
const startFromList = async (context: Context<StartOptions, [string]>): Promise<void> =>
  (await import("./runs-start.js")).startFromList(context);

/** What is not given stays as the run had it. */
function resumeRun(context: Context<ResumeOptions, [number]>, retryFailed: boolean): Promise<void> {
  const { workspace, options, args } = context;
  const { settings } = getRun(workspace.db, args[0]);
  const { maxTokens, concurrency, requestsPerMinute, timeout, model } = options;
  const given = Object.entries({ maxTokens, concurrency, requestsPerMinute, timeout, model }).filter(
    ([, value]) => value,
  );
  const steps = STEPS.map((step) => [step, options[`${step}Model`] ?? settings.steps[step]]).filter(([, name]) => name);
  const changes = workspace.environment.runSettings({
    ...settings,
    // Another model is sought where a new run would seek it.
    ...(!model && { endpoint: settings.endpoint }),
    ...Object.fromEntries(given),
    steps: Object.fromEntries(steps),
  });
  return watchRun(context, args[0], { retryFailed, changes });
}

export function runsCommand(program: Command): void {
  const runs = program.command("runs").description("start, see and steer runs");
  const onRun = (name: string, description: string): Command =>
    runs.command(name).description(description).argument("<run>", "its number", wholeNumber);
  runs
    .command("list", { isDefault: true })
    .description("the latest runs")
    .option("--limit <n>", "how many to list", wholeNumber, 50)
    .option("--seed <name>", "only runs with a seed or word that starts so")
    .option("--unfinished", "only runs with seeds that wait or have failed")
    .action(action(listRuns));
  runOptions(methodOptions(runs.command("start <file>")))
    .description("start a run from a CSV file's column of words, expressions or senses")
    .option("--column <heading>", 'the column of words (default: one headed "word" or the like, or the only one)')
    .option("--known-as-seeds", "learn from the senses of the words that the lexicon has, and do not pass them over")
    .option("--preview", "only say what would be done with each row")
    .action(action(startFromList));
  onRun("show", "a run's report and outcomes").action(
    action<object, [number]>((context) => printRun(context, context.args[0])),
  );
  onRun("log", "every prompt and reply for one seed")
    .argument("<seed>")
    .action(
      action<object, [number, string]>(({ workspace: { db }, args: [id, seed], print }) => {
        const exchanges = exchangesOf(db, id, taskNamed(db, getRun(db, id).id, seed));
        const lines = exchanges.flatMap(({ step, model, messages, reply }) => [
          `--- ${step}, ${model}`,
          ...messages.map(({ role, content }) => `${role}: ${content}`),
          "error" in reply ? `error: ${reply.error}` : `reply: ${reply.text}`,
        ]);
        print(exchanges, lines);
      }),
    );
  for (const [name, status] of [
    ["pause", "paused"],
    ["cancel", "cancelled"],
  ] as const)
    onRun(name, `${name} a run, wherever it was started`).action(
      action<object, [number]>(({ workspace: { db }, args: [id], print }) => {
        haltRun(db, id, status);
        print({ run: id, status }, `Run ${id} is ${status}.`);
      }),
    );
  for (const [name, description] of [
    ["resume", "go on with a run"],
    ["retry", "go on with a run, and try its failed seeds again"],
  ] as const)
    runOptions(modelOptions(onRun(name, description))).action(
      action<ResumeOptions, [number]>((context) => resumeRun(context, name === "retry")),
    );
  onRun("compare", "two runs side by side")
    .argument("<other>", "the other's number", wholeNumber)
    .action(
      action<object, [number, number]>(({ workspace: { db }, args: [first, second], print }) => {
        const reports = [reportOf(db, first), reportOf(db, second)];
        const seeds = compareRuns(db, first, second);
        const list = (mwes: string[]): string => mwes.join(", ") || "none";
        const lines = seeds.map(
          (it) =>
            `${it.seed}: both ${list(it.both)}; only ${first}: ${list(it.onlyFirst)}; only ${second}: ${list(it.onlySecond)}`,
        );
        print({ reports, seeds }, [...reports.flatMap(reportLines), ...lines]);
      }),
    );
}

import type { Command } from "commander";
import { exchangesOf } from "../runs/exchanges.js";
import { compareRuns, reportOf } from "../runs/report.js";
import { getRun, haltRun, recentRuns } from "../runs/store.js";
import { action, limitOptions, wholeNumber } from "./context.js";
import { runOptions } from "./learn.js";
import { printRun, reportLines, watchRun } from "./watch.js";

export function runsCommand(program: Command): void {
  const runs = program.command("runs").description("see and steer runs");
  const onRun = (name: string, description: string): Command =>
    runs.command(name).description(description).argument("<run>", "its number", wholeNumber);
  runs
    .command("list", { isDefault: true })
    .description("the latest runs")
    .action(
      action(({ workspace: { db }, print }) => {
        const reports = recentRuns(db, 50).map(({ id }) => reportOf(db, id));
        print(reports, reports.length ? reports.map((report) => reportLines(report)[0]) : "There are no runs yet.");
      }),
    );
  onRun("show", "a run's report and outcomes").action(action((context) => printRun(context, context.args[0])));
  onRun("log", "every prompt and reply for one seed")
    .argument("<seed>")
    .action(
      action(({ workspace: { db }, args: [id, seed], print }) => {
        const exchanges = exchangesOf(db, getRun(db, id).id, seed);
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
      action(({ workspace: { db }, args: [id], print }) => {
        haltRun(db, id, status);
        print({ run: id, status }, `Run ${id} is ${status}.`);
      }),
    );
  for (const [name, description] of [
    ["resume", "go on with a run"],
    ["retry", "go on with a run, and try its failed seeds again"],
  ])
    runOptions(limitOptions(onRun(name, description))).action(
      action((context) => {
        const { workspace, options, args } = context;
        const { maxTokens, concurrency, requestsPerMinute, model } = options;
        const given = Object.entries({ maxTokens, concurrency, requestsPerMinute, model }).filter(([, value]) => value);
        const changes = workspace.environment.runSettings({
          ...getRun(workspace.db, args[0]).settings,
          ...Object.fromEntries(given),
        });
        return watchRun(context, args[0], { retryFailed: name === "retry", changes });
      }),
    );
  onRun("compare", "two runs side by side")
    .argument("<other>", "the other's number", wholeNumber)
    .action(
      action(({ workspace: { db }, args: [first, second], print }) => {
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

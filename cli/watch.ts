import { pipeline } from "node:stream/promises";
import { messageOf, UserError } from "../common/errors.js";
import { counted, duration } from "../common/wording.js";
import type { ExecuteOptions } from "../runs/execute.js";
import {
  describeMeaning,
  eachTask,
  progressOf,
  type Report,
  reportOf,
  type TaskView,
  tasksOf,
} from "../runs/report.js";
import type { SavedCandidate } from "../runs/save.js";
import { countTasks, getRun, isOver, pauseIfRunning } from "../runs/store.js";
import type { Database } from "../storage/database.js";
import { type Context, say } from "./context.js";
import { progressBar } from "./progress.js";

export const statusLine = ({ id, status, done, seeds, failed, cancelled, seconds }: Report): string =>
  `Run ${id} ${status === "failed" ? "has" : "is"} ${status}: ${done} of ${counted(seeds, "seed")} done, ${failed} failed, ` +
  `${cancelled ? `${cancelled} cancelled, ` : ""}in ${duration(seconds)}.`;

const modelsLine = ({ models }: Report): string =>
  `Models: ${models.map(({ model, seeds }) => `${model} for ${counted(seeds, "seed")}`).join(", ")}.`;

export const reportLines = (report: Report): string[] => [
  statusLine(report),
  `${counted(report.candidates, "candidate")}: ${report.accepted} accepted, ${report.notValidated} not validated, ${report.worthALook} worth a look, ${report.turnedDown} turned down, ` +
    `${report.duplicates} duplicates, ${report.rejectedBefore} rejected before, ${report.unattested} unattested, ${report.unreadable} unreadable.`,
  `${counted(report.calls, "call")} (${report.cached} from the cache), ${report.inputTokens} tokens in, ${report.outputTokens} out` +
    `${report.cost === undefined ? "" : `, cost ${report.cost.toFixed(4)}`}.`,
  ...(report.leftQueue ? [`${counted(report.leftQueue, "entry", "entries")} left the review queue.`] : []),
  ...(report.models.length > 1 ? [modelsLine(report)] : []),
  ...report.notices,
];

function candidateLine(candidate: SavedCandidate, task: string): string {
  const { score, pattern, status, sense, sources } = candidate;
  const result = [status.replaceAll("-", " "), sense, describeMeaning(candidate, task), `(${sources.join(", ")})`];
  return `  ${score?.toFixed(2) ?? "   -"}  ${pattern.padEnd(26)} ${result.filter(Boolean).join(" ")}`;
}

/** Beyond this many seeds the terminal shows only the failed ones and the report. */
const DETAILED = 60;

function taskLines({ name, status, error, outcome }: TaskView): string[] {
  if (error && status === "failed") return [`${name} failed: ${error}`];
  if (!outcome) return [];
  const reason = outcome.reason ? [`  Nothing was learned. ${outcome.reason}`] : [];
  return [name, ...outcome.candidates.map((it) => candidateLine(it, name)), ...reason];
}

const indented = (value: unknown, indent: string): string =>
  JSON.stringify(value, null, 2).replaceAll("\n", `\n${indent}`);

/** `{run, report, outcomes}` in pieces, since a large run's outcomes together take more memory than the run did. */
function* jsonOfRun(db: Database, report: Report): Generator<string> {
  yield `{\n  "run": ${report.id},\n  "report": ${indented(report, "  ")},\n  "outcomes": [`;
  let count = 0;
  for (const { name, status, error, outcome } of eachTask(db, report.id)) {
    const shown = status === "failed" && !outcome ? { seed: name, sentences: [], candidates: [], error } : outcome;
    if (shown) yield `${count++ ? "," : ""}\n    ${indented(shown, "    ")}`;
  }
  yield `${count ? "\n  " : ""}]\n}\n`;
}

export async function printRun({ workspace, options, print }: Context<object, unknown>, id: number): Promise<Report> {
  const { db } = workspace;
  const report = reportOf(db, id, (await workspace.settings.read()).prices);
  const detailed = (): TaskView[] => tasksOf(db, id, report.seeds > DETAILED ? report.failed : -1);
  if (options.json) await pipeline(jsonOfRun(db, report), process.stdout, { end: false });
  else print(undefined, [...detailed().flatMap(taskLines), ...reportLines(report)]);
  return report;
}

/** Shows how far a run has come, and what holds it up. Returns the way to stop showing it. */
function showProgress({ db, environment }: Context["workspace"], id: number): () => void {
  const bar = progressBar(`Run ${id}`);
  const timer = setInterval(() => {
    const run = getRun(db, id);
    const { done, failed, seeds, secondsLeft } = progressOf(db, run);
    const left = secondsLeft === undefined ? "" : `, about ${duration(secondsLeft)} left`;
    const trouble = run.message.replace(/\p{Cc}/gu, " ");
    if (!environment.download) bar.show(done + failed, seeds, `${done + failed}/${seeds}${left} ${trouble}`.trim());
  }, 500);
  return () => {
    clearInterval(timer);
    bar.stop();
  };
}

/** Works on a run in the foreground. Ctrl-C pauses it. */
export async function watchRun(
  context: Context<{ redis?: string }, unknown>,
  id: number,
  options: ExecuteOptions = {},
): Promise<void> {
  const { workspace } = context;
  const { executeRun } = await import("../runs/execute.js"); // to show a run needs none of learning
  const redisUrl = context.options.redis ?? workspace.environment.redisUrl;
  const cancelledBefore = countTasks(workspace.db, id, "cancelled");
  const running = executeRun(workspace, id, { ...options, redisUrl });
  if (redisUrl) say("Seeds go to the workers. Start one with `lexwright worker --redis URL`.");
  const stopShowing = showProgress(workspace, id);
  const pause = (): void => void pauseIfRunning(workspace.db, id).catch((error) => say(messageOf(error)));
  process.once("SIGINT", pause);
  try {
    await running;
  } finally {
    process.off("SIGINT", pause);
    stopShowing();
  }
  const report = await printRun(context, id);
  if (report.cancelled > cancelledBefore) throw new UserError(`Run ${id} was cancelled.`);
  if (!isOver(report))
    throw new UserError(
      `${report.message || `Run ${id} is paused.`} \`lexwright runs resume ${id}\` goes on from here.`,
    );
  const [first] = report.failed ? tasksOf(workspace.db, id, 1) : [];
  if (first)
    throw new UserError(
      `${counted(report.failed, "seed")} failed, such as ${first.name}: ${first.error} \`lexwright runs retry ${id}\` tries them again.`,
    );
}

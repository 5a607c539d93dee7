import { UserError } from "../common/errors.js";
import { counted, duration } from "../common/wording.js";
import { type ExecuteOptions, executeRun } from "../runs/execute.js";
import { progressOf, type Report, reportOf, tasksOf } from "../runs/report.js";
import type { SavedCandidate } from "../runs/save.js";
import { getRun, haltRun } from "../runs/store.js";
import { type Context, say } from "./context.js";
import { progressBar } from "./progress.js";

export const reportLines = (report: Report): string[] => [
  `Run ${report.id} is ${report.status}: ${report.done} of ${counted(report.seeds, "seed")} done, ${report.failed} failed, in ${duration(report.seconds)}.`,
  `${counted(report.candidates, "candidate")}: ${report.accepted} accepted, ${report.notValidated} not validated, ${report.turnedDown} turned down, ` +
    `${report.duplicates} duplicates, ${report.rejectedBefore} rejected before, ${report.unattested} unattested, ${report.unreadable} unreadable.`,
  `${counted(report.calls, "call")} (${report.cached} from the cache), ${report.inputTokens} tokens in, ${report.outputTokens} out` +
    `${report.cost === undefined ? "" : `, cost ${report.cost.toFixed(4)}`}.`,
];

const candidateLine = ({ score, pattern, status, sense, sources, seed }: SavedCandidate, task: string): string =>
  `  ${score?.toFixed(2) ?? "   -"}  ${pattern.padEnd(26)} ${status.replace("-", " ")}${sense ? ` ${sense}` : ""}${task.startsWith(seed) ? "" : ` as ${seed}`} (${sources.join(", ")})`;

/** Beyond this many seeds the terminal shows only the report. */
const DETAILED = 60;

export async function printRun({ workspace, print }: Context, id: number): Promise<Report> {
  const report = reportOf(workspace.db, id, (await workspace.settings.read()).prices);
  const tasks = tasksOf(workspace.db, id);
  const outcomes = tasks.flatMap(
    ({ name, status, error, outcome }) =>
      outcome ?? (status === "failed" ? { seed: name, sentences: [], candidates: [], error } : []),
  );
  const details = tasks.flatMap(({ name, error, outcome }) =>
    error
      ? [`${name} failed: ${error}`]
      : outcome && tasks.length <= DETAILED
        ? [name, ...outcome.candidates.map((it) => candidateLine(it, name))]
        : [],
  );
  print({ run: id, report, outcomes }, [...details, ...reportLines(report)]);
  return report;
}

/** Works on a run in the foreground. Ctrl-C pauses it. */
export async function watchRun(context: Context, id: number, options: ExecuteOptions = {}): Promise<void> {
  const { workspace } = context;
  const redisUrl = context.options.redis ?? workspace.environment.redisUrl;
  const running = executeRun(workspace, id, { ...options, redisUrl });
  if (redisUrl) say("Seeds go to the workers. Start one with `lexwright worker --redis URL`.");
  const bar = progressBar(`Run ${id}`);
  const timer = setInterval(() => {
    const { done, failed, seeds, secondsLeft } = progressOf(workspace.db, getRun(workspace.db, id));
    const note = `${done + failed}/${seeds}${secondsLeft === undefined ? "" : `, about ${duration(secondsLeft)} left`}`;
    if (!workspace.environment.download) bar.show(done + failed, seeds, note);
  }, 500);
  const pause = (): void => haltRun(workspace.db, id, "paused");
  process.once("SIGINT", pause);
  await running;
  process.off("SIGINT", pause);
  clearInterval(timer);
  bar.stop();
  const { status, message, failed } = await printRun(context, id);
  if (status === "cancelled") throw new UserError(`Run ${id} was cancelled.`);
  if (status !== "done")
    throw new UserError(`${message || `Run ${id} is paused.`} \`lexwright runs resume ${id}\` goes on from here.`);
  const [first] = failed ? tasksOf(workspace.db, id, 1) : [];
  if (first)
    throw new UserError(
      `${counted(failed, "seed")} failed, such as ${first.name}: ${first.error} \`lexwright runs retry ${id}\` tries them again.`,
    );
}

import { groupBy, sum } from "../common/collections.js";
import { counted } from "../common/wording.js";
import { wordsOf } from "../english/pattern.js";
import type { Experience } from "../experience/types.js";
import type { CandidateStatus } from "../learning/types.js";
import { writeFiller } from "../lexicon/attribute.js";
import type { Database } from "../storage/database.js";
import type { Usage } from "./exchanges.js";
import { readOutcome, type SavedCandidate, type SavedOutcome } from "./save.js";
import type { Settings } from "./settings.js";
import { countTasks, getRun, type Run } from "./store.js";
import { type Tally, tallyOf } from "./tally.js";

export interface Progress {
  seeds: number;
  done: number;
  failed: number;
  waiting: number;
  /** Undefined until a seed has finished. */
  secondsLeft?: number;
}

export interface Report extends Run, Progress, Tally, Usage {
  candidates: number;
  accepted: number;
  notValidated: number;
  worthALook: number;
  turnedDown: number;
  duplicates: number;
  rejectedBefore: number;
  unattested: number;
  unreadable: number;
  seconds: number;
  /** The small models that some seeds had to do without, in sentences. */
  notices: string[];
  /** Undefined unless every model that was used has a price. */
  cost?: number;
}

export interface TaskView {
  name: string;
  status: string;
  error: string;
  notices: string[];
  ms: number;
  outcome?: SavedOutcome;
}

const USAGE = `count(*) AS calls, total(cached) AS cached, total(input * (1 - cached)) AS inputTokens,
  total(output * (1 - cached)) AS outputTokens FROM exchanges WHERE run = ?`;

export const usageOf = (db: Database, run: number): Usage => db.get<Usage>(`SELECT ${USAGE}`, run) as Usage;

export function costOf(
  prices: Settings["prices"],
  model: string,
  usage: Pick<Usage, "inputTokens" | "outputTokens">,
): number | undefined {
  const price = Object.hasOwn(prices, model) ? prices[model] : undefined;
  return price && (price.input * usage.inputTokens + price.output * usage.outputTokens) / 1e6;
}

export function progressOf(db: Database, { id, ms }: Run): Progress {
  const done = countTasks(db, id, "done");
  const failed = countTasks(db, id, "failed");
  const waiting = countTasks(db, id, "waiting");
  const seeds = done + failed + waiting + countTasks(db, id, "cancelled");
  const secondsLeft = done ? Math.round((ms / 1000 / (done + failed)) * waiting) : undefined;
  return { seeds, done, failed, waiting, secondsLeft };
}

const noticesIn = (stored: string): string[] => stored.split("\n").filter(Boolean);

function noticesOf(db: Database, run: number): string[] {
  const stored = db.column<string>("SELECT error FROM tasks WHERE run = ? AND status = 'done' AND error != ''", run);
  const seedsByNotice = groupBy(stored.flatMap(noticesIn), (notice) => notice);
  return [...seedsByNotice].map(([notice, { length }]) => `For ${counted(length, "seed")}: ${notice}`);
}

export function reportOf(db: Database, id: number, prices: Settings["prices"] = {}): Report {
  const run = getRun(db, id);
  const totals = db.all<{ key: string; total: number }>(
    "SELECT key, sum(value) AS total FROM tasks, json_each(counts) WHERE run = ? GROUP BY key",
    id,
  );
  const count = (status: CandidateStatus): number => totals.find(({ key }) => key === status)?.total ?? 0;
  const byModel = Object.keys(prices).length
    ? db.all<Usage & { model: string }>(`SELECT model, ${USAGE} GROUP BY model`, id)
    : [];
  const costs = byModel.map((usage) => costOf(prices, usage.model, usage));
  return {
    ...run,
    ...progressOf(db, run),
    ...tallyOf(db, id),
    ...usageOf(db, id),
    candidates: sum(totals.map(({ total }) => total)),
    accepted: count("accepted"),
    notValidated: count("not-validated"),
    worthALook: count("worth-a-look"),
    turnedDown: count("turned-down"),
    duplicates: count("duplicate"),
    rejectedBefore: count("rejected-before"),
    unattested: count("unattested"),
    unreadable: count("unreadable"),
    seconds: Math.round(run.ms / 100) / 10,
    notices: noticesOf(db, id),
    cost: costs.length && costs.every((cost) => cost !== undefined) ? sum(costs) : undefined,
  };
}

type TaskRow = Omit<TaskView, "outcome" | "notices"> & { outcome: string | Buffer | null };

/** A run's tasks in order, failed ones first. Each is read when it is reached. */
export function* eachTask(db: Database, run: number, limit = -1, offset = 0): Generator<TaskView> {
  const sql = "SELECT rowid FROM tasks WHERE run = ? ORDER BY status != 'failed', rowid LIMIT ? OFFSET ?";
  for (const row of db.column<number>(sql, run, limit, offset)) {
    const { error, outcome, ...task } = db.get(
      "SELECT name, status, error, ms, outcome FROM tasks WHERE rowid = ?",
      row,
    ) as TaskRow;
    yield {
      ...task,
      ...(task.status === "done" ? { error: "", notices: noticesIn(error) } : { error, notices: [] }),
      outcome: outcome ? readOutcome(outcome) : undefined,
    };
  }
}

export const tasksOf = (db: Database, run: number, limit = -1, offset = 0): TaskView[] => [
  ...eachTask(db, run, limit, offset),
];

/** What a candidate would mean, where its task's name does not say: "as EAT-V1 with RAPIDITY > 0.8". */
export function describeMeaning(candidate: SavedCandidate, task: string): string {
  const { seed, sense, parent, addition, newConcept, isOpposite } = candidate;
  if (candidate.offer?.isComposed) return `as ${candidate.offer.inWords}`;
  if (isOpposite) return `as the opposite of ${seed}`;
  if (newConcept) return `as the new concept ${newConcept.name} under ${newConcept.parent}`;
  if (parent) return `as a new concept under ${parent}`;
  const added = addition && `with ${addition.property} ${writeFiller(addition.filler)}`;
  return [!task.startsWith(seed) && seed !== sense && `as ${seed}`, added].filter(Boolean).join(" ");
}

/** Undefined for a task that an earlier version saved, which kept only the lessons' ids. */
export function lessonsShown(db: Database, run: number, task: string): Experience["lessons"] | undefined {
  const [lessons] = db.column<string | null>("SELECT lessons FROM tasks WHERE run = ? AND name = ?", run, task);
  return lessons ? JSON.parse(lessons) : undefined;
}

function acceptedBySeed(db: Database, run: number): Map<string, string[]> {
  const bySeed = new Map<string, string[]>();
  for (const { name, outcome } of eachTask(db, getRun(db, run).id)) {
    const mwes = outcome?.candidates.filter(({ accepted }) => accepted).map(({ mwe }) => mwe);
    if (mwes) bySeed.set(name, mwes);
  }
  return bySeed;
}

/** For each seed that both runs finished, the expressions that both accepted and those that only one did. */
export function compareRuns(
  db: Database,
  first: number,
  second: number,
): { seed: string; both: string[]; onlyFirst: string[]; onlySecond: string[] }[] {
  const left = acceptedBySeed(db, first);
  const right = acceptedBySeed(db, second);
  return [...left].flatMap(([seed, ours]) => {
    const theirs = right.get(seed);
    if (!theirs) return [];
    const among = (list: string[], wanted: boolean) => (mwe: string) =>
      list.map((listed) => wordsOf(listed)).includes(wordsOf(mwe)) === wanted;
    return [
      {
        seed,
        both: ours.filter(among(theirs, true)),
        onlyFirst: ours.filter(among(theirs, false)),
        onlySecond: theirs.filter(among(ours, false)),
      },
    ];
  });
}

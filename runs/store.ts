import { randomUUID } from "node:crypto";
import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { CATEGORY_NAMES } from "../english/pattern.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import type { Database } from "../storage/database.js";
import type { RunSettings } from "./settings.js";

/** One seed to learn from, one expression to validate against a seed, or one unknown word in a sentence. */
export type TaskRequest =
  { seed: string; expression?: string; attested?: { sentence: string; source: string } } | Inquiry;

export interface Task {
  name: string;
  request: TaskRequest;
  /** Set where it has failed before, in a streak that was put down to the model. */
  isPutBack?: boolean;
}

/**
 * "stopped" is a run that an error or a limit halted, "interrupted" is one whose process died, and "failed" is one that
 * came to its end without finishing any seed.
 */
export type RunStatus = "running" | "paused" | "stopped" | "interrupted" | "cancelled" | "failed" | "done";

export interface Run {
  id: number;
  created: string;
  settings: RunSettings;
  status: RunStatus;
  /** Why it stopped or, while it runs, what holds it up. */
  message: string;
  ms: number;
}

const STALE_MS = 60_000;

/** The leases of the runs that this process is working on. */
const heldLeases = new Set<string>();

/** "fine" is the verb, beside "fine (noun)" and "fine (adjective)". */
export const inquiryName = ({ word, category }: Omit<Inquiry, "sentence">): string =>
  category === "V" ? word : `${word} (${CATEGORY_NAMES[category]})`;

export function nameOf(request: TaskRequest): string {
  if ("word" in request) return inquiryName(request);
  return request.expression ? `${request.seed}: ${request.expression}` : request.seed;
}

export function createRun(db: Database, requests: TaskRequest[], settings: RunSettings): number {
  if (requests.length === 0) throw new UserError("There is nothing to learn from. Choose at least one.");
  return db.transaction(() => {
    const values = [new Date().toISOString(), JSON.stringify(settings)];
    const id = Number(
      db.run("INSERT INTO runs (created, settings, status) VALUES (?, ?, 'paused')", ...values).lastInsertRowid,
    );
    for (const request of uniqueBy(requests, nameOf))
      db.run("INSERT INTO tasks (run, name, request) VALUES (?, ?, ?)", id, nameOf(request), JSON.stringify(request));
    return id;
  });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

type RunRow = Omit<Run, "settings"> & { settings: string; pid: number; lease: string; heartbeat: number };

function isAbandoned(db: Database, { pid, lease, heartbeat }: RunRow): boolean {
  if (pid === process.pid) return !heldLeases.has(lease);
  if (!isAlive(pid)) return true;
  // Another program may have the pid by now. But no heartbeat can be written during a long import either.
  return Date.now() - heartbeat > STALE_MS && !db.isLockedByAnother;
}

export const countTasks = (db: Database, run: number, status: "waiting" | "done" | "failed" | "cancelled"): number =>
  db.count("SELECT count(*) FROM tasks WHERE run = ? AND status = ?", run, status);

function statusOf(db: Database, row: RunRow): RunStatus {
  if (row.status === "running" && isAbandoned(db, row)) return "interrupted";
  if (row.status !== "done") return row.status;
  // Retrying the failed seeds of a cancelled run leaves the others cancelled.
  if (countTasks(db, row.id, "cancelled")) return "cancelled";
  return countTasks(db, row.id, "done") ? "done" : "failed";
}

export function getRun(db: Database, id: number): Run {
  const row = db.get<RunRow>("SELECT * FROM runs WHERE id = ?", id);
  if (!row) throw new UserError(`There is no run ${id}.`, 404);
  const status = statusOf(db, row);
  const message = status === "interrupted" ? "The program that was working on this run has ended." : row.message;
  return { id, created: row.created, settings: JSON.parse(row.settings), status, message, ms: row.ms };
}

export interface RunFilter {
  /** Only runs with seeds that wait or have failed. */
  unfinished?: boolean;
  /** The start of the name of one of its seeds or words. */
  seed?: string;
  offset?: number;
}

/** The latest first. */
export function recentRuns(db: Database, limit: number, { unfinished, seed = "", offset = 0 }: RunFilter = {}): Run[] {
  const ids = db.column<number>(
    `SELECT id FROM runs
     WHERE (NOT @unfinished OR EXISTS (SELECT 1 FROM tasks WHERE run = runs.id AND tasks.status IN ('waiting', 'failed')))
       AND (@seed = '' OR EXISTS (SELECT 1 FROM tasks WHERE run = runs.id AND instr(upper(name), upper(@seed)) = 1))
     ORDER BY id DESC LIMIT @limit OFFSET @offset`,
    { unfinished: Number(!!unfinished), seed, limit, offset },
  );
  return ids.map((id) => getRun(db, id));
}

export const firstTaskNames = (db: Database, run: number, limit: number): string[] =>
  db.column("SELECT name FROM tasks WHERE run = ? ORDER BY name LIMIT ?", run, limit);

/** A task by its name in any letter case, or by an unknown word without its category. */
export function taskNamed(db: Database, run: number, typed: string): string {
  const names = db.column<string>("SELECT name FROM tasks WHERE run = ? ORDER BY rowid", run);
  const wanted = typed.toLowerCase();
  const name = names.find((one) => one.toLowerCase() === wanted) ?? names.find((one) => one.startsWith(`${wanted} (`));
  if (!name) throw new UserError(`Run ${run} has no seed or word "${typed}".`, 404);
  return name;
}

/** The names of the unknown words that a model has been asked about, whether or not anything came of it. */
export const askedWords = (db: Database): string[] =>
  db.column(
    `SELECT DISTINCT name FROM runs CROSS JOIN tasks ON run = runs.id
     WHERE settings ->> 'model' != 'none' AND tasks.status = 'done' AND request ->> 'word' IS NOT NULL`,
  );

/** Makes this process the one that works on a run. The lease is its proof, until `releaseLease`. */
export function claimRun(db: Database, id: number, changes: Partial<RunSettings>, retryFailed: boolean): string {
  const lease = randomUUID();
  db.transaction(() => {
    const { status, settings } = getRun(db, id);
    if (status === "running") throw new UserError(`Run ${id} is already running. Pause it first.`, 409);
    if (status === "cancelled" && !(retryFailed && countTasks(db, id, "failed")))
      throw new UserError(`Run ${id} was cancelled. Start a new one; it reuses this run's replies.`, 409);
    if (retryFailed) db.run("UPDATE tasks SET status = 'waiting', error = '' WHERE run = ? AND status = 'failed'", id);
    const values = [process.pid, lease, Date.now(), JSON.stringify({ ...settings, ...changes }), id];
    db.run(
      "UPDATE runs SET status = 'running', message = '', pid = ?, lease = ?, heartbeat = ?, settings = ? WHERE id = ?",
      ...values,
    );
  });
  heldLeases.add(lease);
  return lease;
}

export const releaseLease = (lease: string): void => void heldLeases.delete(lease);

/** False once a run has been paused or cancelled, from this process or another. */
export const holdsLease = (db: Database, id: number, lease: string): boolean =>
  db.count("SELECT count(*) FROM runs WHERE id = ? AND lease = ? AND status = 'running'", id, lease) > 0;

/** Adds working time to a run, and says what holds it up. */
export function renewLease(db: Database, id: number, lease: string, ms: number, message: string): void {
  db.runUnsynced(
    "UPDATE runs SET heartbeat = ?, ms = ms + ?, message = iif(status = 'running', ?, '') WHERE id = ? AND lease = ?",
    ...[Date.now(), ms, message, id, lease],
  );
}

export function endRun(db: Database, id: number, lease: string, status: RunStatus, message: string): void {
  db.run(
    "UPDATE runs SET status = ?, message = ? WHERE id = ? AND lease = ? AND status = 'running'",
    ...[status, message, id, lease],
  );
}

export const isOver = ({ status }: Run): boolean => status === "done" || status === "failed" || status === "cancelled";

export function haltRun(db: Database, id: number, status: "paused" | "cancelled"): void {
  db.transaction(() => {
    const run = getRun(db, id);
    if (isOver(run)) throw new UserError(`Run ${id} is already ${run.status}.`, 409);
    db.run("UPDATE runs SET status = ?, message = '' WHERE id = ?", status, id);
    if (status === "cancelled")
      db.run("UPDATE tasks SET status = 'cancelled' WHERE run = ? AND status = 'waiting'", id);
  });
}

/** Pauses a run if it is running. It waits for another process that is writing. */
export const pauseIfRunning = (db: Database, id: number): Promise<void> =>
  db.whenFree(() => db.run("UPDATE runs SET status = 'paused', message = '' WHERE id = ? AND status = 'running'", id));

/** Those that were put back come last, so that they cannot hold up the others again. */
export const waitingTasks = (db: Database, run: number): Task[] =>
  db
    .all<{ name: string; request: string; error: string }>(
      "SELECT name, request, error FROM tasks WHERE run = ? AND status = 'waiting' ORDER BY error != '', rowid",
      run,
    )
    .map(({ name, request, error }) => ({ name, request: JSON.parse(request), isPutBack: !!error }));

/** Lets failed tasks wait again. They keep their errors until they are tried. */
export function putBack(db: Database, run: number, names: string[]): void {
  db.run(
    "UPDATE tasks SET status = 'waiting' WHERE run = ? AND status = 'failed' AND name IN (SELECT value FROM json_each(?))",
    run,
    JSON.stringify(names),
  );
}

export function failTask(db: Database, run: number, name: string, error: string): void {
  db.run(
    "UPDATE tasks SET status = 'failed', error = ? WHERE run = ? AND name = ? AND status = 'waiting'",
    error,
    run,
    name,
  );
}

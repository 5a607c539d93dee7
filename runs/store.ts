import { randomUUID } from "node:crypto";
import { uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import type { Database } from "../storage/database.js";
import type { RunSettings } from "./settings.js";

/** One seed to learn from, one expression to validate against a seed, or one unknown word in a sentence. */
export type TaskRequest =
  | { seed: string; expression?: string; attested?: { sentence: string; source: string } }
  | { word: string; sentence: string };

export interface Task {
  name: string;
  request: TaskRequest;
}

/** "stopped" is a run that an error or a limit halted; "interrupted" is one whose process died. */
export type RunStatus = "running" | "paused" | "stopped" | "interrupted" | "cancelled" | "done";

export interface Run {
  id: number;
  created: string;
  settings: RunSettings;
  status: RunStatus;
  message: string;
  ms: number;
}

const STALE_MS = 60_000;

const nameOf = (request: TaskRequest): string =>
  "word" in request ? request.word : request.expression ? `${request.seed}: ${request.expression}` : request.seed;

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

export function getRun(db: Database, id: number): Run {
  const row = db.get<Omit<Run, "settings"> & { settings: string; pid: number; heartbeat: number }>(
    "SELECT id, created, settings, status, message, ms, pid, heartbeat FROM runs WHERE id = ?",
    id,
  );
  if (!row) throw new UserError(`There is no run ${id}. \`lexwright runs list\` shows them all.`, 404);
  const { pid, heartbeat, ...run } = row;
  const dead = run.status === "running" && (!isAlive(pid) || Date.now() - heartbeat > STALE_MS);
  return { ...run, settings: JSON.parse(run.settings), status: dead ? "interrupted" : run.status };
}

export const recentRuns = (db: Database, limit: number): Run[] =>
  db.column<number>("SELECT id FROM runs ORDER BY id DESC LIMIT ?", limit).map((id) => getRun(db, id));

/** Makes this process the one that works on a run. The lease is its proof. */
export function claimRun(db: Database, id: number, changes: Partial<RunSettings>, retryFailed: boolean): string {
  return db.transaction(() => {
    const { status, settings } = getRun(db, id);
    if (status === "running") throw new UserError(`Run ${id} is already running. Pause it first.`, 409);
    if (status === "cancelled")
      throw new UserError(`Run ${id} was cancelled. Start a new one; it reuses this run's replies.`, 409);
    if (retryFailed) db.run("UPDATE tasks SET status = 'waiting', error = '' WHERE run = ? AND status = 'failed'", id);
    const lease = randomUUID();
    const values = [process.pid, lease, Date.now(), JSON.stringify({ ...settings, ...changes }), id];
    db.run(
      "UPDATE runs SET status = 'running', message = '', pid = ?, lease = ?, heartbeat = ?, settings = ? WHERE id = ?",
      ...values,
    );
    return lease;
  });
}

/** Adds working time to a run. False once it has been paused or cancelled, from this process or another. */
export function renewLease(db: Database, id: number, lease: string, ms: number): boolean {
  const sql = "UPDATE runs SET heartbeat = ?, ms = ms + ? WHERE id = ? AND lease = ? RETURNING status";
  return db.column(sql, Date.now(), ms, id, lease)[0] === "running";
}

export function endRun(db: Database, id: number, lease: string, status: RunStatus, message: string): void {
  db.run(
    "UPDATE runs SET status = ?, message = ? WHERE id = ? AND lease = ? AND status = 'running'",
    status,
    message,
    id,
    lease,
  );
}

export function haltRun(db: Database, id: number, status: "paused" | "cancelled"): void {
  const now = getRun(db, id).status;
  if (now === "done" || now === "cancelled") throw new UserError(`Run ${id} is already ${now}.`, 409);
  db.run("UPDATE runs SET status = ? WHERE id = ?", status, id);
}

export const waitingTasks = (db: Database, run: number): Task[] =>
  db
    .all<{ name: string; request: string }>(
      "SELECT name, request FROM tasks WHERE run = ? AND status = 'waiting' ORDER BY rowid",
      run,
    )
    .map(({ name, request }) => ({ name, request: JSON.parse(request) }));

export function failTask(db: Database, run: number, name: string, error: string): void {
  db.run(
    "UPDATE tasks SET status = 'failed', error = ? WHERE run = ? AND name = ? AND status = 'waiting'",
    error,
    run,
    name,
  );
}

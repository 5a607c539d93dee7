import type { Response } from "express";
import { digest } from "../common/collections.js";
import { messageOf } from "../common/errors.js";
import { Claims } from "../review/claims.js";
import { UseCounter } from "../review/uses.js";
import { type ExecuteOptions, executeRun } from "../runs/execute.js";
import type { RunSettings } from "../runs/settings.js";
import { createRun, getRun, pauseIfRunning, type TaskRequest } from "../runs/store.js";
import type { Workspace } from "../workspace.js";
import { givenName } from "./reviewer.js";

/** Work that goes on after its request was answered, other than a run. */
export interface Activity {
  kind: "upload" | "study";
  label: string;
  state: "working" | "done" | "failed";
  percent?: number;
  message?: string;
  /** A line for each of its parts. */
  details?: string[];
  /** When its page first showed that it had ended. */
  toldAt?: number;
  whenTold?(): void;
}

export interface StartedRun {
  id: number;
  finished: Promise<void>;
}

/** How long the message of a finished activity stays on its page, once it has been shown there. */
const MESSAGE_MS = 60_000;
/** A form that is sent again within this time was sent twice by one double click. */
const REPEAT_MS = 10_000;

/** What the routes share: the workspace, and the work that this server has under way. */
export class Site {
  activities: Activity[] = [];
  readonly claims = new Claims();
  readonly uses: UseCounter;
  /** Ends with the import that a page has started. */
  importing = Promise.resolve();
  private readonly runs = new Map<number, Promise<void>>();
  /** Runs that are under way or have just ended, by what was asked for. */
  private readonly started = new Map<string, StartedRun>();
  private readonly stop = new AbortController();
  readonly closing = this.stop.signal;

  constructor(
    readonly workspace: Workspace,
    /** The model that the server was started with, which goes before the workspace's. */
    readonly model?: string,
  ) {
    this.uses = new UseCounter(workspace.db, {
      version: () => workspace.corpus.countingState().version,
      count: (patterns) => workspace.corpus.call("frequencies", patterns),
    });
  }

  /** `pressed` is a form's field "then", which is "none" after the button "Start without a model". */
  settings(given: Record<string, unknown> = {}, pressed: unknown = given.then): RunSettings {
    const model = pressed === "none" ? "none" : given.model || this.model;
    return this.workspace.environment.runSettings({ ...given, model });
  }

  async who(response: Response): Promise<string> {
    return givenName(response) || this.workspace.reviewer();
  }

  resume(id: number, options: ExecuteOptions = {}): Promise<void> {
    // A model that cannot be named should leave the run as it was.
    this.workspace.models({ ...getRun(this.workspace.db, id).settings, ...options.changes });
    const running: Promise<void> = executeRun(this.workspace, id, {
      ...options,
      redisUrl: this.workspace.environment.redisUrl,
    })
      .catch((error) => console.error(`Run ${id}: ${messageOf(error)}`))
      .finally(() => this.runs.get(id) === running && this.runs.delete(id));
    this.runs.set(id, running);
    return running;
  }

  /** Starts a run, unless the same one is running, or was just started from the form with this id. */
  start(requests: TaskRequest[], settings: RunSettings, formId = ""): StartedRun {
    const { db } = this.workspace;
    const key = digest([requests, settings, formId]);
    const earlier = this.started.get(key);
    if (earlier && (formId || getRun(db, earlier.id).status === "running")) return earlier;

    this.workspace.models(settings); // a model that cannot be named should leave no run behind
    const id = createRun(db, requests, settings);
    const run = { id, finished: this.resume(id) };
    this.started.set(key, run);
    const forget = () => this.started.get(key) === run && this.started.delete(key);
    void run.finished.then(() => setTimeout(forget, REPEAT_MS).unref());
    return run;
  }

  /** Does work in the background. The text that it returns, or its error, becomes the activity's message. */
  async inBackground(
    kind: Activity["kind"],
    label: string,
    work: (activity: Activity, signal: AbortSignal) => Promise<string>,
  ): Promise<void> {
    const activity: Activity = { kind, label, state: "working" };
    this.activities.unshift(activity);
    try {
      Object.assign(activity, { message: await work(activity, this.stop.signal), state: "done" });
    } catch (error) {
      Object.assign(activity, { message: messageOf(error), state: "failed" });
    }
  }

  activitiesOf(kind: Activity["kind"]): { activities: Activity[]; live: boolean } {
    const now = Date.now();
    this.activities = this.activities.filter(({ toldAt = now }) => now - toldAt < MESSAGE_MS);
    const activities = this.activities.filter((activity) => activity.kind === kind);
    // Nothing counts as told while work goes on, since nobody may be watching.
    const live = activities.some(({ state }) => state === "working");
    for (const activity of live ? [] : activities.filter(({ toldAt }) => !toldAt)) {
      activity.toldAt = now;
      activity.whenTold?.();
    }
    return { activities, live };
  }

  async close(): Promise<void> {
    this.stop.abort();
    await Promise.all([...this.runs.keys()].map((id) => pauseIfRunning(this.workspace.db, id)));
    await Promise.all(this.runs.values());
  }
}

import type { Express, Request, Response } from "express";
import { messageOf, UserError } from "../../common/errors.js";
import { isForReview } from "../../learning/candidate.js";
import { STEPS } from "../../models/model.js";
import { gigabytes } from "../../models/model-file.js";
import { countEntries } from "../../review/queue.js";
import { exchangesOf } from "../../runs/exchanges.js";
import {
  compareRuns,
  describeMeaning,
  progressOf,
  type Report,
  reportOf,
  type TaskView,
  tasksOf,
} from "../../runs/report.js";
import type { RunSettings } from "../../runs/settings.js";
import { firstTaskNames, getRun, haltRun, isOver, type Run, recentRuns } from "../../runs/store.js";
import { type Tally, tallyOf } from "../../runs/tally.js";
import { address, oneOf, paging, text, texts, whole } from "../params.js";
import { whoIs } from "../reviewer.js";
import type { Site } from "../site.js";
import { isMendable, startOffer } from "../start-offer.js";
import { modelRoutes } from "./model.js";
import { runFormRoutes, stepsIn } from "./run-form.js";
import { wordListRoutes } from "./word-list.js";

const RUNS_A_PAGE = 50;
const TASKS_A_PAGE = 25;
const SEEDS_NAMED = 3;

/** The settings that can be mended before a run goes on, as its form names them. */
const formOf = ({ model, maxTokens, timeout, steps }: RunSettings) => ({ model, maxTokens, timeout, ...steps });

/** In the order in which a reviewer wants them. The first three hold what a run "found". */
const QUEUES = [
  "pending",
  "narrower",
  "worth-a-look",
  "turned-down",
  "unattested",
  "unreadable",
  "approved",
  "rejected",
] as const;
const QUEUES_TO_REVIEW: readonly string[] = QUEUES.slice(0, 3);

const outcomesOf = (report: Report): { name: string; count: number }[] =>
  Object.entries({
    accepted: report.accepted,
    "not validated": report.notValidated,
    "worth a look": report.worthALook,
    "left the queue": report.leftQueue,
    "known already": report.duplicates,
    unreadable: report.unreadable,
  }).flatMap(([name, count]) => (count ? { name, count } : []));

/** A run is labelled by its settings, unless some of its seeds had another model than those name. */
function withUsedModels<View extends Run & Tally>(run: View): View & { usedModels?: Tally["models"] } {
  const { model, steps } = run.settings;
  const validator = model === "none" ? model : (steps.validate ?? model);
  return { ...run, usedModels: run.models.some((used) => used.model !== validator) ? run.models : undefined };
}

/** What needs a reviewer is shown, and the other candidates are one step away. */
function taskView(task: TaskView): object {
  const { name, status, outcome } = task;
  const hasNoneForReview = !outcome?.candidates.some(isForReview);
  const candidates = (outcome?.candidates ?? []).map((candidate) => ({
    ...candidate,
    meaning: describeMeaning(candidate, name),
    // The status says as much as these reasons do.
    note: isForReview(candidate) || candidate.status === "worth-a-look" ? candidate.gloss : candidate.reason,
    isKept: isForReview(candidate) || candidate.leftQueue || (hasNoneForReview && candidate.status === "worth-a-look"),
  }));
  const seed = /^[^:]+-[A-Z]+\d+(?=:|$)/.exec(name)?.[0];
  return {
    ...task,
    sentence: outcome?.sentences.find((sentence) => !name.startsWith(sentence)),
    seedAddress: seed && `/seeds/${encodeURIComponent(seed)}`,
    wasAsked: outcome ? outcome.model !== "none" : status === "failed" || !!task.error,
    kept: candidates.filter(({ isKept }) => isKept),
    others: candidates.filter(({ isKept }) => !isKept),
  };
}

export function runRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;
  const report = async (id: unknown) =>
    withUsedModels(reportOf(db, whole(id) ?? 0, (await workspace.settings.read()).prices));

  /** The queues that hold a run's entries now. */
  const queuesOf = (run: number, reviewer: string) =>
    QUEUES.map((status) => ({
      status,
      count: countEntries(db, { status, sort: "score", run, reviewer }),
      href: address("/entries", { run, status }),
    })).filter(({ count }) => count);

  const showRun = async (request: Request, response: Response, problem?: string): Promise<void> => {
    const run = await report(request.params.id);
    const { offset, links } = paging(request, TASKS_A_PAGE);
    const live = run.status === "running";
    const resumable = !live && !isOver(run);
    const queues = queuesOf(run.id, whoIs(response));
    const toReview = queues.find(({ status }) => QUEUES_TO_REVIEW.includes(status));
    const bytes = workspace.environment.bytesToDownload(run.settings);
    response.render("runs/show", {
      title: `Run ${run.id}`,
      problem,
      run,
      reports: [run],
      outcomes: outcomesOf(run),
      queues,
      review: toReview && address("/entries/next", { run: run.id, status: toReview.status }),
      toDownload: bytes > 0 && gigabytes(bytes),
      live,
      resumable,
      retriable: !live && run.failed > 0,
      cancellable: !isOver(run),
      form: { ...formOf(run.settings), ...request.body },
      hasStepModels: STEPS.some((step) => run.settings.steps[step] || request.body[step]),
      downloadFailed: run.message.startsWith("Could not download"),
      download: workspace.environment.download,
      downloadSize: gigabytes(workspace.environment.download?.total ?? 0),
      tasks: tasksOf(db, run.id, TASKS_A_PAGE, offset).map(taskView),
      pages: links(offset + TASKS_A_PAGE < run.seeds),
    });
  };

  /** A field that the form leaves out keeps its value, and one that it sends empty is cleared. */
  const mended = ({ settings }: Run, given: Record<string, unknown>): RunSettings => {
    const form = { ...formOf(settings), ...given };
    const { maxTokens, timeout } = form;
    const model = text(form.model) || settings.model;
    // Another model is sought where a new run would seek it.
    const place = model === settings.model && { endpoint: settings.endpoint };
    const changed = { ...settings, ...place, model, maxTokens, timeout, steps: stepsIn(form) };
    return { maxTokens: undefined, ...site.settings(changed) };
  };

  runFormRoutes(app, site);
  modelRoutes(app, site);
  wordListRoutes(app, site);

  app.get("/runs", async (request, response) => {
    const filter = { seed: text(request.query.seed), unfinished: !!request.query.unfinished };
    const { offset, links } = paging(request, RUNS_A_PAGE);
    const found = recentRuns(db, RUNS_A_PAGE + 1, { ...filter, offset });
    const runs = found.slice(0, RUNS_A_PAGE).map((run) => {
      const progress = progressOf(db, run);
      const named = firstTaskNames(db, run.id, SEEDS_NAMED);
      return withUsedModels({
        ...run,
        ...progress,
        ...tallyOf(db, run.id),
        named,
        unnamed: progress.seeds - named.length,
      });
    });
    const anyRuns = recentRuns(db, 1).length > 0;
    const { model = "no model", problem } = await startOffer(site, {});
    response.render("runs/list", {
      title: "Runs",
      model: !problem && model,
      runs,
      anyRuns,
      filter,
      pages: links(found.length > RUNS_A_PAGE),
    });
  });

  app.get("/runs/compare", async ({ query }, response) => {
    const [first, second, ...others] = await Promise.all(texts(query.run).slice(0, 3).map(report));
    if (!first || !second || others.length) throw new UserError("Tick exactly two runs to compare.");
    response.render("runs/compare", {
      title: "Two runs compared",
      reports: [first, second],
      seeds: compareRuns(db, first.id, second.id),
    });
  });

  app.get("/runs/:id", (request, response) => showRun(request, response));

  app.get("/runs/:id/exchanges", ({ params, query }, response) => {
    const { id } = getRun(db, whole(params.id) ?? 0);
    const [task, about] = [text(query.task), text(query.about)];
    const all = exchangesOf(db, id, task);
    const exchanges = all.filter(
      ({ step, messages }) => step === "propose" || messages.some(({ content }) => content.includes(about)),
    );
    response.render("runs/exchanges", {
      title: `What the model was asked for ${task}`,
      id,
      task,
      about,
      exchanges: exchanges.map((exchange) => ({
        ...exchange,
        earlier: exchange.messages.slice(0, -1),
        last: exchange.messages.at(-1),
      })),
    });
  });

  /** A second click, or one on a page that is out of date, finds nothing left to do. */
  const steer = (run: Run, form: Record<string, unknown>): void => {
    const wanted = oneOf(form.action, ["pause", "cancel", "resume", "retry"]);
    if (!wanted) throw new UserError("A run can be paused, cancelled, resumed or retried.");
    if (wanted === "resume" || wanted === "retry") {
      if (run.status === "running") return;
      void site.resume(run.id, { retryFailed: wanted === "retry", changes: mended(run, form) });
    } else if (!isOver(run)) haltRun(db, run.id, wanted === "pause" ? "paused" : "cancelled");
  };

  app.post("/runs/:id/status", async (request, response) => {
    const run = getRun(db, whole(request.params.id) ?? 0);
    try {
      steer(run, request.body);
      response.redirect(303, `/runs/${run.id}`);
    } catch (error) {
      if (!isMendable(error)) throw error;
      await showRun(request, response.status(error instanceof UserError ? error.status : 422), messageOf(error));
    }
  });
}

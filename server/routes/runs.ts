import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import { seedIds } from "../../lexicon/seeds.js";
import { STEPS } from "../../models/model.js";
import { estimateRun } from "../../runs/estimate.js";
import { exchangesOf } from "../../runs/exchanges.js";
import { compareRuns, progressOf, reportOf, tasksOf } from "../../runs/report.js";
import type { RunSettings } from "../../runs/settings.js";
import { getRun, haltRun, recentRuns } from "../../runs/store.js";
import { lines, oneOf, paging, text, texts, whole } from "../params.js";
import type { Site } from "../site.js";
import { seedFilter } from "./seeds.js";

const PAGE = 25;
const SEEDS_NAMED = 12;

export function runRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;
  const report = async (id: unknown) => reportOf(db, whole(id) ?? 0, (await workspace.settings.read()).prices);

  const settingsIn = (form: Record<string, unknown>): RunSettings => {
    const steps = Object.fromEntries(STEPS.flatMap((step) => (text(form[step]) ? [[step, text(form[step])]] : [])));
    return site.settings({ ...form, steps, experience: form.experience !== "no" });
  };

  const showForm = async (
    response: Response,
    seeds: string[],
    form: Record<string, unknown>,
    problem?: string,
  ): Promise<void> => {
    if (seeds.length === 0) throw new UserError("No ready seed is selected. Go back and tick at least one.");
    const settings = problem ? site.settings() : settingsIn(form);
    response.render("runs/new", {
      title: "Start a run",
      problem,
      seeds: seeds.join("\n"),
      named: seeds.slice(0, SEEDS_NAMED),
      unnamed: Math.max(0, seeds.length - SEEDS_NAMED),
      form: { ...settings, experience: "yes", ...form },
      estimate: await estimateRun(workspace, seeds.length, settings),
    });
  };

  app.get("/runs", (_request, response) => {
    response.render("runs/list", {
      title: "Runs",
      runs: recentRuns(db, 100).map((run) => ({ ...run, ...progressOf(db, run) })),
    });
  });

  app.get("/runs/new", ({ query }, response) =>
    showForm(response, query.all ? seedIds(db, { ...seedFilter(query), ready: "yes" }) : texts(query.seed), {}),
  );

  app.post("/runs", async ({ body }, response) => {
    const seeds = [...lines(body.seeds), ...texts(body.seed)];
    try {
      if (body.then === "estimate") return await showForm(response, seeds, body);
      const { id } = site.start(
        seeds.map((seed) => ({ seed: seed.toUpperCase() })),
        settingsIn(body),
      );
      response.redirect(303, `/runs/${id}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await showForm(response.status(422), seeds, body, error.message);
    }
  });

  app.get("/runs/compare", async ({ query }, response) => {
    if (texts(query.run).length !== 2) throw new UserError("Tick exactly two runs to compare.");
    const reports = await Promise.all(texts(query.run).map(report));
    response.render("runs/compare", {
      title: "Two runs compared",
      reports,
      seeds: compareRuns(db, reports[0].id, reports[1].id),
    });
  });

  app.get("/runs/:id", async (request, response) => {
    const run = await report(request.params.id);
    const { offset, links } = paging(request, PAGE);
    response.render("runs/show", {
      title: `Run ${run.id}`,
      run,
      reports: [run],
      live: run.status === "running",
      resumable: ["paused", "stopped", "interrupted"].includes(run.status),
      downloadFailed: run.message.includes("--model none"),
      download: workspace.environment.download,
      tasks: tasksOf(db, run.id, PAGE, offset),
      pages: links(offset + PAGE < run.seeds),
    });
  });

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

  app.post("/runs/:id/status", ({ params, body }, response) => {
    const run = getRun(db, whole(params.id) ?? 0);
    const wanted = oneOf(body.action, ["pause", "cancel", "resume", "retry"]);
    if (!wanted) throw new UserError("A run can be paused, cancelled, resumed or retried.");
    if (wanted === "pause" || wanted === "cancel") haltRun(db, run.id, wanted === "pause" ? "paused" : "cancelled");
    else {
      const changes = site.settings({
        ...run.settings,
        model: text(body.model) || run.settings.model,
        maxTokens: body.maxTokens ?? run.settings.maxTokens,
      });
      void site.resume(run.id, { retryFailed: wanted === "retry", changes: { maxTokens: undefined, ...changes } });
    }
    response.redirect(303, `/runs/${run.id}`);
  });
}

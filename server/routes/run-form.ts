import { randomUUID } from "node:crypto";
import type { Express, Response } from "express";
import { shuffled } from "../../common/collections.js";
import { messageOf, UserError } from "../../common/errors.js";
import { findingsOf, testModel } from "../../evaluation/model-test.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { ModelError, STEPS } from "../../models/model.js";
import { gigabytes } from "../../models/model-file.js";
import { estimateRun } from "../../runs/estimate.js";
import { checkSeeds, countByCategory } from "../../runs/seeds.js";
import { FINDS, type RunSettings } from "../../runs/settings.js";
import { lines, text, texts } from "../params.js";
import type { Site } from "../site.js";
import { seedFilter } from "./seeds.js";

type Form = Record<string, unknown>;

const SEEDS_NAMED = 12;
const TRIAL_SEEDS = 10;

/** The models that a form names for single steps. */
export const stepsIn = (form: Form): RunSettings["steps"] =>
  Object.fromEntries(STEPS.flatMap((step) => (text(form[step]) ? [[step, text(form[step])]] : [])));

export const isMendable = (error: unknown): boolean => error instanceof UserError || error instanceof ModelError;

/** The form that starts a run, estimates it, or tests its model. */
export function runFormRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const settingsIn = (form: Form): RunSettings =>
    site.settings({ ...form, steps: stepsIn(form), experience: form.experience !== "no" });

  const showForm = async (
    response: Response,
    seeds: string[],
    form: Form,
    extra: { problem?: string; test?: object } = {},
  ) => {
    if (seeds.length === 0) throw new UserError("No ready seed is selected. Go back and tick at least one.");
    const settings = extra.problem ? site.settings() : settingsIn(form);
    const categories = countByCategory(workspace.db, seeds).map(({ category }) => category);
    const download = workspace.environment.bytesToDownload(settings);
    response.render("runs/new", {
      title: "Start a run",
      ...extra,
      formId: randomUUID(),
      seeds: seeds.join("\n"),
      named: seeds.slice(0, SEEDS_NAMED),
      unnamed: Math.max(0, seeds.length - SEEDS_NAMED),
      form: { ...settings, experience: "yes", ...form },
      finds: categories.includes("V") && FINDS,
      hasOthers: categories.some((category) => category !== "V"),
      download: !extra.problem && download > 0 && gigabytes(download),
      estimate: !extra.problem && (await estimateRun(workspace, seeds, settings)),
    });
  };

  const matchingSeeds = (query: Form): string[] => {
    const filter = seedFilter(query);
    const seeds = filter.ready === "no" ? [] : seedIds(workspace.db, { ...filter, ready: "yes" });
    if (seeds.length) return seeds;
    throw new UserError("Of the seeds that match, none is ready. A seed's own page says what it lacks.");
  };

  const testOf = async (form: Form, response: Response): Promise<object> => {
    const settings = settingsIn(form);
    if (workspace.environment.bytesToDownload(settings))
      return { problem: "This model is not on this machine yet. The first run with it downloads it." };
    const stop = new AbortController();
    response.once("close", () => stop.abort());
    const test = await testModel(workspace, settings, stop);
    return { problem: test.problem, findings: findingsOf(test) };
  };

  const start = (response: Response, seeds: string[], settings: RunSettings, formId: string): void => {
    checkSeeds(workspace.db, seeds, settings);
    const requests = seeds.map((seed) => ({ seed: seed.toUpperCase() }));
    response.redirect(303, `/runs/${site.start(requests, settings, formId).id}`);
  };

  app.get("/runs/new", ({ query }, response) =>
    showForm(response, query.all ? matchingSeeds(query) : texts(query.seed), {}),
  );

  app.post("/runs", async ({ body }, response) => {
    const seeds = [...lines(body.seeds), ...texts(body.seed)];
    try {
      if (body.then === "estimate") return await showForm(response, seeds, body);
      if (body.then === "test") return await showForm(response, seeds, body, { test: await testOf(body, response) });
      start(response, seeds, settingsIn(body.then === "none" ? { ...body, model: "none" } : body), text(body.formId));
    } catch (error) {
      if (!isMendable(error)) throw error;
      await showForm(response.status(422), seeds, body, { problem: messageOf(error) });
    }
  });

  // A newcomer's first run, which needs no model and takes seconds.
  app.post("/runs/trial", (_request, response) => {
    const seeds = shuffled(matchingSeeds({}), "trial").slice(0, TRIAL_SEEDS);
    start(response, seeds, site.settings({ model: "none" }), "trial");
  });
}

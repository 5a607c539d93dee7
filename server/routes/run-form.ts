import { randomUUID } from "node:crypto";
import type { Express, Response } from "express";
import { shuffled, unique } from "../../common/collections.js";
import { messageOf, UserError } from "../../common/errors.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { STEPS } from "../../models/model.js";
import { checkSeeds, countByCategory } from "../../runs/seeds.js";
import { FINDS, type RunSettings } from "../../runs/settings.js";
import { lines, oneOf, text, texts } from "../params.js";
import type { Site } from "../site.js";
import { isMendable, startOffer } from "../start-offer.js";
import { testOf } from "./model.js";
import { seedFilter } from "./seeds.js";

type Form = Record<string, unknown>;

const SEEDS_NAMED = 12;
const TRIAL_SEEDS = 10;

/** The models that a form names for single steps. */
export const stepsIn = (form: Form): RunSettings["steps"] =>
  Object.fromEntries(STEPS.flatMap((step) => (text(form[step]) ? [[step, text(form[step])]] : [])));

const FIND_NAMES: Record<RunSettings["find"], string> = {
  expressions: "expressions with the same meaning",
  synonyms: "single verbs with the same meaning",
  both: "expressions and single verbs",
  narrower: "narrower verbs, as “gulp” is to “drink”",
};

const givenIn = (form: Form): Form => ({ ...form, steps: stepsIn(form), experience: form.experience !== "no" });

/** The form that starts a run, estimates it, or tests its model. */
export function runFormRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  /** What the form's fields start with. The model is left open where none can be told. */
  const defaults = (): Partial<RunSettings> => {
    try {
      return site.settings();
    } catch (error) {
      if (!isMendable(error)) throw error;
      return { ...site.settings({ model: "none" }), model: "" };
    }
  };

  const showForm = async (
    response: Response,
    seeds: string[],
    given: Form,
    extra: { problem?: string; test?: object } = {},
  ) => {
    if (seeds.length === 0) throw new UserError("No ready seed is selected. Go back and tick at least one.");
    await workspace.environment.findModels();
    const form = { ...defaults(), experience: "yes", ...given };
    const categories = countByCategory(workspace.db, seeds).map(({ category }) => category);
    const offer = await startOffer(site, { seeds, given: givenIn(form) });
    response.render("runs/new", {
      title: "Start a run",
      ...extra,
      problem: extra.problem === offer.problem ? undefined : extra.problem,
      formId: randomUUID(),
      seeds: seeds.join("\n"),
      count: seeds.length,
      named: seeds.slice(0, SEEDS_NAMED),
      unnamed: Math.max(0, seeds.length - SEEDS_NAMED),
      form,
      finds: categories.includes("V") && FINDS.map((find) => ({ find, name: FIND_NAMES[find] })),
      hasOthers: categories.some((category) => category !== "V"),
      offer,
    });
  };

  const matchingSeeds = (query: Form): string[] => {
    const filter = seedFilter(query);
    const seeds = filter.ready === "no" ? [] : seedIds(workspace.db, { ...filter, ready: "yes" });
    if (seeds.length) return seeds;
    throw new UserError("Of the seeds that match, none is ready. A seed's own page says what it lacks.");
  };

  const start = (response: Response, seeds: string[], settings: RunSettings, formId: string): void => {
    checkSeeds(workspace.db, seeds, settings);
    const requests = seeds.map((seed) => ({ seed: seed.toUpperCase() }));
    response.redirect(303, `/runs/${site.start(requests, settings, formId).id}`);
  };

  app.get("/runs/new", ({ query }, response) =>
    showForm(response, query.all ? matchingSeeds(query) : texts(query.seed), {
      find: oneOf(query.find, FINDS),
      path: oneOf(query.path, ["llm", "corpus"]),
    }),
  );

  app.post("/runs", async ({ body }, response) => {
    const seeds = unique([...lines(body.seeds), ...texts(body.seed)]);
    try {
      if (body.then === "estimate") return await showForm(response, seeds, body);
      const settings = site.settings(givenIn(body));
      if (body.then === "test")
        return await showForm(response, seeds, body, { test: await testOf(site, settings, response) });
      start(response, seeds, settings, text(body.formId));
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

import type { Express, Response } from "express";
import { messageOf, UserError } from "../../common/errors.js";
import { findingsOf, testModel } from "../../evaluation/model-test.js";
import { DEFAULT_EMBEDDED, isEmbedded } from "../../models/catalogue.js";
import { explain } from "../../models/failures.js";
import { gigabytes } from "../../models/model-file.js";
import type { RunSettings } from "../../runs/settings.js";
import { oneOf, text } from "../params.js";
import type { Site } from "../site.js";
import { isMendable, modelInWords } from "../start-offer.js";

/** "environment" is the endpoint that the variables name, and "address" one that is typed here. */
const PLACES = ["machine", "environment", "address", "none"] as const;

interface Form {
  place: (typeof PLACES)[number];
  endpoint: string;
  model: string;
}

const NO_CHOICE = { model: undefined, endpoint: undefined };

const formIn = (body: Record<string, unknown>): Form => ({
  place: oneOf(body.place, PLACES) ?? "machine",
  endpoint: text(body.endpoint),
  model: text(body.model),
});

function formOf({ model, endpoint = "" }: RunSettings): Form {
  if (model === "none") return { place: "none", endpoint, model: "" };
  if (isEmbedded(model)) return { place: "machine", endpoint, model };
  return { place: endpoint ? "address" : "environment", endpoint, model };
}

function endpointIn({ place, endpoint }: Form): string | undefined {
  if (place === "address" && !endpoint)
    throw new UserError("Give the server's address, like http://localhost:11434/v1.");
  return place === "address" ? endpoint : undefined;
}

/** The name in the form may be left from another place. */
function modelIn({ place, model }: Form): string {
  if (place === "none") return "none";
  if (place === "machine") return isEmbedded(model) ? model : DEFAULT_EMBEDDED;
  if (model && !isEmbedded(model)) return model;
  throw new UserError("Name one of the endpoint's models. “List its models” shows them.");
}

/** What the partial `model-test` shows. The test ends when its page is left. */
export async function testOf({ workspace }: Site, settings: RunSettings, response: Response): Promise<object> {
  if (workspace.environment.bytesToDownload(settings))
    return { problem: "This model is not on this machine yet. The first run with it downloads it." };
  const stop = new AbortController();
  response.once("close", () => stop.abort());
  const test = await testModel(workspace, settings, stop);
  return { problem: test.problem, findings: findingsOf(test) };
}

/** The page that shows, chooses and tests the workspace's model. */
export function modelRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { environment } = workspace;

  const inUse = (): { inUse?: string; unsettled?: string; form: Form } => {
    try {
      const settings = site.settings();
      return { inUse: modelInWords(site, settings) ?? "no model", form: formOf(settings) };
    } catch (error) {
      if (!isMendable(error)) throw error;
      return { unsettled: messageOf(error), form: { place: "environment", endpoint: "", model: "" } };
    }
  };

  const show = async (response: Response, extra: object): Promise<void> => {
    await environment.findModels();
    const bytes = environment.bytesToDownload(site.settings({ model: DEFAULT_EMBEDDED, endpoint: "" }));
    const service = environment.hasEndpoint ? environment.service() : undefined;
    response.render("runs/model", {
      title: "Model",
      ...inUse(),
      overriddenBy: site.model ? "--model" : environment.namedModel && "LEXWRIGHT_MODEL",
      embedded: DEFAULT_EMBEDDED,
      download: bytes > 0 && gigabytes(bytes),
      environment: service && { address: service.address, hasKey: !!service.apiKey },
      ...extra,
    });
  };

  const listedAt = async (form: Form): Promise<string[]> => {
    const address = environment.storedAddress(endpointIn(form));
    if (!address && !(environment.hasEndpoint && form.place !== "machine" && form.place !== "none"))
      throw new UserError("Only an endpoint lists its models. Choose one first.");
    const service = environment.service(address);
    const names = await service.models().catch((error) => Promise.reject(explain(error, service)));
    if (names.length === 0) throw new UserError(`${service.host} lists no models. Type the name of one.`);
    return names;
  };

  app.get("/model", ({ query }, response) => show(response, { notice: query.saved && "Your choice is saved." }));

  app.post("/model", async ({ body }, response) => {
    const form = formIn(body);
    try {
      if (body.then === "list") return await show(response, { form, listed: await listedAt(form) });
      if (body.then === "forget") await workspace.settings.update((saved) => Object.assign(saved, NO_CHOICE));
      else {
        const settings = site.settings({ model: modelIn(form), endpoint: endpointIn(form) });
        workspace.models(settings); // it refuses a model that cannot be named
        if (body.then === "test") return await show(response, { form, test: await testOf(site, settings, response) });
        const { model, endpoint } = settings;
        await workspace.settings.update((saved) => Object.assign(saved, { model, endpoint }));
      }
      response.redirect(303, "/model?saved=1");
    } catch (error) {
      if (!isMendable(error)) throw error;
      await show(response.status(422), { form, problem: messageOf(error) });
    }
  });
}

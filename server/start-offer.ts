import { messageOf, UserError } from "../common/errors.js";
import { isEmbedded } from "../models/catalogue.js";
import { ModelError } from "../models/model.js";
import { gigabytes } from "../models/model-file.js";
import { type Estimate, estimateRun } from "../runs/estimate.js";
import type { RunSettings } from "../runs/settings.js";
import type { Site } from "./site.js";

/** What a button would start. */
export interface Planned {
  seeds?: string[];
  /** How many unknown words. */
  words?: number;
  /** What a form has set, as `Site.settings` takes it. */
  given?: Record<string, unknown>;
}

/** What the partial `start-run` shows. */
export interface StartOffer {
  /** Why no run can start with a model. The other fields about the model are then absent. */
  problem?: string;
  /** "qwen3 at localhost:11434". Absent for no model. */
  model?: string;
  estimate?: Estimate;
  /** The size of the model, where it has to be downloaded first. */
  download?: string;
  /** Of the encoder and DistilBERT, which a run without a model needs too. */
  smallMegabytes: number;
  /** Set where "without a model" is offered. */
  without?: Estimate;
}

/** A run that takes longer than this is also offered without a model. */
const LONG_SECONDS = 60;
/** The encoder, and DistilBERT, which is fetched after it. */
const SMALL_MEGABYTES = 91 + 268;

export const isMendable = (error: unknown): boolean => error instanceof UserError || error instanceof ModelError;

export function modelInWords({ workspace }: Site, { model, endpoint }: RunSettings): string | undefined {
  if (model === "none") return undefined;
  return isEmbedded(model) ? `${model} on this machine` : `${model} at ${workspace.environment.service(endpoint).host}`;
}

/** What someone should know before a button starts a run: the model, the time, and what would be downloaded. */
export async function startOffer(site: Site, { seeds = [], words = 0, given }: Planned): Promise<StartOffer> {
  const { workspace } = site;
  const { environment, cloze } = workspace;
  const smallMegabytes = cloze && !cloze.isDownloaded ? SMALL_MEGABYTES : 0;
  const without = await estimateRun(workspace, seeds, site.settings({ model: "none" }), words);
  try {
    const settings = site.settings(given);
    workspace.models(settings); // it refuses a model that cannot be named
    const estimate = await estimateRun(workspace, seeds, settings, words);
    const bytes = environment.bytesToDownload(settings);
    const model = modelInWords(site, settings);
    const isCostly = model && (bytes > 0 || estimate.seconds > LONG_SECONDS);
    return {
      model,
      estimate,
      smallMegabytes,
      ...(bytes && { download: gigabytes(bytes) }),
      ...(isCostly && { without }),
    };
  } catch (error) {
    if (!isMendable(error)) throw error;
    return { problem: messageOf(error), smallMegabytes, without };
  }
}

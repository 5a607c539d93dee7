import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../common/errors.js";
import { CATALOGUE, type CatalogueModel } from "./catalogue.js";
import type { ModelStore } from "./hub.js";
import { ModelError } from "./model.js";

export type { ModelStore };

export const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

const builtFile = (name: string, { directory }: ModelStore): string => join(directory, `${name}.v1.gguf`);

/** 0 for a model that is on disk, and for one that is not in the catalogue. */
export function bytesToDownload(name: string, store: ModelStore): number {
  const listed = CATALOGUE.get(name);
  return listed && !existsSync(builtFile(name, store)) ? listed.downloadBytes : 0;
}

async function catalogueFile(name: string, listed: CatalogueModel, store: ModelStore, signal?: AbortSignal) {
  const target = builtFile(name, store);
  if (existsSync(target)) return target;
  store.progress(0, listed.downloadBytes);
  store.say?.(
    `${name} is not on this machine yet, so ${gigabytes(listed.downloadBytes)} will be downloaded and shrunk into ` +
      `${store.directory}. The model "none" gives entries at once, without validating them.`,
  );
  const { downloadWeights } = await import("./weights/download.js");
  await downloadWeights(listed, target, store, signal);
  return target;
}

/** The GGUF file of an embedded model, downloaded if need be. */
export async function modelFile(name: string, store: ModelStore, signal?: AbortSignal): Promise<string> {
  const listed = CATALOGUE.get(name);
  if (!listed && !name.startsWith("hf:")) {
    if (existsSync(name)) return name;
    throw new ModelError(`There is no model file ${name}. Check the model's path.`, "fatal");
  }
  try {
    if (listed) return await catalogueFile(name, listed, store, signal);
    const { hubFile } = await import("./hub-file.js");
    return await hubFile(name, store, signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw new ModelError(
      `Could not download ${name}: ${messageOf(error)}. Try again, and it goes on where it stopped. ` +
        'Or use the model "none", which takes candidates from WordNet and the corpus without validating them.',
      "fatal",
    );
  } finally {
    store.progress(0, 0); // nothing is being downloaded now
  }
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { CATALOGUE, chatTemplateOf } from "./catalogue.js";
import { ModelError } from "./model.js";
import { type DownloadProgress, downloadWeights } from "./weights/download.js";

export interface ModelStore {
  directory: string;
  /** Hugging Face, or a mirror of it. */
  hub: string;
  progress: DownloadProgress;
}

/** The GGUF file of an embedded model, downloaded if need be. */
export async function modelFile(
  name: string,
  { directory, hub, progress }: ModelStore,
  signal?: AbortSignal,
): Promise<string> {
  const listed = CATALOGUE.get(name);
  if (!listed && !name.startsWith("hf:")) {
    if (existsSync(name)) return name;
    throw new ModelError(`There is no model file ${name}. Check the path given to --model.`, "fatal");
  }
  const onProgress: DownloadProgress = (bytes, total) => {
    signal?.throwIfAborted();
    progress(bytes, total);
  };
  try {
    if (!listed) {
      const { resolveModelFile } = await import("node-llama-cpp");
      return await resolveModelFile(name, {
        directory,
        signal,
        cli: false,
        endpoints: { huggingFace: `${hub}/` },
        onProgress: ({ downloadedSize, totalSize }) => progress(downloadedSize, totalSize),
      });
    }
    const target = join(directory, `${name}.v1.gguf`);
    const base = `${hub}/${listed.repository}/resolve/main/`;
    await downloadWeights({ base, shards: listed.shards, chatTemplate: chatTemplateOf(listed) }, target, onProgress);
    return target;
  } catch (error) {
    signal?.throwIfAborted();
    throw new ModelError(
      `Could not download ${name}: ${(error as Error).message}. Try again, and it goes on where it stopped. ` +
        "Or use --model none, which takes candidates from WordNet and the corpus without validating them.",
      "fatal",
    );
  }
}

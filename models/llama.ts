import type { Llama, LlamaEmbeddingContext } from "node-llama-cpp";
import { lazy } from "../common/collections.js";

/** llama.cpp, loaded once for the language model and the encoder. */
export const loadLlama = lazy(async (): Promise<Llama> => {
  const { getLlama, LlamaLogLevel } = await import("node-llama-cpp");
  return getLlama({ build: "never", maxThreads: 0, logLevel: LlamaLogLevel.error });
});

/** A small model that turns texts of up to `tokens` tokens into vectors, on one thread. */
export async function loadEmbedder(modelPath: string, tokens: number): Promise<LlamaEmbeddingContext> {
  const model = await (await loadLlama()).loadModel({ modelPath });
  return model.createEmbeddingContext({ contextSize: tokens, batchSize: tokens, threads: 1 });
}

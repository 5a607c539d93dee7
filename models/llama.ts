import type { Llama } from "node-llama-cpp";
import { loadedOnce } from "./loading.js";

/** llama.cpp, loaded once for the language model and the encoder. */
export const loadLlama = loadedOnce(async (): Promise<Llama> => {
  const { getLlama, LlamaLogLevel } = await import("node-llama-cpp");
  return getLlama({ build: "never", maxThreads: 0, logLevel: LlamaLogLevel.error });
});

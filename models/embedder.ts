import type { LlamaEmbeddingContext, LlamaModel, Token } from "node-llama-cpp";
import { loadLlama } from "./llama.js";

/**
 * Node gives native work four threads, and the language model and the disk need some. Three are quicker even on two cores,
 * since each waits for the main thread between its texts.
 */
const CONTEXTS = 3;

/**
 * A small model that turns texts into vectors. A text is too short to share among threads, so each thread takes texts
 * of its own.
 */
export class Embedder {
  private turn = 0;

  private constructor(
    readonly model: LlamaModel,
    private readonly contexts: LlamaEmbeddingContext[],
  ) {}

  /** For texts of fewer than `tokens` tokens. */
  static async load(modelPath: string, tokens: number): Promise<Embedder> {
    // Flash attention is slower for short texts.
    const model = await (await loadLlama()).loadModel({ modelPath, defaultContextFlashAttention: false });
    const contexts = Array.from({ length: CONTEXTS }, () =>
      model.createEmbeddingContext({ contextSize: tokens, batchSize: tokens, threads: 1 }),
    );
    return new Embedder(model, await Promise.all(contexts));
  }

  /** Ask for many at once. A context works through its texts in order. */
  async vectorOf(tokens: Token[]): Promise<readonly number[]> {
    const context = this.contexts[this.turn++ % this.contexts.length];
    if (!context) throw new Error("The model has no context.");
    return (await context.getEmbeddingFor(tokens)).vector;
  }
}

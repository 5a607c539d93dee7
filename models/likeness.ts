import { UserError } from "../common/errors.js";
import { similarity, stems } from "../english/words.js";
import { DEFAULT_ENCODER, type Encoder, SentenceEncoder } from "./encoder.js";
import type { ModelStore } from "./model-file.js";
import type { VectorCache } from "./vector-cache.js";

/** Each query's likeness to each text, and whether the encoder gave it. */
export interface Comparison {
  likeness: number[][];
  encoded: boolean;
}

export async function bySharedWords(queries: string[], texts: string[]): Promise<Comparison> {
  const words = texts.map(stems);
  return {
    likeness: queries.map(stems).map((query) => words.map((text) => similarity(query, text))),
    encoded: false,
  };
}

/**
 * Compares texts by the encoder. Where none is wanted, or for as long as it cannot be downloaded, it counts the words that
 * they share. Any other failure of the encoder is an error.
 */
export class Likeness {
  constructor(private readonly encoder?: Encoder) {}

  static named(name: string | undefined, store: ModelStore, cache?: VectorCache): Likeness {
    if (name === "none") return new Likeness();
    if (name && name.toLowerCase() !== DEFAULT_ENCODER)
      throw new UserError(`LEXWRIGHT_ENCODER is "${name}". Set it to "${DEFAULT_ENCODER}" or "none".`);
    return new Likeness(new SentenceEncoder(store, cache));
  }

  /** What to tell the user, where the encoder is wanted and cannot be had. */
  async whyMissing(): Promise<string | undefined> {
    return this.encoder?.whyMissing?.();
  }

  async compare(queries: string[], texts: string[]): Promise<Comparison> {
    if (!this.encoder || (await this.whyMissing())) return bySharedWords(queries, texts);
    return { likeness: await this.encoder.compare(queries, texts), encoded: true };
  }
}

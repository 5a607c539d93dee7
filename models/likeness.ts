import { messageOf, UserError } from "../common/errors.js";
import { similarity, stems } from "../english/words.js";
import { DEFAULT_ENCODER, type Encoder, SentenceEncoder } from "./encoder.js";
import type { ModelStore } from "./model-file.js";

/** Compares texts by the encoder. Where there is none, or it cannot be had, it counts the words that they share. */
export class Likeness {
  constructor(private encoder?: Encoder) {}

  static named(name: string | undefined, store: ModelStore): Likeness {
    if (name === "none") return new Likeness();
    if (name && name.toLowerCase() !== DEFAULT_ENCODER)
      throw new UserError(`LEXWRIGHT_ENCODER is "${name}". Set it to "${DEFAULT_ENCODER}" or "none".`);
    return new Likeness(new SentenceEncoder(store));
  }

  async compare(queries: string[], texts: string[]): Promise<{ likeness: number[][]; encoded: boolean }> {
    try {
      if (this.encoder) return { likeness: await this.encoder.compare(queries, texts), encoded: true };
    } catch (error) {
      if (this.encoder)
        console.error(`${messageOf(error)} Meanings are compared by their words instead, which is less exact.`);
      this.encoder = undefined;
    }
    const words = texts.map(stems);
    return {
      likeness: queries.map(stems).map((query) => words.map((text) => similarity(query, text))),
      encoded: false,
    };
  }
}

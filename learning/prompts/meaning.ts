import type { Seed } from "../types.js";

/** What the partial "meaning" shows of a seed. */
export interface ShownMeaning {
  verb: string;
  definition: string;
  example: string;
}

/** Every word that the model reads costs time, and the later ones of a long definition tell little. */
const MAX_WORDS = 18;

const shortened = (text: string): string => text.split(" ").slice(0, MAX_WORDS).join(" ");

export const shownMeaning = ({ verb, definition, example }: Seed): ShownMeaning => ({
  verb,
  definition: shortened(definition),
  example: shortened(example),
});

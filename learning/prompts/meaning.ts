import type { Category } from "../../english/pattern.js";
import type { Seed } from "../types.js";

/** What the partial "meaning" shows of a seed. */
export interface ShownMeaning extends Record<Category, boolean> {
  verb: string;
  definition: string;
  example: string;
}

/** Every word that the model reads costs time, and the later ones of a long definition tell little. */
const MAX_WORDS = 18;

const shortened = (text: string): string => text.split(" ").slice(0, MAX_WORDS).join(" ");

/** A template cannot compare, so it is told the category by three flags. */
export const categoryFlags = (category: Category): Record<Category, boolean> => ({
  V: category === "V",
  N: category === "N",
  ADJ: category === "ADJ",
});

export const shownMeaning = ({ category, verb, definition, hint, example }: Seed): ShownMeaning => ({
  ...categoryFlags(category),
  verb,
  definition: shortened(definition || hint),
  example: shortened(example),
});

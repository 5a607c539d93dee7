import { groupBy } from "../common/collections.js";
import { type Category, mweOf } from "../english/pattern.js";
import { writtenForm } from "../english/written-form.js";
import { exampleLines } from "../lexicon/examples.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { patternCategory } from "../lexicon/sense.js";

/** What the writers of learned entries need to know of one. */
export interface ExportedEntry {
  id: number;
  sense: string | null;
  status: string;
  pattern: string;
  concept: string;
  seed: string;
  score: number | null;
  model: string;
  path: string;
  body: LearnedSense;
}

/** One expression in one part of speech, with its senses. */
export interface Lemma {
  text: string;
  category: Category;
  senses: ExportedEntry[];
}

export function lemmasOf(entries: ExportedEntry[]): Lemma[] {
  const spelled = entries.map((entry) => {
    const category = patternCategory(entry.body);
    return {
      entry,
      category,
      text: writtenForm(mweOf(entry.pattern, category), exampleLines(entry.body), category === "N"),
    };
  });
  return [...groupBy(spelled, ({ text, category }) => `${category} ${text}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ text, category }) => ({ text, category, senses: group.map(({ entry }) => entry) })),
  );
}

import { z } from "zod";
import type { SeedChanges } from "../lexicon/readiness.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedChanges } from "../lexicon/store/seed-changes.js";
import { historyOf } from "../review/history.js";
import { mergeForm } from "../review/merge.js";
import { changedBy, mergeNotice, openedIn } from "./stale-forms.js";

const words = z.array(z.string());
const seedSchema = z.object({ subject: words, object: words, sentences: words, definition: z.string() }).partial();

export const seedFields = ({ subject, object, sentences, definition }: SeedChanges): Record<string, unknown> => ({
  subject: subject?.join(", "),
  object: object?.join(", "),
  sentences: sentences?.join("\n"),
  definition,
});

/** `changes` are what a stale form would have saved. */
export function mergeSeedForm(
  lexicon: Lexicon,
  id: string,
  form: Record<string, unknown>,
  changes: SeedChanges,
): { fields: object; notice: object } {
  const now = seedChanges(lexicon.db, id);
  const typed: SeedChanges = Object.fromEntries(Object.entries(changes).filter(([, value]) => value.length > 0));
  const opened = openedIn<SeedChanges>(form, seedSchema) ?? now;
  const merge = mergeForm(lexicon, "seed", { opened, typed, now }, seedFields);
  return { fields: merge.fields, notice: mergeNotice(changedBy(historyOf(lexicon.db, "seed", id), id), merge) };
}

import { z } from "zod";
import { queryOf } from "../corpus/query.js";

export const occurrenceSchema = z.object({
  mwe: z.string().min(1),
  sentence: z.string().max(10_000),
  occurs: z.boolean(),
});

export function evaluateOccurrences(items: z.infer<typeof occurrenceSchema>[]): {
  precision: number;
  recall: number;
  f1: number;
  predictions: boolean[];
} {
  const predictions = items.map(({ mwe, sentence }) => !!queryOf(mwe).decide(sentence));
  const right = items.filter(({ occurs }, index) => occurs && predictions[index]).length;
  const [found, wanted] = [predictions.filter(Boolean).length, items.filter(({ occurs }) => occurs).length];
  return {
    precision: right && right / found,
    recall: right && right / wanted,
    f1: right && (2 * right) / (found + wanted),
    predictions,
  };
}

import type { LearnedSense } from "../lexicon/lab-sense.js";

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

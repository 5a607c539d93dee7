import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { parseJson } from "../common/json.js";
import { STEPS } from "../models/model.js";
import { Document } from "../storage/document.js";

const positive = z.coerce.number().positive();
const whole = z.coerce.number().int().positive();
const name = z.string().trim().min(1).max(500);

export const FINDS = ["expressions", "synonyms", "both", "narrower"] as const;
/** An unknown verb gets the same meaning as a known one, or a narrower one. */
export const INVERTED_FINDS = ["same", "narrower"] as const;
export type InvertedFind = (typeof INVERTED_FINDS)[number];

/** A run's setting for it. "same" needs none. */
export const findSetting = (find?: InvertedFind): "narrower" | undefined => (find === "narrower" ? find : undefined);

/** How a run is done. It is stored with the run, so a resumed run goes on as it began. No secret belongs here. */
export const runSettingsSchema = z.object({
  model: name,
  /** An address other than the environment's. It is never sent a key. */
  endpoint: name.optional(),
  /** Another model for some steps. */
  steps: z.partialRecord(z.enum(STEPS), name).default({}),
  path: z.enum(["llm", "corpus"]).default("llm"),
  strategy: z.enum(["stepwise", "paper"]).default("stepwise"),
  find: z.enum(FINDS).default("expressions"),
  experience: z.boolean().default(true),
  concurrency: whole.max(256).optional(),
  requestsPerMinute: positive.optional(),
  maxTokens: whole.optional(),
  timeout: positive.max(3600).default(60),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;

export const priceSchema = z.object({ input: z.number().min(0), output: z.number().min(0) });

const settingsSchema = z.object({
  version: z.literal(1, "expected version 1; a later version needs a later Lexwright"),
  /** The name that the history shows for decisions. */
  reviewer: name.optional(),
  /** The model that was chosen for this workspace, and its endpoint if that is not the environment's. */
  model: name.optional(),
  endpoint: name.optional(),
  /** By model, for a million tokens. */
  prices: z.record(z.string(), priceSchema).default({}),
});
export type Settings = z.infer<typeof settingsSchema>;

export const openSettings = (path: string): Document<Settings> =>
  new Document(path, settingsSchema, () => ({ version: 1, prices: {} }));

export type ModelChoice = Pick<Settings, "model" | "endpoint">;

export const choiceIn = ({ path }: Document<Settings>): ModelChoice =>
  existsSync(path) ? parseJson(readFileSync(path), settingsSchema, path) : {};

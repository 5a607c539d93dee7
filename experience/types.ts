import { z } from "zod";
import type { Category } from "../english/pattern.js";

const line = z.string().trim().min(1).max(2000);

/** One sense of a verb, as a model is shown it. */
const meaningSchema = z.object({
  verb: line,
  definition: z.string().max(2000).default(""),
  sentences: z.array(line).max(50).default([]),
});
export type Defined = z.infer<typeof meaningSchema>;

/** Does `mwe` in `sentence` mean what `seed` means? */
export const questionSchema = z.object({ seed: meaningSchema, mwe: line, sentence: line });
export type Question = z.infer<typeof questionSchema>;

export const exampleSchema = questionSchema.extend({ same: z.boolean(), reason: z.string().max(2000).optional() });
export type Example = z.infer<typeof exampleSchema>;

/** A verdict on an expression, as a prompt shows it. */
export type Precedent = Omit<Example, "sentence">;

/** The task that lessons are transferred to. */
export const VALIDATION = {
  function: "Decide whether a verb expression in a sentence has the same meaning as a defined sense of another verb.",
  process:
    "Read the sentence, work out from its subject and object what the expression means, and compare that with the definition.",
};

export const MAX_LESSON = 400;

const traits = z.array(line).max(100);

/** An entry that has all of `traits` and none of `without` gains `shift` in log-odds. */
const ruleSchema = z.object({ traits, without: traits.optional(), shift: z.number().min(-10).max(10) });
export type Rule = z.infer<typeof ruleSchema>;

/** Entries that have all of some traits, and none of others. */
export type Term = Omit<Rule, "shift">;
/** Entries that meet any of some terms. */
export type Kind = Term[];

/** An entry's traits. */
export interface Traits {
  has(name: string): boolean;
  /** Those that it has, of the traits that are tried though no reason names them. */
  sought(): string[];
}

/** What rules are held against. */
export interface Described {
  category: Category;
  traits: Traits;
}

/** A verdict on an entry, as it was proposed. */
export interface Decided extends Described {
  entry: number;
  pattern: string;
  seed: string;
  /** What it scored before experience moved it. */
  odds: number;
  /** With "odds" among them, if the seeds' ranker scored it. */
  features: Record<string, number>;
  /** Its score is about which meaning it has, so only a reason can tie the verdict to a kind of word. */
  isUnknownWord?: boolean;
  /** It stands for one side of an edit, and has only the traits that the edit changed. */
  isEdit?: boolean;
  /** It was rejected as wrong, as it would be under any style. */
  isWrong?: boolean;
  right: boolean;
  reason: string;
}

/** The decisions that a lesson was drawn from, and on how many it helped and hurt while they were held back. */
const basisSchema = z.object({
  approved: z.number(),
  rejected: z.number(),
  helped: z.number(),
  hurt: z.number(),
  decisions: z
    .array(
      z.object({
        entry: z.number().optional(),
        pattern: line,
        seed: line,
        right: z.boolean(),
        reason: z.string().max(2000),
      }),
    )
    .max(100),
});
export type Basis = z.infer<typeof basisSchema>;

const lessonSchema = z.object({
  id: line,
  text: line.max(MAX_LESSON),
  /** The examples that it was drawn from. */
  examples: z.array(exampleSchema).default([]),
  enabled: z.boolean().default(true),
  /** The lesson rewritten for validation. The engineer's own wording is put here as it is. */
  transferred: line.max(MAX_LESSON).optional(),
  /** Accuracy on held-back examples with the lessons kept before this one, and then with this one too. */
  effect: z.object({ model: line, examples: z.number(), without: z.number(), with: z.number() }).optional(),
  rules: z.array(ruleSchema).max(200).optional(),
  basis: basisSchema.optional(),
});
export type Lesson = z.infer<typeof lessonSchema>;

const taskSchema = z.object({
  name: line,
  /** What the task decides. */
  function: line,
  /** How it decides. */
  process: line,
  /** Set on a task made of the engineer's decisions in one region of the ontology. */
  region: z.string().optional(),
  lessons: z.array(lessonSchema).max(1000),
});
export type Task = z.infer<typeof taskSchema>;

export const memorySchema = z.object({
  version: z.literal(1, "expected version 1; a later version needs a later Lexwright"),
  tasks: z.array(taskSchema).max(1000),
});
export type Memory = z.infer<typeof memorySchema>;

/** A task with its labelled examples, before any lessons are drawn. */
export type SourceTask = Omit<Task, "lessons"> & { examples: Example[] };

/** A lesson as the ranker applies it. */
export interface Ruling {
  id: string;
  text: string;
  rules: Rule[];
}

/** All that moves scores in a workspace. */
export interface Style {
  rulings: Ruling[];
  /** What the refit adds to each ranker's weights. */
  adjustments: Partial<Record<Category, Record<string, number>>>;
}

export const NO_STYLE: Style = { rulings: [], adjustments: {} };

/** The feature that keeps an unknown word's own log-odds, where a lesson has moved its score. */
export const UNMOVED_ODDS = "unmoved odds";

/** What a seed or an unknown word is given. */
export interface Experience {
  lessons: { id: string; text: string }[];
  precedents: Precedent[];
  style?: Style;
}

export const NO_EXPERIENCE: Experience = { lessons: [], precedents: [] };

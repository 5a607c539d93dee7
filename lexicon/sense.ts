export type Json = Record<string, unknown>;

export type Separability = "unknown" | "optional" | "required" | "never";

export interface Provenance {
  /** The version of the fields that Lexwright adds to a sense. */
  lexwright: 1;
  seed: string;
  pattern: string;
  shape?: string;
  run?: number;
  model?: string;
  path?: string;
  score?: number | null;
  sources?: string[];
  learnedAt?: string;
  approvedBy?: string;
  approvedAt?: string;
}

/** A sense in the lab's own form. Fields that Lexwright does not know are kept. */
export interface Sense {
  SENSE: string;
  WORD: string;
  CAT: string;
  DEF?: string | null;
  EX?: string | null;
  /** An object in the keyed dialect, an array in the listed one. */
  "SYN-STRUC": Json | Json[];
  "SEM-STRUC": Json | string;
  SYNONYMS?: string[] | null;
  LEARNED?: true;
  SEPARABLE?: Separability;
  PROVENANCE?: Provenance;
  [field: string]: unknown;
}

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** "call in" for CALL_IN. */
export const spelled = (word: string): string => word.toLowerCase().replaceAll("_", " ");
export const headword = (word: string): string => word.toUpperCase().replaceAll(" ", "_");

/** "THEME-1" repeats the key "THEME". */
export const baseKey = (key: string): string => key.replace(/-\d+$/, "");

/** Every variable that a part of a sense mentions, in either dialect. */
export const variablesIn = (value: unknown): number[] =>
  [...JSON.stringify(value ?? null).matchAll(/\$VAR(\d+)|"var":(\d+)/gi)].map((match) => Number(match[1] ?? match[2]));

/** The examples in a sense's EX field, which the lab separates by semicolons or full stops. */
export const examplesOf = (sense: Sense): string[] =>
  (sense.EX ?? "")
    .split(/\s*(?:;|\n)\s*|(?<=[\p{Ll}\d]{3}[.?!])\s+(?=\p{Lu})/u)
    .map((example) => example.trim())
    .filter(Boolean);

/** Writes one example a line, which keeps an example that has a semicolon of its own in one piece. */
export const joinExamples = (examples: string[]): string => examples.join("\n");

/** The examples of a sense that Lexwright wrote. */
export const learnedExamples = (sense: Sense): string[] => (sense.EX ?? "").split("\n").filter(Boolean);

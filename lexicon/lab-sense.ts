import { byText, lazy } from "../common/collections.js";

export type Json = Record<string, unknown>;

export type Separability = "unknown" | "optional" | "required" | "never";

export const isSeparable = (value?: Separability): boolean => value === "optional" || value === "required";

/** What a narrower sense means beyond its seed: RAPIDITY above 0.8, or the INSTRUMENT VACUUM-CLEANER. */
export interface Addition {
  property: string;
  filler: string | number | [">" | "<", number];
}

/** A concept that the ontology lacks, proposed with the noun or verb that names it. */
export interface NewConcept {
  name: string;
  parent: string;
  definition: string;
}

export interface Provenance {
  /** The version of the fields that Lexwright adds to a sense. */
  lexwright: 1;
  seed: string;
  pattern: string;
  shape?: string;
  addition?: Addition;
  newConcept?: NewConcept;
  run?: number;
  model?: string;
  path?: string;
  score?: number | null;
  sources?: string[];
  /** Marks such as "slang", from the dictionary's sense of the expression. */
  registers?: string[];
  learnedAt?: string;
  approvedBy?: string;
  approvedAt?: string;
}

/** A sense in the lab's own form. Fields that Lexwright does not know are kept. */
export interface LabSense {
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
export const baseKey = byText((key) => key.replace(/-\d+$/, ""));

const variablesInText = (text: string): number[] =>
  text.match(/\$VAR\d+|"var":\d+/gi)?.map((mention) => Number(mention.replace(/\D+/, ""))) ?? [];
const variablesInName = byText(variablesInText);

/** Every variable that a part of a sense mentions, in either dialect. */
export const variablesIn = (value: unknown): number[] =>
  typeof value === "string" ? [...variablesInName(value)] : variablesInText(JSON.stringify(value ?? null));

export type LearnedSense = LabSense & { PROVENANCE: Provenance };

/** Whether Lexwright made the sense. Other tools may have a PROVENANCE field of their own. */
export const isLearned = (sense: LabSense): sense is LearnedSense => !!sense.PROVENANCE?.lexwright;

const collator = lazy(() => new Intl.Collator("en", { numeric: true }));

/** TAKE-V2 comes before TAKE-V10. */
export const compareIds = (a: string, b: string): number => collator().compare(a, b);

import type { Separation } from "../corpus/evidence.js";
import type { Attestation } from "../corpus/types.js";
import type { Experience, Meaning } from "../experience/types.js";
import type { Sense } from "../lexicon/sense.js";
import type { Ask } from "../models/read.js";
import type { LearnedSense } from "../review/entries.js";

/** All that learning needs to know of a seed, as plain JSON. */
export interface Seed extends Meaning {
  id: string;
  sense: Sense;
  concept: string;
  region: string;
  hasObject: boolean;
  /** Those of the sentences that were written from GMRs. */
  generated: string[];
  /** Single verbs of the lexicon with the same meaning. */
  synonyms: string[];
  /** Expressions that need no validating, each with the sense that has it or the word "rejected". */
  settled: Record<string, string>;
}

export interface Method {
  /** Path 1 has the model write sentences; Path 2 takes them from the corpus. */
  path: "llm" | "corpus";
  /** "paper" is the published prompt chain. "stepwise" asks one short question at a time. */
  strategy: "stepwise" | "paper";
  find: "expressions" | "synonyms" | "both";
}

export type Source = "model" | "wordnet" | "corpus" | "ontology" | "definition" | "engineer";

export interface Proposal {
  pattern: string;
  sources: Source[];
}

export interface Judgement {
  /** Null where the model's reply could not be read, or no model was asked. */
  same: boolean | null;
  score: number | null;
  /** What the model took the expression to mean in the sentence, where it was asked. */
  gloss?: string;
}

export interface Verdict extends Attestation, Judgement {
  /** The lessons that the validator was shown. */
  lessons: string[];
}

export type CandidateStatus =
  "accepted" | "not-validated" | "turned-down" | "unattested" | "unreadable" | "duplicate" | "rejected-before";

export interface Candidate extends Proposal {
  mwe: string;
  /** The sense that the candidate would be cloned from. */
  seed: string;
  status: CandidateStatus;
  reason: string;
  score: number | null;
  verdicts: Verdict[];
  separation?: Separation;
  /** The sense that has these words and this meaning: an older one for a duplicate, or the new one once saved. */
  sense: string | null;
  clone?: LearnedSense;
}

export interface Outcome {
  seed: string;
  sentences: string[];
  generated: string[];
  candidates: Candidate[];
}

/** What learning may look up. A worker on another machine gets the same from its coordinator. */
export interface Library {
  /** A varied sample of good corpus sentences. */
  sample(pattern: string, count: number, near: string): Promise<Attestation[]>;
  separation(pattern: string): Promise<Separation | undefined>;
  /** The expressions that the corpus shows with a verb, strongest first. */
  collocates(verb: string): Promise<string[]>;
  /** The seeds that answer to each of some words, or whose concept is named by them. */
  seedsOf(words: string[]): Promise<Seed[][]>;
  /** The seeds whose definitions use each of some verbs, as "to close with a zipper" uses "close". */
  seedsDefinedBy(verbs: string[]): Promise<Seed[][]>;
}

export interface Tools {
  /** Absent with `--model none`. */
  ask?: Ask;
  /** The validating model's name, which selects its calibration. */
  validator: string;
  library: Library;
  experience: Experience;
}

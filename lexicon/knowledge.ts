import type { Concept } from "../ontology/concept.js";
import type { LabSense } from "./lab-sense.js";

/** A lexicon and ontology as a format reader hands them over. Either one alone is laid over the workspace's own. */
export interface Knowledge {
  origin: string;
  concepts: Concept[];
  senses: LabSense[];
  /** The bytes of each file that was read, by its path in the knowledge folder. */
  files: Map<string, Buffer>;
}

/** Where an import and the engineer's work disagree. */
export interface Clash {
  sense: string;
  problem: string;
}

import type { Concept } from "../ontology/concept.js";
import type { LabSense } from "./lab-sense.js";

/** A lexicon and ontology, or a part of them, as a format reader hands them over. */
export interface Knowledge {
  origin: string;
  concepts: Concept[];
  senses: LabSense[];
  /** The bytes of each file that was read, by its path in the knowledge folder. */
  files: Map<string, Buffer>;
  /** The word of each word file, and the keys of the senses or the concept in each file. */
  contents?: Map<string, { word?: string; keys: string[] }>;
  /** The real path of the folder that it was read from, by which the workspace knows that folder again. */
  folder?: string;
}

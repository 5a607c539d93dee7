import type { Fields } from "../../lexicon/editing/fields.js";

export const FLAG_CODES = ["repeats", "rival", "twin", "misfit-example", "captures", "loses-example"] as const;

/** Something that reading with the lexicon found against an entry or, as "loses-example", against an approved sense. */
export interface Flag {
  code: (typeof FLAG_CODES)[number];
  message: string;
  /** The other sense that it is about. */
  sense?: string;
  sentences?: string[];
  /** An edit that would put an end to it. */
  remedy?: { label: string; fields: Fields };
}

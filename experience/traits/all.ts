// The traits that a lesson can name. Each is computed from a candidate or a stored entry alone.
import { CLASS_TRAITS } from "./classes.js";
import { CONSTRUCTION_TRAITS, LIGHT_VERB } from "./construction.js";
import { LISTING_TRAITS } from "./listing.js";
import { PART_TRAITS } from "./parts.js";
import { REGISTER_TRAITS } from "./register.js";
import { MEANING_TRAITS, SEED_WORD_TRAITS } from "./seed.js";
import type { Trait } from "./trait.js";

/** Cues are read in this order, and each uses up its words. */
export const TRAITS: Record<string, Trait> = {
  "light verb": LIGHT_VERB,
  ...SEED_WORD_TRAITS,
  ...REGISTER_TRAITS,
  ...CLASS_TRAITS,
  ...CONSTRUCTION_TRAITS,
  ...PART_TRAITS,
  ...MEANING_TRAITS,
  ...LISTING_TRAITS,
};

// What a trait is, and what it is computed from.
import type { DictionarySense } from "../../english/dictionary-sense.js";
import type { Category } from "../../english/pattern.js";
import type { Found } from "../../review/found.js";
import type { Expression } from "../expression.js";

export type Specimen = Pick<Found, "pattern" | "category" | "seed" | "sources" | "registers" | "gloss" | "features">;

export type Facts = Specimen & Expression & { seedWords: string[]; listed?: DictionarySense };

export interface Trait {
  /** Follows "entries that". */
  says: string;
  /** The words by which a rule or a reason names it. */
  cue?: RegExp;
  /** Set where it says nothing of other categories. */
  only?: Category;
  /** The ranker weighs it already, since such entries are mostly wrong. */
  isAboutMeaning?: true;
  /** Its cue can be a topic too: "about food". */
  isClass?: true;
  /** A lesson on one trait of a family takes in another from a single reason. */
  family?: "register";
  holds(facts: Facts): boolean;
}

import { headword, type Json, type LabSense } from "../lab-sense.js";

export interface Described {
  id: string;
  definition: string;
  example: string;
}

/** A sense with all of the lab's fields, in the keyed dialect. */
export function labSense(
  { id, definition, example }: Described,
  word: string,
  category: string,
  syntax: Json,
  meaning: Json | string,
): LabSense {
  return {
    CAT: category,
    DEF: definition,
    EX: example,
    COMMENTS: "",
    "TMR-HEAD": "NIL",
    "SYN-STRUC": syntax,
    "SEM-STRUC": meaning,
    "OUTPUT-SYNTAX": [],
    "MEANING-PROCEDURES": [],
    SYNONYMS: [],
    HYPONYMS: [],
    SENSE: id,
    WORD: headword(word),
  };
}

/** An adjective modifies a noun, which is $VAR1. */
export const ADJECTIVE_SYNTAX: Json = { MODS: { ROOT: "$VAR0", CAT: "ADJ" }, ROOT: "$VAR1", CAT: "N" };

/** What the form for a new sense starts from. */
export function blankSense(category: string): LabSense {
  const described = { id: "", definition: "", example: "" };
  const head = { ROOT: "$VAR0", CAT: category };
  if (category === "V") return labSense(described, "", category, { SUBJECT: { ROOT: "$VAR1", CAT: "N" }, ...head }, {});
  return labSense(described, "", category, category === "ADJ" ? ADJECTIVE_SYNTAX : head, "");
}

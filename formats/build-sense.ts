import { cloneSense } from "../lexicon/clone.js";
import { headword, type Json, type Sense } from "../lexicon/sense.js";

export interface Argument {
  role: string;
  constraint?: string;
}

interface Described {
  id: string;
  concept: string;
  definition: string;
  example: string;
}

function senseOf(
  { id, definition, example }: Described,
  word: string,
  category: string,
  syntax: Json,
  meaning: Json | string,
): Sense {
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

export const nounSense = (described: Described, word: string): Sense =>
  senseOf(described, word, "N", { ROOT: "$VAR0", CAT: "N" }, described.concept);

/** A verb sense in the keyed dialect, for a pattern of one word or several. */
export function verbSense(
  described: Described,
  pattern: string,
  subject: Argument,
  object?: Argument & { optional?: boolean },
): Sense {
  const filler = (variable: number, { role, constraint }: Argument): Json => ({
    [role]: { VALUE: `^$VAR${variable}`, ...(constraint && { SEM: constraint }) },
  });
  const syntax = {
    SUBJECT: { ROOT: "$VAR1", CAT: "NP" },
    ROOT: "$VAR0",
    CAT: "V",
    ...(object && { DIRECTOBJECT: { ROOT: "$VAR2", CAT: "NP", ...(object.optional && { OPT: "+" }) } }),
  };
  const [verb, ...rest] = pattern.split(" ");
  const plain = senseOf(described, verb, "V", syntax, {
    [described.concept]: { ...filler(1, subject), ...(object && filler(2, object)) },
  });
  if (rest.every((word) => word === "X")) return plain;
  const clone = cloneSense(plain, pattern);
  return { ...plain, "SYN-STRUC": clone["SYN-STRUC"], "SEM-STRUC": clone["SEM-STRUC"] };
}

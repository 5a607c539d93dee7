import { cloneSense } from "../lexicon/clone.js";
import { ADJECTIVE_SYNTAX, labSense, type Described as Worded } from "../lexicon/editing/blank.js";
import type { Json, LabSense } from "../lexicon/lab-sense.js";
import { parseSense } from "../lexicon/sense.js";

export interface Role {
  role: string;
  constraint?: string;
}

export type Described = Worded & { concept: string };

export const nounSense = (described: Described, word: string): LabSense =>
  labSense(described, word, "N", { ROOT: "$VAR0", CAT: "N" }, described.concept);

export const adjectiveSense = (described: Worded, word: string, meaning: Json): LabSense =>
  labSense(described, word, "ADJ", ADJECTIVE_SYNTAX, meaning);

/** A verb sense in the keyed dialect, for a pattern of one word or several. */
export function verbSense(
  described: Described,
  pattern: string,
  subject: Role,
  object?: Role & { optional?: boolean },
): LabSense {
  const filler = (variable: number, { role, constraint }: Role): Json => ({
    [role]: { VALUE: `^$VAR${variable}`, ...(constraint && { SEM: constraint }) },
  });
  const syntax = {
    SUBJECT: { ROOT: "$VAR1", CAT: "NP" },
    ROOT: "$VAR0",
    CAT: "V",
    ...(object && { DIRECTOBJECT: { ROOT: "$VAR2", CAT: "NP", ...(object.optional && { OPT: "+" }) } }),
  };
  const [verb = "", ...rest] = pattern.split(" ");
  const plain = labSense(described, verb, "V", syntax, {
    [described.concept]: { ...filler(1, subject), ...(object && filler(2, object)) },
  });
  if (rest.every((word) => word === "X")) return plain;
  const clone = cloneSense(parseSense(plain), pattern);
  return { ...plain, "SYN-STRUC": clone["SYN-STRUC"], "SEM-STRUC": clone["SEM-STRUC"] };
}

// A clone is written as the lab writes its own senses: with a definition of its own words, and its example's bindings.
import type { Finding } from "../learning/types.js";
import type { LearnedSense } from "../lexicon/lab-sense.js";
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import { parseSense } from "../lexicon/sense.js";
import type { Ontology } from "../ontology/ontology.js";
import { withBindings } from "../reading/bindings.js";

type Found = Pick<Finding, "gloss" | "derivation">;

/** A dictionary's gloss or, where no dictionary has the words, their meaning: "put X on the payroll = hire X". */
function definitionOf(ontology: Ontology, clone: LearnedSense, { gloss, derivation }: Found): string {
  const isCopied = derivation.kind === "same" || derivation.kind === "opposite";
  if (clone.DEF && !isCopied) return clone.DEF;
  if (gloss) return gloss;
  const sense = parseSense(clone);
  return `${sense.pattern} = ${meaningInWords(ontology, sense)}`;
}

export const writtenUp = (ontology: Ontology, clone: LearnedSense, found: Found): LearnedSense =>
  withBindings({ ...clone, DEF: definitionOf(ontology, clone, found) });

// An unknown word's meanings in plain words, for people and for the model.
import { writeFiller } from "../../lexicon/attribute.js";
import type { LabSense } from "../../lexicon/lab-sense.js";
import { endOf } from "../../lexicon/scale.js";
import { slotsOf } from "../../lexicon/slots.js";
import { inWords } from "../../ontology/concept.js";
import { scaleInWords } from "../seeds/hint.js";
import type { Candidate } from "../types.js";

type Meant = Pick<Candidate, "seed" | "derivation">;

/** "human, agent of import" or "related to tooth". */
export function framesInWords(meaning: LabSense["SEM-STRUC"]): string {
  if (typeof meaning === "string") return inWords(meaning);
  const words = slotsOf(meaning).map(({ part, value }) => {
    if (part === "filler")
      return ` ${endOf(value) ?? (typeof value === "string" ? inWords(value) : writeFiller(value))}`;
    return `, ${value === "RELATION" ? "related to" : inWords(String(value))}`;
  });
  return words.join("").slice(2);
}

/** What a meaning is, without its definition: "the concept wheat", "a kind of furniture", "like polish". */
export function derivationInWords({ seed, derivation }: Meant): string {
  switch (derivation.kind) {
    case "new concept":
      return `a kind of ${inWords(derivation.concept.parent)}`;
    case "composed":
      return framesInWords(derivation.meaning);
    case "concept's noun":
      return inWords(derivation.concept);
    default:
      return seed.scale ? `${seed.word} (${scaleInWords(seed.scale)})` : seed.word;
  }
}

export function definitionOfMeaning({ seed, derivation }: Meant): string {
  if (derivation.kind === "new concept") return derivation.concept.definition;
  return "definition" in derivation ? derivation.definition : seed.definition;
}

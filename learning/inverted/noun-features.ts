import { similarity, stems } from "../../english/words.js";
import { inWords } from "../../ontology/concept.js";
import { describe } from "../seeds/describe.js";
import type { Features, Seed } from "../types.js";
import type { Known } from "./pointers.js";

const KINDS_NAMED = 4;

/** A noun's concept as the encoder reads it: "parrot: a bird that mimics speech; such as macaw, cockatoo". */
export function describeConcept({ concept, conceptDefinition = "", children }: Seed): string {
  const kinds = children.slice(0, KINDS_NAMED).map(inWords).join(", ");
  return describe([inWords(concept)], [conceptDefinition, kinds && `such as ${kinds}`].filter(Boolean).join("; "));
}

export function nounFeatures({ word, readings }: Known, { children, concept, synonyms }: Seed): Features {
  const sharedWith = (name: string): number => similarity(stems(word), stems(inWords(name)));
  return {
    "has kinds": Number(children.length > 0),
    "has several nouns": Number(synonyms.length > 0),
    "number of kinds": Math.log1p(children.length),
    "shares words with the concept's name": sharedWith(concept),
    "shares words with a kind": Math.max(0, ...children.map(sharedWith)),
    "wordnet: lists the word": Number(readings.length > 0),
  };
}

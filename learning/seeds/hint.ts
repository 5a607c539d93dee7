import type { Scale } from "../../lexicon/scale.js";
import { inWords } from "../../ontology/concept.js";
import type { Seed } from "../types.js";

export const scaleInWords = ({ property, end }: Scale): string =>
  `${end === "middle" ? "medium" : end} ${inWords(property)}`;

/** What the ontology says of a noun or an adjective: "a kind of tree fruit", "low safety". Many have no definition. */
export function hintOf({ category, word, concept, parents, scale }: Omit<Seed, "hint">): string {
  if (scale) return scaleInWords(scale);
  if (category !== "N" || parents.length === 0) return "";
  const kind = `a kind of ${parents.slice(0, 2).map(inWords).join(" and ")}`;
  return inWords(concept) === word ? kind : `${inWords(concept)}, ${kind}`;
}

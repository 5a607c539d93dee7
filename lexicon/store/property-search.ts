// Finds the ontology's attributes, such as DENSITY and COLOR, by their names and definitions.
import { TermIndex } from "../../common/term-index.js";
import { inWords } from "../../ontology/concept.js";
import type { Property } from "../../ontology/property.js";
import { keptWhile } from "./kept.js";
import type { Lexicon } from "./lexicon.js";
import { searchTerms } from "./search-terms.js";

const POOL = 50;

const indexesOf = keptWhile(
  (lexicon) => lexicon.stamp(),
  ({ ontology }) => {
    const attributes = [...ontology.properties()]
      .flatMap((name) => ontology.property(name) ?? [])
      .filter(({ type }) => type === "scalar" || type === "literal");
    return {
      byName: new TermIndex(attributes, ({ name }) => searchTerms(inWords(name))),
      byDefinition: new TermIndex(attributes, ({ definition }) => searchTerms(definition)),
    };
  },
);

/** Those whose names have some of the words, the nearest first, and those whose definitions have. */
export function searchAttributes(lexicon: Lexicon, text: string): { named: Property[]; defined: Property[] } {
  const { byName, byDefinition } = indexesOf(lexicon);
  const nearest = (index: TermIndex<Property>): Property[] =>
    index.nearest(searchTerms(text), POOL).map(({ item }) => item);
  return { named: nearest(byName), defined: nearest(byDefinition) };
}

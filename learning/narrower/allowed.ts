import { uniqueBy } from "../../common/collections.js";
import type { Addition } from "../../lexicon/lab-sense.js";
import { type End, scaleOf } from "../../lexicon/scale.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { Ontology } from "../../ontology/ontology.js";
import type { Property } from "../../ontology/property.js";
import type { Allowed } from "../types.js";

/** The roles that a verb can have built in, each with the word that brings it in: "fasten WITH tape". */
export const ROLE_WORDS: Record<string, string> = {
  INSTRUMENT: "with",
  LOCATION: "in",
  DESTINATION: "into",
  THEME: "",
};

export const onScale = (property: string, end: End): Addition => ({
  property,
  filler: end === "low" ? ["<", 0.3] : [">", 0.7],
});

/** A property that contains others, as SCALAR-ATTRIBUTE does, says nothing. A literal one, such as a year, has no high end. */
const isScale = ({ name, type, container }: Property): boolean =>
  type === "scalar" && !/^SCALAR-|^ATTRIBUTE$/.test(name) && !container.includes("LITERAL");

function scalesOf(ontology: Ontology, concept: string): Allowed["scales"] {
  const properties = [...ontology.slotsOf(concept)].flatMap((slot) => ontology.property(slot) ?? []);
  return Object.fromEntries(properties.filter(isScale).map(({ name, definition }) => [name, definition]));
}

/** The concepts that may fill a role. A default says what is usual and rules nothing out, so alone it sets no limit. */
function limitsOf(ontology: Ontology, concept: string, role: string): string[] {
  const rows = ontology
    .rows(concept, role.toLowerCase())
    .filter(({ blockedBy, facet }) => !blockedBy && facet !== "not");
  const hasOnlyDefaults = rows.length > 0 && rows.every(({ facet }) => facet === "default");
  return hasOnlyDefaults ? ["OBJECT"] : rows.flatMap((row) => ontology.fillerConcepts(row));
}

/** The scales of an event, and the fillers and scales that some words name. */
export function allowedFor(lexicon: Lexicon, concept: string, words: string[]): Allowed {
  const { ontology } = lexicon;
  const scales = scalesOf(ontology, concept);
  const roles = Object.keys(ROLE_WORDS).map((role) => ({ role, limits: limitsOf(ontology, concept, role) }));
  const asFiller = (filler: string): Addition[] =>
    roles
      .filter(({ limits }) => limits.some((limit) => ontology.isA(filler, limit)) && ontology.isA(filler, "OBJECT"))
      .map(({ role }) => ({ property: role, filler }));
  const namedBy = (word: string): Addition[] => {
    const senses = lexicon.ofExpression(word, null).filter(({ json }) => !json.LEARNED);
    const nouns = senses.filter(({ category, meaning }) => category === "N" && meaning.plain);
    const fillers = [...nouns.map(({ meaning }) => meaning.concept), word.toUpperCase().replaceAll(" ", "-")];
    const places = senses.flatMap((sense) => scaleOf(sense) ?? []).filter(({ end }) => end !== "middle");
    const additions = [
      ...fillers.flatMap(asFiller),
      ...places.filter(({ property }) => property in scales).map(({ property, end }) => onScale(property, end)),
    ];
    return uniqueBy(additions, (addition) => JSON.stringify(addition));
  };
  return { scales, named: words.map(namedBy) };
}

import { unique } from "../../common/collections.js";
import { PLACE_NAMES, type PlaceName } from "../../lexicon/editing/fields.js";
import { baseKey, isObject, type Json } from "../../lexicon/lab-sense.js";
import { bindingOf, frameKey } from "../../lexicon/meaning.js";
import { templateObstacle } from "../../lexicon/readiness.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Ontology } from "../../ontology/ontology.js";

export interface Constraint {
  concept: string;
  facet: string;
  /** The sense or concept that states it. */
  origin: string;
  blockedBy?: string;
}

export interface Slot {
  place: PlaceName;
  role: string;
  variable: number;
  /** Every constraint that was found, blocked and overridden ones too. */
  constraints: Constraint[];
  /** The constraints that fillers are drawn from, and those that they must avoid. */
  allowed: string[];
  excluded: string[];
}

/** Step 1: HIRE (MANAGERIAL-ROLE, HUMAN). */
export interface Template {
  concept: string;
  slots: Slot[];
}

/** The more typical a facet, the earlier it is tried. */
const FACET_ORDER = ["value", "default", "sem", "relaxable-to"];

function statedBy(sense: Sense, facets: Json): Constraint[] {
  return Object.entries(facets).flatMap(([key, value]) => {
    const names = [value].flat(3).filter((name) => typeof name === "string");
    const facet = names[0] === "NOT" ? "not" : baseKey(key).toLowerCase();
    if (facet === "value" || ![...FACET_ORDER, "not"].includes(facet)) return [];
    return names
      .filter((name) => !["NOT", "OR"].includes(name))
      .map((concept) => ({ concept, facet, origin: sense.id }));
  });
}

function slotOf(ontology: Ontology, sense: Sense, place: PlaceName, variable: number): Slot | undefined {
  const bound = bindingOf(sense.meaning, variable);
  if (!bound) return undefined;
  const role = baseKey(bound.role);
  const ownFrame = sense.meaning.frames[frameKey(variable)];
  const own = [bound.facets, isObject(ownFrame) ? ownFrame : {}]
    .flatMap((facets) => statedBy(sense, facets))
    .filter(({ concept }) => ontology.find(concept));
  const inherited = ontology
    .rows(sense.meaning.concept, role.toLowerCase())
    .flatMap((row) =>
      ontology
        .fillerConcepts(row)
        .map((concept) => ({ concept, facet: row.facet, origin: row.origin, blockedBy: row.blockedBy })),
    );
  const standing = inherited.filter(({ blockedBy }) => !blockedBy);
  const [strongest = []] = [own, standing]
    .flatMap((source) => FACET_ORDER.map((facet) => source.filter((constraint) => constraint.facet === facet)))
    .filter((group) => group.length);
  return {
    place,
    role,
    variable,
    constraints: [...own, ...standing, ...inherited.filter(({ blockedBy }) => blockedBy)],
    allowed: unique(strongest.map(({ concept }) => concept)),
    excluded: unique([...own, ...standing].filter(({ facet }) => facet === "not").map(({ concept }) => concept)),
  };
}

/** Undefined for a seed whose arguments do not fill the roles of an event. Optional phrases get no slot. */
export function templateOf(ontology: Ontology, sense: Sense): Template | undefined {
  if (!sense.subject || templateObstacle(ontology, sense)) return undefined;
  const places = [sense.subject, ...sense.arguments];
  const slots = PLACE_NAMES.flatMap((name, at) => {
    const argument = places[at];
    return (argument && !argument.adjunct && slotOf(ontology, sense, name, argument.variable)) || [];
  });
  return { concept: sense.meaning.concept, slots };
}

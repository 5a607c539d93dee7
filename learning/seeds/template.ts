import { unique } from "../../common/collections.js";
import { PLACE_NAMES, type PlaceName } from "../../lexicon/editing/fields.js";
import { type Constraint, conceptsOfFacet, constraintsOn, FACET_ORDER } from "../../lexicon/constraints.js";
import { templateObstacle } from "../../lexicon/readiness.js";
import type { Sense } from "../../lexicon/sense.js";
import type { Ontology } from "../../ontology/ontology.js";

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

function slotOf(ontology: Ontology, sense: Sense, place: PlaceName, variable: number): Slot | undefined {
  const { role, own, inherited } = constraintsOn(ontology, sense, variable);
  if (!role) return undefined;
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
    excluded: conceptsOfFacet([...own, ...standing], "not"),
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

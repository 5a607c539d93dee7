import { CASE_ROLES, conceptName } from "./concept.js";
import type { Ontology } from "./ontology.js";

/** The lab's signs for a property, a type, nothing at all or a procedure: "$pressure", "!AnyBool", "*NOTHING*", "FIND-ANCHOR-TIME". */
const SPECIAL = /^([$!*]|FIND-)/;
/** Besides a number, a scale may be given a unit, a quantity or a stretch of time. */
export const AMOUNTS = ["MEASURING-UNIT", "MATHEMATICAL-OBJECT", "TEMPORAL-OBJECT"];

export const isAmount = (ontology: Ontology, name: string): boolean => AMOUNTS.some((kind) => ontology.isA(name, kind));

/** What a property takes, where a filler is of another kind. */
export function kindWanted(ontology: Ontology, property: string, filler: unknown): string | undefined {
  if (typeof filler === "string" && SPECIAL.test(filler)) return undefined;
  const type = ontology.property(property)?.type;
  if (type === "relation" || CASE_ROLES.includes(property)) {
    const isName = (part: unknown): boolean => typeof part === "string" && /\p{L}/u.test(part);
    return [filler].flat(3).every(isName) ? undefined : "a concept";
  }
  if (type !== "scalar" || typeof filler !== "string") return undefined;
  return isAmount(ontology, conceptName(filler)) ? undefined : "a number";
}

// Concepts' names as people type them.
import { UserError } from "../common/errors.js";
import { conceptName } from "./concept.js";

/** WORK-ROLE, WORK_ROLE, "work role" and WORKROLE are all WORKROLE. */
export const solid = (name: string): string => conceptName(name.trim()).replace(/[\s_-]+/g, "");

/** The same in SQL, for the column `name`. */
export const SOLID_NAME = "replace(replace(replace(name, '-', ''), '_', ''), ' ', '')";

/** "WORK-ROLE" for "work role". */
export const hyphenated = (typed: string): string => conceptName(typed.trim()).replace(/\s+/g, "-");

export function newName(typed: string): string {
  const name = hyphenated(typed);
  if (!/^[\p{L}\d][\p{L}\d.'_-]*$/u.test(name))
    throw new UserError('Give the concept a name of letters, digits and hyphens, such as "LAY-OFF".');
  return name;
}

function letterPairs(name: string): Set<string> {
  const letters = ` ${solid(name)} `;
  return new Set(Array.from({ length: letters.length - 1 }, (_, at) => letters.slice(at, at + 2)));
}

/** Names that share less than this much of their pairs of letters are no slip for each other. */
const ALIKE = 0.5;

/** The names that a typed one may be a slip for, the likeliest first. */
export function likeliest(typed: string, names: string[]): string[] {
  const own = letterPairs(typed);
  const scored = names.map((name) => {
    const pairs = letterPairs(name);
    return { name, score: (2 * [...pairs].filter((pair) => own.has(pair)).length) / (own.size + pairs.size) };
  });
  return scored
    .filter(({ score }) => score >= ALIKE)
    .sort((a, b) => b.score - a.score)
    .map(({ name }) => name);
}

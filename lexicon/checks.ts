import { unique } from "../common/collections.js";
import type { Ontology } from "../ontology/ontology.js";
import { frameOf } from "./frame.js";
import { conceptOf, FACETS } from "./meaning.js";
import { baseKey, isObject, type Sense, variablesIn } from "./sense.js";

export interface Problem {
  code: "unknown-concept" | "unknown-constraint" | "unbound-variable" | "unused-argument";
  message: string;
}

function constraintsIn(value: unknown): string[] {
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    FACETS.includes(baseKey(key)) ? [child].flat(3).filter((name) => typeof name === "string") : constraintsIn(child),
  );
}

/** What is wrong with a sense, by the ontology and by its own variables. */
export function checkSense(ontology: Ontology, sense: Sense): Problem[] {
  const problems: Problem[] = [];
  const missing = (name: string): string => {
    const near = ontology.search(name.slice(0, 5), 3);
    return `The ontology has no concept ${name}.${near.length ? ` It has ${near.join(", ")}.` : ""}`;
  };
  const concept = conceptOf(sense);
  if (concept && !ontology.find(concept)) problems.push({ code: "unknown-concept", message: missing(concept) });
  for (const name of unique(constraintsIn(sense["SEM-STRUC"])))
    if (!["NOT", "OR"].includes(name) && !ontology.find(name))
      problems.push({ code: "unknown-constraint", message: missing(name) });

  const used = variablesIn([sense["SEM-STRUC"], sense["MEANING-PROCEDURES"]]);
  const bound = [0, ...variablesIn(sense["SYN-STRUC"])];
  for (const variable of unique(used).filter((variable) => !bound.includes(variable)))
    problems.push({
      code: "unbound-variable",
      message: `The meaning uses $VAR${variable}, which the syntax does not bind.`,
    });
  const frame = frameOf(sense);
  for (const [place, part] of Object.entries({ subject: frame?.subject, object: frame?.object }))
    if (part && !used.includes(part.variable ?? 0))
      problems.push({
        code: "unused-argument",
        message: `The ${place}, $VAR${part.variable}, is unbound in the meaning. Give it a role.`,
      });
  return problems;
}

import { UserError } from "../../common/errors.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import type { Progress } from "../../lexicon/store/indexes.js";
import type { HierarchyFault } from "../../ontology/hierarchy.js";
import type { Summary } from "./summary.js";

/** An import that has been worked out, and has not yet touched the workspace. */
export interface Plan {
  summary: Summary;
  /** False where the files bring nothing new. Such an import is no decision, since there is nothing to take back. */
  isDecision: boolean;
  /** The senses and concepts that it changes, by their keys. Undefined stands for all. */
  keys?: string[];
  carryOut(decision: number | undefined, progress?: Progress): void;
}

export function refuseHierarchy({ contents }: Knowledge, fault: HierarchyFault | undefined): void {
  if (!fault) return;
  const [path] = [...(contents ?? [])].find(([, { keys }]) => keys.includes(`@${fault.concept}`)) ?? [];
  const remedy = fault.problem.includes("own ancestor") ? " If your edits are part of that, change them first." : "";
  throw new UserError(
    `${path ?? `Your concept ${fault.concept}`}, field isa: ${fault.problem}.${remedy} Nothing was imported.`,
  );
}

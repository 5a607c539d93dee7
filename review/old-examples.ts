// An example shows a sense's words. When those change, somebody has to say what becomes of it.
import { UserError } from "../common/errors.js";
import { applyFields } from "../lexicon/editing/apply.js";
import { exampleLines, examplesOf, withoutExample } from "../lexicon/examples.js";
import type { Sense } from "../lexicon/sense.js";
import type { Ontology } from "../ontology/ontology.js";
import { showsSense } from "./fitting-sentence.js";

/** The examples that an edit to other words leaves as they were, though they do not use the new words. */
export function outdatedExamples(before: Sense, after: Sense): string[] {
  if (after.pattern === before.pattern) return [];
  const old = examplesOf(before.json);
  return examplesOf(after.json).filter((example) => old.includes(example) && !showsSense(example, after));
}

export class ExampleQuestion extends UserError {
  constructor(
    readonly examples: string[],
    pattern: string,
  ) {
    const subject = examples.length > 1 ? "Some examples do" : "An example does";
    super(
      `${subject} not use "${pattern}". Say below whether to remove or keep that, or rewrite it. Nothing was saved.`,
    );
  }
}

/** A form's fields with its answer, `oldExamples`, carried out. Without one, the question that has to be put first. */
export function withExamplesSettled(
  ontology: Ontology,
  start: Sense,
  typed: Record<string, unknown>,
): { fields: Record<string, unknown>; outdated: string[]; question?: ExampleQuestion } {
  const edited = applyFields(ontology, start, typed, { isNew: !start.word });
  const outdated = outdatedExamples(start, edited);
  if (outdated.length === 0 || typed.oldExamples === "keep") return { fields: typed, outdated };
  if (typed.oldExamples !== "remove")
    return { fields: typed, outdated, question: new ExampleQuestion(outdated, edited.pattern) };
  const without = [...new Set(outdated)].reduce(withoutExample, edited.json);
  return { fields: { ...typed, examples: exampleLines(without).join("\n") }, outdated };
}

import type { Command } from "commander";
import { UserError } from "../common/errors.js";
import { readConcept } from "../formats/leia-read.js";
import { conceptName } from "../ontology/concept.js";
import { setConcept } from "../review/concepts.js";
import { action, type Context } from "./context.js";
import { readInput } from "./input.js";

function show({ workspace, args: [name], print }: Context<object, [string]>): void {
  const { ontology } = workspace.lexicon;
  const concept = ontology.find(conceptName(name));
  const near = concept ? [] : ontology.search(conceptName(name).slice(0, 4), 5);
  if (!concept)
    throw new UserError(
      `The ontology has no concept ${conceptName(name)}.${near.length ? ` It has ${near.join(", ")}.` : ""}`,
      404,
    );
  print(concept, JSON.stringify(concept, null, 2));
}

async function set({ workspace, args: [file], print }: Context<object, [string]>): Promise<void> {
  const concept = readConcept(...(await readInput(file)));
  const decision = setConcept(workspace.lexicon, await workspace.reviewer(), concept);
  print({ decision, name: conceptName(concept.name) }, `Saved ${conceptName(concept.name)}, as decision ${decision}.`);
}

export function conceptCommand(program: Command): void {
  const concept = program.command("concept").description("see and change concepts; `review undo` takes a change back");
  concept.command("show <name>").description("a concept in the lab's own form").action(action(show));
  concept
    .command("set <file>")
    .description("create or replace a concept, from the lab's own form; - reads the standard input")
    .action(action(set));
}

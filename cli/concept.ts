import type { Command } from "commander";
import { UserError } from "../common/errors.js";
import { readConcept } from "../formats/leia-read.js";
import { conceptName } from "../ontology/concept.js";
import { type SetOptions, setConceptFile } from "../review/set-from-file.js";
import { action, type Context } from "./context.js";
import { FORCE, keptLines, readInput } from "./input.js";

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

async function set({ workspace, options, args: [file], print }: Context<SetOptions, [string]>): Promise<void> {
  const concept = readConcept(...(await readInput(file)));
  const name = conceptName(concept.name);
  const { decision, kept } = setConceptFile(workspace.lexicon, await workspace.reviewer(), concept, options);
  print({ decision, name, kept }, [`Saved ${name}, as decision ${decision}.`, ...keptLines(kept)]);
}

export function conceptCommand(program: Command): void {
  const concept = program.command("concept").description("see and change concepts; `review undo` takes a change back");
  concept.command("show <name>").description("a concept in the lab's own form").action(action(show));
  concept
    .command("set <file>")
    .description("create or change a concept, from the lab's own form; - reads the standard input")
    .option("--force", FORCE)
    .action(action(set));
}

import { type Command, Option } from "commander";
import { FAULT_CODES } from "../lexicon/checks.js";
import { openFaults } from "../review/faults/dismissals.js";
import { action, type Context } from "./context.js";

function check({ workspace, options, print }: Context<{ code?: string }>): void {
  const faults = openFaults(workspace.db, options.code);
  print(
    faults,
    faults.length ? faults.map(({ id, code, message }) => [id, code, message].join("\t")) : "No fault was found.",
  );
}

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("list the faults of the lexicon and the ontology")
    .addOption(new Option("--code <code>", "only faults of this kind").choices(FAULT_CODES))
    .action(action(check));
}

import { type Command, Option } from "commander";
import { FAULT_CODES } from "../lexicon/checks.js";
import { entriesWith } from "../review/entries.js";
import { openFaults } from "../review/faults/dismissals.js";
import { FLAG_CODES, type Flag } from "../review/trial/flag.js";
import { flagsOf, lostExamples } from "../review/trial/store.js";
import { trialSources } from "../runs/readers.js";
import type { Workspace } from "../workspace.js";
import { action, type Context } from "./context.js";

interface Options {
  code?: string;
  learned?: boolean;
}

interface Listed {
  id: string;
  code: string;
  message: string;
  kind: string;
  sentences?: string[];
}

const listed = (id: string, flags: Flag[] = []): Listed[] =>
  flags.map(({ code, message, sentences }) => ({ id, code, message, kind: "sense", sentences }));

async function pendingFlags(workspace: Workspace): Promise<Listed[]> {
  const entries = entriesWith(workspace.db, ["pending"]);
  const flags = await flagsOf(
    trialSources(workspace),
    entries.map(({ id }) => id),
  );
  return entries.flatMap(({ id, body }) => listed(body.SENSE, flags.get(id)));
}

async function check({ workspace, options: { code, learned }, print }: Context<Options>): Promise<void> {
  const lost = !code || code === "loses-example" ? [...(await lostExamples(trialSources(workspace)))] : [];
  const flags = [
    ...lost.flatMap(([id, flags]) => listed(id, flags)),
    ...(learned ? await pendingFlags(workspace) : []),
  ];
  const faults: Listed[] = [...openFaults(workspace.db, code), ...flags.filter((flag) => !code || flag.code === code)];
  const lines = faults.map(({ id, code, message, sentences = [] }) =>
    [id, code, [message, ...sentences.map((sentence) => `“${sentence}”`)].join(" ")].join("\t"),
  );
  print(faults, lines.length ? lines : "No fault was found.");
}

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("list the faults of the lexicon and the ontology")
    .option("--learned", "also what reading with each pending entry has found")
    .addOption(new Option("--code <code>", "only faults of this kind").choices([...FAULT_CODES, ...FLAG_CODES]))
    .action(action(check));
}

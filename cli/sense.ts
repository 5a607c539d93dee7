import type { Command } from "commander";
import { readSenses } from "../formats/leia-read.js";
import { attachExample, removeExample, retireSense } from "../review/edit.js";
import { type SetOptions, setSenses } from "../review/set-from-file.js";
import { action, type Context } from "./context.js";
import { FORCE, keptLines, readInput } from "./input.js";

function show({ workspace, args: [id], print }: Context<object, [string]>): void {
  const { json } = workspace.lexicon.get(id);
  print(json, JSON.stringify(json, null, 2));
}

async function set({ workspace, options, args: [file], print }: Context<SetOptions, [string]>): Promise<void> {
  const senses = readSenses(...(await readInput(file)));
  const saved = setSenses(workspace.lexicon, await workspace.reviewer(), senses, options);
  const done = saved.decision
    ? `Saved ${saved.ids.join(", ")}, as decision ${saved.decision}.`
    : "Nothing has changed.";
  print(saved, [done, ...keptLines(saved.kept)]);
}

async function retire({
  workspace,
  options,
  args: [id],
  print,
}: Context<{ reason?: string }, [string]>): Promise<void> {
  const decision = retireSense(workspace.lexicon, await workspace.reviewer(), id, options.reason);
  print({ decision }, `Done, as decision ${decision}.`);
}

const changingExamples = (change: typeof attachExample): ReturnType<typeof action> =>
  action(async ({ workspace, args: [id, sentence], print }: Context<object, [string, string]>) => {
    const decision = change(workspace.lexicon, await workspace.reviewer(), id, sentence);
    print(
      { decision: decision ?? null },
      decision ? `Done, as decision ${decision}.` : "The sense has that example already.",
    );
  });

export function senseCommand(program: Command): void {
  const sense = program.command("sense").description("see and change senses; `review undo` takes a change back");
  sense.command("show <id>").description("a sense in the lab's own form").action(action(show));
  sense
    .command("set <file>")
    .description(
      "create or change a sense, or those of a word's file, from the lab's own form; - reads the standard input",
    )
    .option("--force", FORCE)
    .action(action(set));
  sense
    .command("retire <id>")
    .description("take a sense out of the lexicon")
    .option("--reason <text>", "why")
    .action(action(retire));
  sense
    .command("add-example <id> <sentence>")
    .description("give a sense an example")
    .action(changingExamples(attachExample));
  sense
    .command("remove-example <id> <sentence>")
    .description("take an example off a sense")
    .action(changingExamples(removeExample));
}

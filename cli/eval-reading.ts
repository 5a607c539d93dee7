import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { parseJsonLines } from "../common/json.js";
import { fitReader } from "../evaluation/fitting/reading.js";
import { figure } from "../evaluation/measure.js";
import { evaluateBindings, evaluateReading, readingSchema } from "../evaluation/reading.js";
import { saveFits } from "../runs/fits.js";
import { readerOf } from "../runs/readers.js";
import { action, type Context } from "./context.js";

async function reading({
  workspace,
  options,
  args: [file],
  print,
}: Context<{ fit?: boolean }, [string]>): Promise<void> {
  const items = parseJsonLines(readFileSync(file), readingSchema, file);
  const reader = await readerOf(workspace);
  if (!options.fit) {
    const result = evaluateReading(reader, items);
    return print(result, figure("accuracy", result.accuracy, result.interval));
  }
  const { fit, accuracy } = fitReader(reader, items);
  await saveFits(workspace.fits, [fit]);
  print({ ...fit, accuracy }, [`Wrote ${workspace.fits.path}.`, `On held-out words: ${figure("accuracy", accuracy)}`]);
}

async function bindings({ workspace, print }: Context): Promise<void> {
  const result = evaluateBindings(await readerOf(workspace));
  print(result, `${result.senses} verb senses: ${figure("agreement", result.agreement)}`);
}

export function evalReadingCommands(evaluate: Command): void {
  evaluate
    .command("reading <file>")
    .description("the choice of a sense, on lines of {sentence, span, sense} for the workspace's lexicon")
    .option("--fit", "fit the reader's weights on the file, and keep them in the workspace")
    .action(action(reading));
  evaluate
    .command("bindings")
    .description("what the reader binds, against the EXAMPLE-BINDINGS of the workspace's verb senses")
    .action(action(bindings));
}

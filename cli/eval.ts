import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { parseJsonLines } from "../common/json.js";
import { duration } from "../common/wording.js";
import { evaluateInverted } from "../evaluation/inverted.js";
import type { Cost, Interval, OnProgress } from "../evaluation/measure.js";
import { evaluateOccurrences, occurrenceSchema } from "../evaluation/occurrences.js";
import { evaluateRediscovery, rediscoverySchema } from "../evaluation/rediscovery.js";
import { evaluateSenses } from "../evaluation/senses.js";
import { exampleSchema } from "../experience/types.js";
import { action, type Context, type MethodOptions, methodOptions, settingsOf, wholeNumber } from "./context.js";
import { progressBar } from "./progress.js";

type OnFile = Context<MethodOptions & { limit?: number }, [string]>;

const figure = (name: string, value: number, interval?: Interval): string =>
  `${name} ${value.toFixed(3)}${interval ? ` (95% interval ${interval.map((end) => end.toFixed(3)).join(" to ")})` : ""}`;

const costLine = (cost: Cost): string =>
  `${cost.model}: ${cost.calls} calls (${cost.cached} from the cache), ${cost.inputTokens} tokens in, ${cost.outputTokens} out, ${duration(cost.seconds)}`;

function withProgress<T>(work: (progress: OnProgress) => Promise<T>): Promise<T> {
  const bar = progressBar("Evaluating");
  return work(bar.show).finally(bar.stop);
}

export function evalCommand(program: Command): void {
  const evaluate = program.command("eval").description("measure a step on labelled data");
  evaluate
    .command("occurrences <file>")
    .description("corpus matching, on lines of {mwe, sentence, occurs}")
    .action(
      action(({ args: [file], print }: Context<object, [string]>) => {
        const result = evaluateOccurrences(parseJsonLines(readFileSync(file), occurrenceSchema, file));
        print(result, [
          figure("precision", result.precision),
          figure("recall", result.recall),
          figure("F1", result.f1),
        ]);
      }),
    );
  methodOptions(evaluate.command("senses <file>"))
    .description("the validator, on lines of {seed, mwe, sentence, same}")
    .option("--limit <n>", "use only the first items", wholeNumber)
    .action(
      action(async ({ workspace, options, args: [file], print }: OnFile) => {
        const items = parseJsonLines(readFileSync(file), exampleSchema, file).slice(0, options.limit);
        const result = await withProgress((progress) =>
          evaluateSenses(workspace, settingsOf(workspace.environment, options), items, progress),
        );
        print(result, [figure("accuracy", result.accuracy, result.interval), costLine(result)]);
      }),
    );
  methodOptions(evaluate.command("rediscovery <file>"))
    .description("the whole method, on lines of {seed, targets: [{mwe}]} for the workspace's lexicon")
    .option("--limit <n>", "use only the first seeds", wholeNumber)
    .action(
      action(async ({ workspace, options, args: [file], print }: OnFile) => {
        const items = parseJsonLines(readFileSync(file), rediscoverySchema, file);
        const settings = settingsOf(workspace.environment, options);
        const result = await withProgress((progress) =>
          evaluateRediscovery(workspace, settings, items, { limit: options.limit, progress }),
        );
        const decoys = figure("decoys accepted", result.decoysAccepted, result.decoysInterval);
        print(result, [figure("recall", result.recall, result.recallInterval), decoys, costLine(result)]);
      }),
    );
  methodOptions(evaluate.command("inverted"))
    .description("inverted learning, by hiding verbs of the workspace's lexicon")
    .option("--count <n>", "how many verbs to hide", wholeNumber, 100)
    .option("--skip <n>", "pass over this many, to get other verbs for tuning", wholeNumber, 0)
    .action(
      action(async ({ workspace, options, print }: Context<MethodOptions & { count: number; skip: number }>) => {
        const settings = settingsOf(workspace.environment, options);
        const result = await withProgress((progress) =>
          evaluateInverted(workspace, settings, { count: options.count, skip: options.skip, progress }),
        );
        const line = (name: string, { first, firstThree, interval }: typeof result.baseline): string =>
          `${name}: ${figure("first", first)}, ${figure("among the first three", firstThree, interval)}`;
        print(result, [
          line(`${result.verbs} verbs`, result),
          line("WordNet's synonyms", result.baseline),
          costLine(result),
        ]);
      }),
    );
}

import { readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { parseJsonLines } from "../common/json.js";
import { duration } from "../common/wording.js";
import { evaluateEntries, labelSchema } from "../evaluation/entries.js";
import { fitRanker } from "../evaluation/fitting/ranker.js";
import { fitValidator } from "../evaluation/fitting/sentences.js";
import { type Hidden, REPORTED } from "../evaluation/hidden/cases.js";
import { evaluateInverted } from "../evaluation/inverted.js";
import { type Cost, figure, type OnProgress } from "../evaluation/measure.js";
import { evaluateOccurrences, occurrenceSchema } from "../evaluation/occurrences.js";
import { evaluateRediscovery, rediscoverySchema } from "../evaluation/rediscovery.js";
import { evaluateSenses } from "../evaluation/senses.js";
import { exampleSchema } from "../experience/types.js";
import { saveFits } from "../runs/fits.js";
import {
  action,
  type Context,
  type MethodOptions,
  methodOptions,
  settingsOf,
  validationOptions,
  wholeNumber,
} from "./context.js";
import { evalExperienceCommand } from "./eval-experience.js";
import { evalReadingCommands } from "./eval-reading.js";
import { progressBar } from "./progress.js";

type OnFile = Context<MethodOptions & { limit?: number; fit?: boolean; generated?: boolean }, [string]>;

const costLines = (cost: Cost): string[] => [
  `${cost.model}: ${cost.calls} calls (${cost.cached} from the cache), ${cost.inputTokens} tokens in, ${cost.outputTokens} out, ${duration(cost.seconds)}`,
  ...cost.notices,
];

function withProgress<T>(work: (progress: OnProgress) => Promise<T>): Promise<T> {
  const bar = progressBar("Evaluating");
  return work(bar.show).finally(bar.stop);
}

async function measureEntries({ workspace, options, args: [file], print }: OnFile): Promise<void> {
  const labels = parseJsonLines(readFileSync(file), labelSchema, file);
  const settings = settingsOf(workspace.environment, options);
  const result = await withProgress((progress) =>
    evaluateEntries(workspace, settings, labels, { limit: options.limit, generated: options.generated, progress }),
  );
  print(result, [
    `${result.right} of ${result.accepted} accepted entries are right, from ${result.seeds} seeds; ${result.unlabelled} have no label and count as wrong`,
    figure("precision", result.precision, result.interval),
    figure("right entries a seed", result.rightPerSeed),
    figure("seeds that gain one", result.seedsGaining),
    ...result.calibration.map(
      ({ count, meanScore, right }) => `${count} scored about ${meanScore.toFixed(2)}: ${right.toFixed(2)} right`,
    ),
    ...costLines(result),
  ]);
}

async function fitEntries({ workspace, options, args: [file], print }: OnFile): Promise<void> {
  const labels = parseJsonLines(readFileSync(file), labelSchema, file);
  const settings = settingsOf(workspace.environment, options);
  const { fits, heldOut } = await withProgress((progress) =>
    fitRanker(workspace, settings, labels, { limit: options.limit, progress }),
  );
  await saveFits(workspace.fits, fits);
  const target = workspace.fits.path;
  const { accept } = heldOut.validated ?? heldOut.judged;
  print({ file: target, accept, heldOut }, [
    `Wrote ${target}. Scores from ${accept} up are accepted. On held-out seeds:`,
    ...Object.entries(heldOut).map(
      ([name, it]) =>
        `${name}: ${figure("precision", it.precision)}, ${figure("right entries a seed", it.rightPerSeed)}`,
    ),
  ]);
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
    .option("--fit", "calibrate this model on the file, and keep the result in the workspace")
    .action(
      action(async ({ workspace, options, args: [file], print }: OnFile) => {
        const items = parseJsonLines(readFileSync(file), exampleSchema, file).slice(0, options.limit);
        const settings = settingsOf(workspace.environment, options);
        if (options.fit) {
          const { fit, accuracy } = await withProgress((progress) =>
            fitValidator(workspace, settings, items, progress),
          );
          await saveFits(workspace.fits, [fit]);
          const heldOut = `On held-out expressions: ${figure("accuracy", accuracy)}`;
          return print({ ...fit, accuracy }, [`Wrote ${workspace.fits.path}.`, heldOut]);
        }
        const result = await withProgress((progress) => evaluateSenses(workspace, settings, items, progress));
        print(result, [figure("accuracy", result.accuracy, result.interval), ...costLines(result)]);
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
        const shown = figure("accepted or worth a look", result.shown);
        print(result, [figure("recall", result.recall, result.recallInterval), shown, decoys, ...costLines(result)]);
      }),
    );
  methodOptions(evaluate.command("entries <file>"))
    .description("what a run accepts, on lines of {seed, pattern, right} for the workspace's lexicon")
    .option("--limit <n>", "use only the first seeds; with --fit, ask the model about those only", wholeNumber)
    .option("--no-generated", "leave out the seeds' generated sentences, to see what they add")
    .option("--fit", "fit the ranker's weights for this model on the file, and keep them in the workspace")
    .action(action((context: OnFile) => (context.options.fit ? fitEntries(context) : measureEntries(context))));
  evalExperienceCommand(evaluate);
  evalReadingCommands(evaluate);
  validationOptions(evaluate.command("inverted"))
    .description("inverted learning, by hiding words of the workspace's lexicon")
    .addOption(new Option("--hide <what>", "what to hide").choices(Object.keys(REPORTED)).default("verbs"))
    .option("--count <n>", "how many to hide (default: 100, or 50 adjectives or narrower verbs)", wholeNumber)
    .option("--skip <n>", "pass over this many, to get other words for tuning", wholeNumber, 0)
    .action(
      action(
        async ({
          workspace,
          options,
          print,
        }: Context<MethodOptions & { hide: Hidden; count?: number; skip: number }>) => {
          const settings = settingsOf(workspace.environment, options);
          const result = await withProgress((progress) =>
            evaluateInverted(workspace, settings, {
              hidden: options.hide,
              count: options.count,
              skip: options.skip,
              progress,
            }),
          );
          const line = (name: string, { first, firstInterval, firstThree, interval }: typeof result.baseline): string =>
            `${name}: ${figure("first", first, firstInterval)}, ${figure("among the first three", firstThree, interval)}`;
          print(result, [
            line(`${result.words} ${result.hidden}`, result),
            line("WordNet alone", result.baseline),
            ...costLines(result),
          ]);
        },
      ),
    );
}

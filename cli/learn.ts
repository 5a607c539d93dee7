import { type Command, Option } from "commander";
import { UserError } from "../common/errors.js";
import { counted, duration } from "../common/wording.js";
import { CATEGORY_NAMES, wordsOf } from "../english/pattern.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import { inquiryOf, isGuessed, readCategory, unknownIn } from "../learning/unknown.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { seedIds } from "../lexicon/store/seeds.js";
import { type Estimate, estimateRun } from "../runs/estimate.js";
import { readySeed } from "../runs/job.js";
import { checkSeeds } from "../runs/seeds.js";
import { FINDS, findSetting, INVERTED_FINDS, type InvertedFind } from "../runs/settings.js";
import { createRun, inquiryName, type TaskRequest } from "../runs/store.js";
import {
  action,
  type Context,
  type MethodOptions,
  methodOptions,
  runOptions,
  say,
  settingsOf,
  validationOptions,
} from "./context.js";
import { type FilterOptions, filterOf, filterOptions } from "./seeds.js";
import { watchRun } from "./watch.js";

type RunOptions = MethodOptions & { maxTokens?: string; redis?: string };
export type InvertedOptions = Omit<RunOptions, "find"> & { find?: InvertedFind; category?: string };
type LearnOptions = RunOptions & FilterOptions & { all?: boolean; expression?: string; estimate?: boolean };

const estimateLine = ({ seeds, calls, inputTokens, outputTokens, seconds, cost, basis }: Estimate): string =>
  `${counted(seeds, "seed")}: about ${counted(calls, "call")}, ${counted(inputTokens + outputTokens, "token")} and ${duration(seconds)}` +
  `${cost === undefined ? "" : `, costing ${cost.toFixed(2)}`} (from ${basis}).`;

function start(context: Context<RunOptions, unknown>, requests: TaskRequest[]): Promise<void> {
  const settings = settingsOf(context.workspace.environment, context.options);
  context.workspace.models(settings); // a model that cannot be named should leave no run behind
  return watchRun(context, createRun(context.workspace.db, requests, settings));
}

async function learn(context: Context<LearnOptions, [string[]]>): Promise<void> {
  const { workspace, options, args, print } = context;
  if (!!options.all === args[0].length > 0)
    throw new UserError("Name some senses, as in `lexwright learn EMPLOY-V3`, or give --all.");
  const seeds: string[] = options.all
    ? seedIds(workspace.db, { ...filterOf(options), ready: "yes" })
    : args[0].map((id: string) => readySeed(workspace.lexicon, id).id);
  const settings = settingsOf(workspace.environment, options);
  checkSeeds(workspace.db, seeds, settings);
  const estimate = await estimateRun(workspace, seeds, settings);
  if (options.estimate) return print(estimate, estimateLine(estimate));
  say(estimateLine(estimate));
  await start(
    context,
    seeds.map((seed) => ({ seed, expression: options.expression })),
  );
}

export function startInverted(context: Context<InvertedOptions, unknown>, inquiries: Inquiry[]): Promise<void> {
  return start({ ...context, options: { ...context.options, find: findSetting(context.options.find) } }, inquiries);
}

/** What was taken from the sentence, and what else could have been. */
function explainInquiry(lexicon: Lexicon, inquiry: Inquiry, given?: string): void {
  const { word, sentence, category = "V" } = inquiry;
  const name = CATEGORY_NAMES[category];
  if (isGuessed(inquiry, given))
    say(`No dictionary has this ${name}. Its base form is taken to be "${word}"; give another with --word.`);
  const held = lexicon.ofExpression(wordsOf(word, category), category).map(({ id }) => id);
  if (held.length) say(`The lexicon has the ${name} "${word}" in ${held.join(", ")}. Another sense is looked for.`);
  const others = given || sentence === word ? [] : unknownIn(lexicon, sentence).map(inquiryName);
  const rest = others.filter((other) => other !== inquiryName(inquiry));
  if (rest.length) say(`The lexicon also lacks ${rest.join(", ")}. Choose one with --word.`);
}

function invert(context: Context<InvertedOptions & { word?: string }, [string]>): Promise<void> {
  const { workspace, args, options } = context;
  const inquiry = inquiryOf(workspace.lexicon, args[0], options.word, readCategory(options.category));
  explainInquiry(workspace.lexicon, inquiry, options.word);
  return startInverted(context, [inquiry]);
}

export const invertedOptions = (command: Command): Command =>
  runOptions(validationOptions(command)).addOption(
    new Option("--find <what>", "a verb's meaning: a known one (default), or one with a property more").choices(
      INVERTED_FINDS,
    ),
  );

export function learnCommands(program: Command): void {
  filterOptions(runOptions(methodOptions(program.command("learn [senses...]"))))
    .description("learn words and expressions that mean what the senses mean")
    .option("--all", "every ready seed that the filters allow")
    .addOption(new Option("--find <what>", "what to learn from a verb (default: expressions)").choices(FINDS))
    .option("--expression <pattern>", "validate this expression in place of proposals")
    .option("--estimate", "only estimate calls, tokens, time and cost")
    .action(action(learn));
  invertedOptions(program.command("invert <sentence>"))
    .description("learn a verb, noun, adjective or adverb that the lexicon lacks, from a sentence")
    .option(
      "--word <word>",
      "the word or expression (default: the first unknown verb, or else the rarest unknown word)",
    )
    .option("--category <name>", "verb, noun, adjective or adverb (default: told from the sentence)")
    .action(action(invert));
}

import { type Command, Option } from "commander";
import { UserError } from "../common/errors.js";
import { counted, duration } from "../common/wording.js";
import { inquiryOf, isGuessed } from "../learning/unknown.js";
import { seedIds } from "../lexicon/store/seeds.js";
import { type Estimate, estimateRun } from "../runs/estimate.js";
import { findGaps, inquiryFor } from "../runs/gaps.js";
import { readySeed } from "../runs/job.js";
import { createRun, type TaskRequest } from "../runs/store.js";
import { action, type Context, type MethodOptions, methodOptions, say, settingsOf, wholeNumber } from "./context.js";
import { coverageWithProgress } from "./coverage.js";
import { type FilterOptions, filterOf, filterOptions } from "./seeds.js";
import { watchRun } from "./watch.js";

type RunOptions = MethodOptions & { maxTokens?: string; redis?: string };
type GapOptions = RunOptions & { limit: number; untried?: boolean; learn?: boolean };
type LearnOptions = RunOptions & FilterOptions & { all?: boolean; expression?: string; estimate?: boolean };

export const runOptions = (command: Command): Command =>
  command
    .option("--max-tokens <n>", "stop once this many tokens are paid for")
    .option("--redis <url>", "send the seeds to workers through Redis");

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
  const estimate = await estimateRun(workspace, seeds.length, settingsOf(workspace.environment, options));
  if (options.estimate) return print(estimate, estimateLine(estimate));
  say(estimateLine(estimate));
  await start(
    context,
    seeds.map((seed) => ({ seed, expression: options.expression })),
  );
}

function invert(context: Context<RunOptions & { word?: string }, [string]>): Promise<void> {
  const { workspace, args, options } = context;
  const inquiry = inquiryOf(workspace.lexicon, args[0], options.word);
  if (isGuessed(inquiry, options.word))
    say(`No dictionary has this verb. Its base form is taken to be "${inquiry.word}"; give another with --word.`);
  return start(context, [inquiry]);
}

async function listGaps(context: Context<GapOptions, [string[]]>): Promise<void> {
  const { workspace, options, print } = context;
  const [words] = context.args;
  await coverageWithProgress(workspace);
  const { gaps, estimated } = await findGaps(workspace, words.length ? Infinity : options.limit, options);
  const absent = words.find((word) => !gaps.some(({ expression }) => expression === word));
  if (absent)
    throw new UserError(`"${absent}" is not among the gaps. Give a sentence with it to \`lexwright invert\`.`);
  const chosen = gaps.filter(({ expression }) => words.length === 0 || words.includes(expression));
  if (options.learn) return start(context, chosen.map(inquiryFor));
  const lines = chosen.map(({ frequency, expression, example }) => `${frequency}\t${expression}\t${example}`);
  print({ gaps: chosen, estimated }, lines.length ? lines : "The lexicon has every verb that was found.");
}

export function learnCommands(program: Command): void {
  filterOptions(runOptions(methodOptions(program.command("learn [senses...]"))))
    .description("learn expressions that mean what the senses mean")
    .option("--all", "every ready seed that the filters allow")
    .addOption(
      new Option("--find <what>", "what to learn (default: expressions)").choices(["expressions", "synonyms", "both"]),
    )
    .option("--expression <pattern>", "validate this expression in place of proposals")
    .option("--estimate", "only estimate calls, tokens, time and cost")
    .action(action(learn));
  runOptions(methodOptions(program.command("invert <sentence>")))
    .description("learn a verb that the lexicon lacks, from a sentence")
    .option("--word <word>", "the verb or expression (default: the sentence's first unknown verb)")
    .action(action(invert));
  runOptions(methodOptions(program.command("gaps [words...]")))
    .description("list the corpus's frequent verbs and expressions that the lexicon lacks")
    .option("--limit <n>", "how many", wholeNumber, 30)
    .option("--untried", "leave out those that inverted learning has already tried")
    .option("--learn", "send the named words, or else all those listed, through inverted learning")
    .action(action(listGaps));
}

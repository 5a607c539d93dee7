import { type Command, Option } from "commander";
import { UserError } from "../common/errors.js";
import { CATEGORY_NAMES, type Category } from "../english/pattern.js";
import { readCategory } from "../learning/unknown.js";
import { ignoredGaps, ignoreGaps, restoreGaps } from "../review/ignored-gaps.js";
import {
  GAP_KINDS,
  type GapKind,
  inquiryOfGap,
  type ListedGap,
  listGaps,
  nameOfGap,
  noneOfKind,
  SURVEYS,
} from "../runs/domain/list.js";
import { action, type Context, wholeNumber } from "./context.js";
import { coverageWithProgress, NO_CORPUS, surveyWithProgress } from "./coverage.js";
import { type InvertedOptions, invertedOptions, startInverted } from "./learn.js";

type GapOptions = InvertedOptions & {
  kind: GapKind | "ignored";
  limit: number;
  untried?: boolean;
  learn?: boolean;
  ignore?: boolean;
  restore?: boolean;
};
type GapContext = Context<GapOptions, [string[]]>;

const lineOf = ({ frequency, expression, concept, category, example, gloss }: ListedGap): string =>
  [frequency, concept ?? expression, CATEGORY_NAMES[category], example, ...(gloss ? [gloss] : [])].join("\t");

/** A concept may be named as it is listed, or in words. */
const asListed = (kind: GapOptions["kind"], typed: string): string =>
  kind === "concepts" ? typed.toLowerCase().replaceAll("-", " ") : typed.toLowerCase();

function showIgnored({ workspace: { db }, options, args: [words], print }: GapContext): void {
  const category = readCategory(options.category);
  const typed = words.map((word) => word.toLowerCase());
  const gaps = ignoredGaps(db).filter(
    (gap) => (!category || gap.category === category) && (!typed.length || typed.includes(gap.name.toLowerCase())),
  );
  if (options.restore) {
    const absent = typed.find((word) => !gaps.some(({ name }) => name.toLowerCase() === word));
    if (absent) throw new UserError(`"${absent}" is not ignored. \`lexwright gaps --kind ignored\` lists what is.`);
    restoreGaps(db, gaps);
    print({ restored: gaps }, `Listed again: ${gaps.map(({ name }) => name).join(", ")}.`);
    return;
  }
  const lines = gaps.map(({ name, category, who }) =>
    [name, CATEGORY_NAMES[category as Category] ?? "concept", who].join("\t"),
  );
  print({ ignored: gaps }, lines.length ? lines : "Nothing is ignored.");
}

/** The named gaps or else the first few, with what to say if there are none. */
async function gapsAskedFor(
  { workspace, options, args }: GapContext,
  kind: GapKind,
): Promise<{ gaps: ListedGap[]; none: string }> {
  const words = args[0].length ? args[0].map((word) => asListed(kind, word)) : undefined;
  const filter = { words, untried: options.untried, category: readCategory(options.category) };
  const { tokens } = await coverageWithProgress(workspace);
  const survey = SURVEYS[kind];
  if (survey) await surveyWithProgress(workspace, survey);
  const gaps = await listGaps(workspace, kind, words ? Infinity : options.limit, filter);
  const absent = words?.find((word) => !gaps.some(({ expression }) => expression === word));
  if (absent)
    throw new UserError(`"${absent}" is not among the gaps. Give a sentence with it to \`lexwright invert\`.`);
  const none = tokens || kind === "concepts" ? noneOfKind(workspace, kind, filter) : NO_CORPUS;
  return { gaps, none };
}

async function showGaps(context: GapContext): Promise<void> {
  const { workspace, options, args, print } = context;
  const { kind } = options;
  if ((options.ignore || options.restore) && args[0].length === 0)
    throw new UserError("Name the words, as in `lexwright gaps tonne --ignore`.");
  if (kind === "ignored" || options.restore) return showIgnored(context);
  if (kind === "concepts" && options.learn)
    throw new UserError("A concept gets its first word on the workbench, under Unknown words.");
  const { gaps, none } = await gapsAskedFor(context, kind);
  if (options.ignore) {
    const ignored = gaps.map(nameOfGap);
    ignoreGaps(workspace.db, await workspace.reviewer(), ignored);
    return print({ ignored }, `Ignored: ${ignored.map(({ name }) => name).join(", ")}. --restore takes that back.`);
  }
  if (options.learn && gaps.length === 0) throw new UserError(none);
  if (options.learn) return startInverted(context, gaps.map(inquiryOfGap));
  print({ gaps, estimated: false }, gaps.length ? gaps.map(lineOf) : none);
}

export function gapsCommand(program: Command): void {
  invertedOptions(program.command("gaps [words...]"))
    .description("list the words, senses and terms of the corpus that the lexicon lacks, or concepts without a word")
    .addOption(new Option("--kind <kind>", "what to list").choices([...GAP_KINDS, "ignored"]).default("words"))
    .option("--category <name>", "only those of one category: verb, noun, adjective or adverb")
    .option("--limit <n>", "how many", wholeNumber, 30)
    .option("--untried", "leave out those that inverted learning has already tried")
    .option("--learn", "send the named words, or else all those listed, through inverted learning")
    .addOption(new Option("--ignore", "take the named words off every list").conflicts(["learn", "restore"]))
    .addOption(new Option("--restore", "list the named words again").conflicts("learn"))
    .action(action(showGaps));
}

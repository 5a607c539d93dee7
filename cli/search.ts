import { type Command, Option } from "commander";
import { counted } from "../common/wording.js";
import { SORTS } from "../corpus/concordance.js";
import { describeCount, explainNoHits, type SearchOptions, type SearchResult } from "../corpus/search.js";
import type { Hit } from "../corpus/types.js";
import { CATEGORY_NAMES } from "../english/pattern.js";
import { readCategory } from "../learning/unknown.js";
import type { Sense } from "../lexicon/sense.js";
import { discover } from "../runs/discovery.js";
import { GROUPED_HITS, groupByMeaning } from "../runs/meanings.js";
import { findHits } from "../runs/search.js";
import { action, type Context, wholeNumber } from "./context.js";

type SearchFlags = Omit<SearchOptions, "category"> & { category?: string; meanings?: boolean };
type SearchContext = Context<SearchFlags, [string]>;

function bracketed({ sentence, spans, source }: Hit): string {
  const marked = spans.reduceRight(
    (text, [start, end]) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
    sentence,
  );
  return `${marked}  (${source})`;
}

const idsOf = (senses: Sense[]): string[] => senses.map(({ id }) => id);

const standing = (senses: string[], pending: string[]): string =>
  [...senses, ...pending.map((id) => `${id} (in review)`)].join(" ") || "not in the lexicon";

/** Up to the limit of each meaning's hits are listed. */
async function printMeanings(
  { workspace, options, print }: SearchContext,
  result: SearchResult,
  total: string,
): Promise<void> {
  const meanings = (await groupByMeaning(workspace, result)).map(({ gloss, held, pending, hits }) => ({
    gloss,
    senses: idsOf(held),
    pending: idsOf(pending),
    count: hits.length,
    hits: hits.slice(0, options.limit),
  }));
  const lines = meanings.flatMap(({ gloss, senses, pending, count, hits }) => [
    `${gloss ? `${gloss}: ${standing(senses, pending)}` : "meaning unclear"}; ${counted(count, "hit")}`,
    ...hits.map((hit) => `  ${bracketed(hit)}`),
  ]);
  print({ ...result, meanings }, [...lines, total]);
}

async function search(context: SearchContext): Promise<void> {
  const {
    workspace,
    options,
    args: [typed],
    print,
  } = context;
  const { limit, offset, corpus, sort, meanings } = options;
  const asked = {
    limit: meanings ? GROUPED_HITS : limit,
    offset,
    corpus,
    sort,
    category: readCategory(options.category),
  };
  const page = await findHits(workspace, typed, asked);
  const { category } = page;
  const count = page.estimated && (await workspace.corpus.call("countHits", typed, { corpus, category }));
  const result = count ? { ...page, atMost: undefined, ...count } : page;
  const as = category && category !== "V" ? ` for the ${CATEGORY_NAMES[category]}` : "";
  const total = `${describeCount(result, "hit")}${as}.`;
  if (result.total === 0) return print(result, `${total} ${explainNoHits(result)}`);
  return meanings ? printMeanings(context, result, total) : print(result, [...result.hits.map(bracketed), total]);
}

async function listCompanions(context: Context<{ category?: string; corpus?: string }, [string]>): Promise<void> {
  const { workspace, options, args, print } = context;
  const result = await discover(workspace, args[0], {
    corpus: options.corpus,
    category: readCategory(options.category),
  });
  const rows = result.collocations.map(({ logDice, frequency, expression, senses, pending, knownAs }) =>
    [logDice.toFixed(1), frequency, expression, standing(senses, pending) + (knownAs ? ` (as ${knownAs})` : "")].join(
      "\t",
    ),
  );
  print(result, [`logDice\t${result.estimated ? "about" : "count"}\texpression\tsenses`, ...rows]);
}

const scopeOptions = (command: Command): Command =>
  command
    .option("--corpus <name>", "search this corpus in place of the chosen ones")
    .option("--category <name>", "verb, noun or adjective (default: a verb, if it can be one)");

export function searchCommands(corpus: Command): void {
  scopeOptions(corpus.command("search <pattern>"))
    .description("sentences that have an expression, best examples first")
    .option("--limit <n>", "how many", wholeNumber, 20)
    .option("--offset <n>", "pass over this many", wholeNumber, 0)
    .addOption(new Option("--sort <order>", "best examples first, or by the left or right context").choices(SORTS))
    .option("--meanings", "group the hits by their likely meaning")
    .action(action(search));
  scopeOptions(corpus.command("discover <word>"))
    .description("the words that go with a verb, a noun or an adjective")
    .action(action(listCompanions));
}

import type { Command } from "commander";
import { counted } from "../common/wording.js";
import { explainNoHits, type SearchOptions } from "../corpus/search.js";
import type { Hit } from "../corpus/types.js";
import { readCategory } from "../learning/unknown.js";
import { discover } from "../runs/gaps.js";
import { action, type Context, wholeNumber } from "./context.js";

type SearchFlags = Omit<SearchOptions, "category"> & { category?: string };

const bracketed = ({ sentence, spans }: Hit): string =>
  spans.reduceRight(
    (text, [start, end]) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
    sentence,
  );

async function search({ workspace, options, args: [pattern], print }: Context<SearchFlags, [string]>): Promise<void> {
  const { limit, offset, corpus } = options;
  const category = readCategory(options.category);
  const result = await workspace.corpus.call("search", pattern, { limit, offset, corpus, category });
  const total = `${result.estimated ? "About " : ""}${counted(result.total, "hit")}.`;
  const hits = result.hits.map((hit) => `${bracketed(hit)}  (${hit.source})`);
  print(result, [...hits, result.total ? total : `${total} ${explainNoHits(result)}`]);
}

async function listCompanions({ workspace, args: [verb], print }: Context<object, [string]>): Promise<void> {
  const result = await discover(workspace, verb);
  const rows = result.collocations.map(({ logDice, frequency, expression, senses, knownAs }) => {
    const held = senses.join(" ") + (knownAs ? ` (as ${knownAs})` : "");
    return [logDice.toFixed(1), frequency, expression, held || "not in the lexicon"].join("\t");
  });
  print(result, [`logDice\t${result.estimated ? "about" : "count"}\texpression\tsenses`, ...rows]);
}

export function searchCommands(corpus: Command): void {
  corpus
    .command("search <pattern>")
    .description("sentences that have an expression, best examples first")
    .option("--limit <n>", "how many", wholeNumber, 20)
    .option("--offset <n>", "pass over this many", wholeNumber, 0)
    .option("--corpus <name>", "search this corpus in place of the chosen ones")
    .option("--category <name>", "verb (default), noun or adjective")
    .action(action(search));
  corpus
    .command("discover <verb>")
    .description("the particles, prepositions and nouns that go with a verb")
    .action(action(listCompanions));
}

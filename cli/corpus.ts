import { statSync } from "node:fs";
import { type Command, Option } from "commander";
import { UserError } from "../common/errors.js";
import { counted } from "../common/wording.js";
import { type Added, corpusNameOf, filesAt } from "../corpus/ingest.js";
import { FORMATS } from "../corpus/readers/formats.js";
import type { Hit } from "../corpus/types.js";
import { discover } from "../runs/gaps.js";
import { action, type Context, wholeNumber } from "./context.js";
import { progressBar } from "./progress.js";

const bracketed = ({ sentence, spans }: Hit): string =>
  spans.reduceRight(
    (text, [start, end]) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
    sentence,
  );

/** A bad file is reported at the end, and does not keep the others out. */
async function add({ workspace, options, args: [paths], print }: Context): Promise<void> {
  const files = (paths as string[]).flatMap((path) =>
    filesAt(path).map((file) => ({ file, size: statSync(file.path).size, corpus: options.name ?? corpusNameOf(path) })),
  );
  const total = files.reduce((bytes, { size }) => bytes + size, 0);
  const bar = progressBar("Indexing");
  const added: Added[] = [];
  const problems: string[] = [];
  let done = 0;
  for (const { file, size, corpus } of files) {
    try {
      added.push(
        await workspace.corpus.add(file, { corpus, format: options.format, encoding: options.encoding }, (bytes) =>
          bar.show(done + bytes, total, file.name),
        ),
      );
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(error.message);
    }
    done += size;
  }
  bar.stop();
  const line = ({ file, sameAs, sentences, words, format, corpus }: Added): string =>
    sameAs
      ? `${file}: already in "${corpus}" as ${sameAs}; nothing added.`
      : `${file}: ${counted(sentences, "sentence")}, ${counted(words, "word")} (${format}) added to "${corpus}".`;
  if (added.length) print({ files: added }, added.map(line));
  if (problems.length) throw new UserError(problems.join("\n"));
}

function list({ workspace, print }: Context): void {
  const corpora = workspace.corpus.list();
  const lines = corpora.map(
    ({ name, chosen, files, words }) =>
      `${chosen ? "*" : " "} ${name}: ${counted(files, "file")}, ${counted(words, "word")}`,
  );
  print(corpora, lines.length ? lines : "There is no corpus. Add one with `lexwright corpus add PATH`.");
}

export function corpusCommand(program: Command): void {
  const corpus = program.command("corpus").description("add and search text");
  corpus
    .command("add <paths...>")
    .description("index files or folders, gzipped or not")
    .option("--name <name>", "the corpus to add them to (default: named after the path)")
    .addOption(new Option("--format <format>", "the format (default: told from the file)").choices(FORMATS))
    .option("--encoding <name>", "such as windows-1252", "utf-8")
    .action(action(add, "corpus"));
  corpus
    .command("search <pattern>")
    .description("sentences that have an expression, best examples first")
    .option("--limit <n>", "how many", wholeNumber, 20)
    .option("--offset <n>", "pass over this many", wholeNumber, 0)
    .option("--corpus <name>", "search this corpus in place of the chosen ones")
    .action(
      action(async ({ workspace, options: { limit, offset, corpus }, args: [pattern], print }) => {
        const result = await workspace.corpus.call("search", pattern, { limit, offset, corpus });
        const total = `${result.estimated ? "About " : ""}${counted(result.total, "hit")}.`;
        print(result, [...result.hits.map((hit) => `${bracketed(hit)}  (${hit.source})`), total]);
      }),
    );
  corpus
    .command("discover <verb>")
    .description("the particles, prepositions and nouns that go with a verb")
    .action(
      action(async ({ workspace, args: [verb], print }) => {
        const result = await discover(workspace, verb);
        const rows = result.collocations.map((it) =>
          [it.logDice.toFixed(1), it.frequency, it.expression, it.senses.join(" ") || "not in the lexicon"].join("\t"),
        );
        print(result, [`logDice\t${result.estimated ? "about" : "count"}\texpression\tsenses`, ...rows]);
      }),
    );
  corpus.command("list").description("the corpora; a star marks the chosen ones").action(action(list));
  corpus
    .command("choose <names...>")
    .description("use only these for searches and Path 2")
    .action(
      action((context) => context.workspace.corpus.call("chooseCorpora", context.args[0]).then(() => list(context))),
    );
  corpus
    .command("remove <name>")
    .description("take a corpus out of the index")
    .action(
      action((context) => context.workspace.corpus.call("removeCorpus", context.args[0]).then(() => list(context))),
    );
}

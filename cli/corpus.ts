import { statSync } from "node:fs";
import { type Command, Option } from "commander";
import { sum } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { counted } from "../common/wording.js";
import type { Corpus } from "../corpus/corpus.js";
import type { StoredFile } from "../corpus/files.js";
import type { Added } from "../corpus/ingest.js";
import { corpusNameOf, filesAt } from "../corpus/paths.js";
import { FORMATS } from "../corpus/readers/names.js";
import { adviceIn } from "../corpus/readers/reader.js";
import type { ReadOptions } from "../corpus/reading.js";
import { describeAdded, describeReading, describeUnchosen } from "../corpus/report.js";
import { action, type Context, type GlobalOptions, say } from "./context.js";
import { coverageCommand } from "./coverage.js";
import { progressBar } from "./progress.js";
import { searchCommands } from "./search.js";

type AddFlags = ReadOptions & { name?: string };

/** With more files than this, their first sentences are not shown. */
const FEW_FILES = 5;

function printAdded({ workspace, print }: Pick<Context, "workspace" | "print">, files: Added[]): void {
  const lines = files.flatMap((added) => {
    const shown = files.length > FEW_FILES || added.sameAs ? [] : added.firstSentences;
    return [
      `${added.file}: ${describeAdded(added, "`lexwright corpus reread`")}`,
      ...shown.map((sentence) => `  | ${sentence}`),
    ];
  });
  print({ files }, lines);
  for (const warning of describeUnchosen(files, workspace.corpus.chosen(), "Name it in `lexwright corpus choose`"))
    say(warning);
}

const quoted = (word: string): string => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** An option that a refusal advises would be wrong for other files, so the refusal gets the command for its own file. */
function withCommand(refusal: UserError, path: string, flags: GlobalOptions & AddFlags): string {
  const advice = adviceIn(refusal);
  if (!advice) return refusal.message;
  const { workspace, name, format, column, encoding } = flags;
  const given = Object.entries({ workspace, name, format, column, encoding, ...advice });
  const words = given.flatMap(([flag, value]) => (value ? [`--${flag}`, quoted(value)] : []));
  return `${refusal.message}\n  For this file alone: lexwright corpus add ${quoted(path)} ${words.join(" ")}`;
}

/** A bad file is reported at the end, and does not keep the others out. */
async function add({ workspace, options, args: [paths], print }: Context<AddFlags, [string[]]>): Promise<void> {
  const { format, encoding, column } = options;
  const files = paths.flatMap((path) => {
    const { files, skipped } = filesAt(path);
    for (const note of skipped) say(note);
    const corpus = options.name ?? corpusNameOf(path);
    return files.map((file) => ({ file, size: statSync(file.path).size, corpus, isInFolder: file.path !== path }));
  });
  const total = sum(files.map(({ size }) => size));
  const bar = progressBar("Indexing");
  const added: Added[] = [];
  const problems: string[] = [];
  let done = 0;
  for (const { file, size, corpus, isInFolder } of files) {
    try {
      const show = (bytes: number): void => bar.show(done + bytes, total, file.name);
      const sending = { corpus, isDefaultCorpus: !options.name, isAmongOthers: files.length > 1 };
      added.push(await workspace.corpus.add(file, { ...sending, format, encoding, column }, show));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(withCommand(error, file.path, isInFolder ? { ...options, name: corpus } : options));
    }
    done += size;
  }
  bar.stop();
  if (added.length) printAdded({ workspace, print }, added);
  if (problems.length) throw new UserError(problems.join("\n"));
}

function list({ workspace, print }: Context<object, unknown>): void {
  const corpora = workspace.corpus.list();
  const lines = corpora.map(
    ({ name, chosen, files, words }) =>
      `${chosen ? "*" : " "} ${name}: ${counted(files, "file")}, ${counted(words, "word")}`,
  );
  print(corpora, lines.length ? lines : "There is no corpus. Add one with `lexwright corpus add PATH`.");
}

const shortHash = ({ hash }: StoredFile): string => hash.slice(0, 8);

function listFiles({ workspace, args: [corpus], print }: Context<object, [string]>): void {
  const files = workspace.corpus.files(corpus);
  print(
    files.map(({ name, hash, format, column, encoding, sentences, words }) => ({
      name,
      hash,
      format,
      column,
      encoding,
      sentences,
      words,
    })),
    files.map((file) => `${shortHash(file)}  ${file.name}: ${counted(file.words, "word")}, ${describeReading(file)}`),
  );
}

/** A file by its name, with or without its folders, or by the id that `corpus files` prints. */
function fileNamed(corpus: Corpus, corpusName: string, wanted: string): StoredFile {
  const files = corpus.files(corpusName);
  const exact = files.filter((file) => [file.name, file.hash, shortHash(file)].includes(wanted));
  const [file, ...others] = exact.length ? exact : files.filter(({ name }) => name.split(/[\\/]/).at(-1) === wanted);
  if (file && others.length === 0) return file;
  const problem = file ? "several files named" : "no file";
  throw new UserError(`"${corpusName}" has ${problem} ${wanted}. Give the id that \`lexwright corpus files\` prints.`);
}

async function reread({ workspace, options, args, print }: Context<ReadOptions, [string, string]>): Promise<void> {
  const { format, encoding, column } = options;
  const { hash } = fileNamed(workspace.corpus, ...args);
  printAdded({ workspace, print }, [await workspace.corpus.reread(hash, { format, encoding, column }, () => {})]);
}

async function addWordnet(context: Context): Promise<void> {
  printAdded(context, [await context.workspace.corpus.call("addStarterCorpus")]);
}

async function choose(context: Context<object, [string[]]>): Promise<void> {
  await context.workspace.corpus.call("chooseCorpora", context.args[0]);
  list(context);
}

async function remove(context: Context<object, [string, string | undefined]>): Promise<void> {
  const { corpus } = context.workspace;
  const [name, file] = context.args;
  if (file === undefined) await corpus.call("removeCorpus", name);
  else await corpus.call("removeFile", fileNamed(corpus, name, file).hash);
  list(context);
}

const readingOptions = (command: Command, layout: string, encoding: string): Command =>
  command
    .addOption(new Option("--format <format>", `the format (default: ${layout})`).choices(FORMATS))
    .option("--column <name>", `a table's column of text, by name or number, or a JSON field (default: ${layout})`)
    .option("--encoding <name>", `such as windows-1252 (default: ${encoding})`);

export function corpusCommand(program: Command): void {
  coverageCommand(program);
  const corpus = program.command("corpus").description("add and search text");
  readingOptions(corpus.command("add <paths...>"), "told from the file", "utf-8")
    .description("index files or folders, gzipped or not")
    .option("--name <name>", "the corpus to add them to (default: named after the path)")
    .action(action(add, "corpus"));
  corpus.command("add-wordnet").description("index WordNet's example sentences").action(action(addWordnet, "corpus"));
  searchCommands(corpus);
  corpus.command("list").description("the corpora; a star marks the chosen ones").action(action(list));
  corpus.command("files <name>").description("a corpus's files, and how each was read").action(action(listFiles));
  readingOptions(corpus.command("reread <name> <file>"), "as before", "as before")
    .description("read one file of a corpus again, in another format")
    .action(action(reread));
  corpus.command("choose <names...>").description("use only these for searches and Path 2").action(action(choose));
  corpus
    .command("remove <name> [file]")
    .description("take a corpus, or one of its files, out of the index")
    .action(action(remove));
}

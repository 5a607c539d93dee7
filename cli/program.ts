import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../common/paths.js";

type Definer = (program: Command) => void;

/** Each module with the commands that it defines. To load them all takes longer than most commands do. */
const MODULES: [names: string[], load: () => Promise<Definer>][] = [
  [["serve"], async () => (await import("./serve.js")).serveCommand],
  [["import"], async () => (await import("./import.js")).importCommand],
  [["sense"], async () => (await import("./sense.js")).senseCommand],
  [["concept"], async () => (await import("./concept.js")).conceptCommand],
  [["senses"], async () => (await import("./senses.js")).sensesCommand],
  [["concepts"], async () => (await import("./concepts.js")).conceptsCommand],
  [["faults"], async () => (await import("./faults.js")).faultsCommand],
  [["check"], async () => (await import("./check.js")).checkCommand],
  [["read"], async () => (await import("./read.js")).readCommand],
  [["seeds"], async () => (await import("./seeds.js")).seedsCommand],
  [["clone"], async () => (await import("./seeds.js")).cloneCommand],
  [["learn", "invert"], async () => (await import("./learn.js")).learnCommands],
  [["gaps"], async () => (await import("./gaps.js")).gapsCommand],
  [["runs"], async () => (await import("./runs.js")).runsCommand],
  [["worker"], async () => (await import("./worker.js")).workerCommand],
  [["models"], async () => (await import("./models.js")).modelsCommand],
  [["review"], async () => (await import("./review.js")).reviewCommand],
  [["coverage", "corpus"], async () => (await import("./corpus.js")).corpusCommand],
  [["experience"], async () => (await import("./experience.js")).experienceCommand],
  [["export"], async () => (await import("./export.js")).exportCommand],
  [["eval"], async () => (await import("./eval.js")).evalCommand],
  [["settings"], async () => (await import("./settings.js")).settingsCommand],
];

function bareProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  return new Command("lexwright")
    .description(description)
    .version(version)
    .option("--workspace <directory>", "where your work is kept (default: LEXWRIGHT_WORKSPACE, or ~/.lexwright)")
    .option("--model <name>", '"embedded", "none", a .gguf file, hf:USER/REPO/FILE, or a model at your endpoint')
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see how the command is used.");
}

/** The program with the command that some arguments name or, for help and for a mistyped name, with all. */
export async function createProgram(args: string[] = []): Promise<Command> {
  const [name = ""] = bareProgram().parseOptions(args).operands;
  const named = MODULES.filter(([names]) => names.includes(name));
  const program = bareProgram();
  for (const [, load] of named.length > 0 ? named : MODULES) (await load())(program);
  return program;
}

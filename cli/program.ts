import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../common/paths.js";
import { checkCommand } from "./check.js";
import { conceptCommand } from "./concept.js";
import { corpusCommand } from "./corpus.js";
import { evalCommand } from "./eval.js";
import { experienceCommand } from "./experience.js";
import { exportCommand } from "./export.js";
import { importCommand } from "./import.js";
import { learnCommands } from "./learn.js";
import { modelsCommand } from "./models.js";
import { reviewCommand } from "./review.js";
import { runsCommand } from "./runs.js";
import { cloneCommand, seedsCommand } from "./seeds.js";
import { senseCommand } from "./sense.js";
import { serveCommand } from "./serve.js";
import { settingsCommand } from "./settings.js";
import { workerCommand } from "./worker.js";

export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const program = new Command("lexwright")
    .description(description)
    .version(version)
    .option("--workspace <directory>", "where your work is kept (default: LEXWRIGHT_WORKSPACE, or ~/.lexwright)")
    .option("--model <name>", '"embedded", "none", a .gguf file, hf:USER/REPO/FILE, or a model at your endpoint')
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see how the command is used.");
  const commands = [
    serveCommand,
    importCommand,
    senseCommand,
    conceptCommand,
    checkCommand,
    seedsCommand,
    cloneCommand,
    learnCommands,
    runsCommand,
    workerCommand,
    modelsCommand,
    reviewCommand,
  ];
  for (const add of [...commands, corpusCommand, experienceCommand, exportCommand, evalCommand, settingsCommand])
    add(program);
  return program;
}

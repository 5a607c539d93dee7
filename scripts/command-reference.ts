// Writes docs/commands.md from the program's own definitions.
import { writeFileSync } from "node:fs";
import type { Command, Option } from "commander";
import { createProgram } from "../cli/program.js";
import { groupBy } from "../common/collections.js";
import { packagePath } from "../common/paths.js";

export const REFERENCE_PATH = packagePath("docs/commands.md");

/** A group such as `senses` is a command too where it has an action of its own, which commander does not make public. */
const runsItself = (command: Command): boolean => !!Reflect.get(command, "_actionHandler");

export const runnable = (parent: Command, above: string[] = []): { name: string; command: Command }[] =>
  parent.commands.flatMap((command) => {
    const path = [...above, command.name()];
    return [...(runsItself(command) ? [{ name: path.join(" "), command }] : []), ...runnable(command, path)];
  });

const row = (...cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

export async function commandReference(): Promise<string> {
  const program = await createProgram();
  const describe = (option: Option): string => program.createHelp().optionDescription(option);
  const commands = runnable(program);
  const uses = [{ name: "all", command: program }, ...commands].flatMap(({ name, command }) =>
    command.options.map((option) => ({ name, option })),
  );
  return [
    "# Commands",
    "",
    "Run them as `npx lexwright …` in a checkout. With `--json`, standard output holds one JSON value and progress goes to",
    "standard error. A failure exits with 1. `npm run docs` writes this page.",
    "",
    row("Command", "What it does"),
    "|---|---|",
    ...commands.map(({ name, command }) =>
      row(
        `\`${`${name} ${command
          .usage()
          .replace(/\[(options|command)\]/g, "")
          .trim()}`.trim()}\``,
        command.description(),
      ),
    ),
    "",
    row("Option", "Commands", "Meaning"),
    "|---|---|---|",
    ...[...groupBy(uses, ({ option }) => option.flags + describe(option)).values()].flatMap((group) =>
      group
        .slice(0, 1)
        .map(({ option }) => row(`\`${option.flags}\``, group.map(({ name }) => name).join(", "), describe(option))),
    ),
    "",
  ].join("\n");
}

if (process.argv.includes("--write")) writeFileSync(REFERENCE_PATH, await commandReference());

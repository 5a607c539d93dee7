import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { STEPS, type Step } from "../models/model.js";
import type { RunSettings } from "../runs/settings.js";
import { withCopyOf } from "../storage/copy.js";
import { isDiskFailure } from "../storage/failures.js";
import { DATABASE, Environment, Workspace } from "../workspace.js";
import { showDownloads } from "./progress.js";

export interface GlobalOptions {
  workspace?: string;
  model?: string;
  json?: boolean;
}

export interface Context<Own = object, Args = []> {
  workspace: Workspace;
  options: GlobalOptions & Own;
  /** The command's arguments. A variadic one is a list. */
  args: Args;
  /** Prints one JSON value with --json, and otherwise the text. */
  print(value: unknown, text: string | string[]): void;
}

/** Corpora and models can hold a terminal's control codes. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

export const say = (message: string): void => void process.stderr.write(`${printable(message)}\n`);

type Work<Own, Args> = (context: Context<Own, Args>) => unknown;
type Action = (...values: unknown[]) => Promise<void>;

async function inWorkspace<Own, Args>(
  command: Command,
  directory: string | undefined,
  work: Work<Own, Args>,
  brings?: "knowledge" | "corpus",
): Promise<void> {
  const options = command.optsWithGlobals() as GlobalOptions & Own;
  const workspace = new Workspace(directory, new Environment());
  const stopShowing = showDownloads(workspace.environment);
  const print: Context["print"] = (value, text) =>
    void process.stdout.write(
      `${options.json ? JSON.stringify(value, null, 2) : printable([text].flat().join("\n"))}\n`,
    );
  try {
    const starting = workspace.addStarterData(brings);
    // An import needs no corpus, so the starter corpus is indexed on another thread meanwhile.
    if (brings !== "knowledge") await starting;
    if (!options.model && command.options.some(({ long }) => long === "--validate-model"))
      await workspace.environment.findModels();
    const working = async (): Promise<unknown> =>
      work({ workspace, options, args: command.processedArgs as Args, print });
    await Promise.all([starting, working().finally(() => starting)]);
  } finally {
    stopShowing();
    await workspace.close();
  }
}

/** Makes a command's action: opens the workspace, gives a new one its starter data, and closes it afterwards. */
export function action<Own = object, Args = []>(work: Work<Own, Args>, brings?: "knowledge" | "corpus"): Action {
  return (...values) => {
    const command = values.at(-1) as Command;
    return inWorkspace(command, command.optsWithGlobals().workspace, work, brings);
  };
}

/**
 * An export must also rescue a workspace whose disk is full or read-only, where SQLite cannot even open it. So it then
 * works on a copy in the folder that it writes to, which must have room anyway.
 */
export function exportAction<Own>(work: Work<Own, [string]>, folderOf: (target: string) => string): Action {
  return async (...values) => {
    const command = values.at(-1) as Command;
    const directory = command.optsWithGlobals().workspace ?? new Environment().workspace;
    try {
      await inWorkspace(command, directory, work);
    } catch (error) {
      if (!isDiskFailure(error)) throw error;
      await withCopyOf(join(directory, DATABASE), folderOf(command.processedArgs[0]), error, (copy) =>
        inWorkspace(command, copy, work),
      );
      say(`${error.message} The export was made from a copy, so the workspace will not remember it.`);
    }
  };
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("It should be a whole number.");
  return Number(text);
}

export interface LimitOptions {
  concurrency?: string;
  requestsPerMinute?: string;
}

export type ModelOptions = LimitOptions & { timeout?: string } & { [Name in Step as `${Name}Model`]?: string };

export type MethodOptions = ModelOptions & Partial<Pick<RunSettings, "path" | "strategy" | "find" | "experience">>;

export const limitOptions = (command: Command): Command =>
  command
    .option("--concurrency <n>", "requests in flight at once (default: 4 for an endpoint)")
    .option("--requests-per-minute <n>", "the most requests to send in a minute");

export function modelOptions(command: Command): Command {
  for (const step of STEPS) command.option(`--${step}-model <name>`, `another model for the ${step} step`);
  return limitOptions(command).option("--timeout <seconds>", "how long to wait for an endpoint's reply (default: 60)");
}

export const runOptions = (command: Command): Command =>
  command
    .option("--max-tokens <n>", "stop once this many tokens are paid for")
    .option("--redis <url>", "send the seeds to workers through Redis");

export const validationOptions = (command: Command): Command =>
  modelOptions(command)
    .addOption(
      new Option("--strategy <name>", "how the model is asked (default: stepwise)").choices(["stepwise", "paper"]),
    )
    .option("--no-experience", "validate without lessons or past decisions");

export const methodOptions = (command: Command): Command =>
  validationOptions(command).addOption(
    new Option("--path <path>", "where sentences come from (default: llm)").choices(["llm", "corpus"]),
  );

export function settingsOf(environment: Environment, options: GlobalOptions & MethodOptions): RunSettings {
  const steps = Object.fromEntries(
    STEPS.flatMap((step) => (options[`${step}Model`] ? [[step, options[`${step}Model`]]] : [])),
  );
  return environment.runSettings({ ...options, steps });
}

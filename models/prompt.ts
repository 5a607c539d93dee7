import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import Handlebars from "handlebars";
import { digest, lazy, remembered, unique } from "../common/collections.js";
import { packagePath } from "../common/paths.js";
import type { Message } from "./model.js";

/** A template, which takes just the values that its type names. */
export interface Prompt<Values> {
  name: string;
  render(values: Values): Message[];
  /** Changes with the wording, that of its partials too, so that weights fitted on one wording are not used with another. */
  version(): string;
}

const engines = new Map<string, typeof Handlebars>();
const read = (path: string): string => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** Every template of a folder is a partial of the others, which is how a step carries the steps before it. */
function engineFor(folder: string): typeof Handlebars {
  const handlebars = Handlebars.create();
  const options = { noEscape: true, preventIndent: true, strict: true };
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".hbs")))
    handlebars.registerPartial(basename(file, ".hbs"), handlebars.compile(read(join(folder, file)), options));
  // Turns are collected as data and never parsed back out of text, so no sentence can pose as one.
  for (const role of ["system", "user", "assistant"] as const)
    handlebars.registerHelper(role, function (this: unknown, block: Handlebars.HelperOptions) {
      block.data.turns.push({ role, content: block.fn(this).trim() });
      return "";
    });
  return handlebars;
}

/** A template's text, and then that of each partial that it uses. */
function wordingOf(folder: string, name: string): string[] {
  const text = read(join(folder, `${name}.hbs`));
  const partials = Array.from(text.matchAll(/\{\{~?#?> *([\w-]+)/g), ([, partial = ""]) => partial);
  return [text, ...unique(partials).flatMap((partial) => wordingOf(folder, partial))];
}

/** The prompt in a template file of the package, such as "learning/prompts/judge". */
export function definePrompt<Values extends object>(path: string): Prompt<Values> {
  const [folder, name] = [resolve(packagePath("."), dirname(path)), basename(path)];
  return {
    name,
    render(values) {
      const turns: Message[] = [];
      remembered(engines, folder, () => engineFor(folder)).partials[name]?.(values, { data: { turns } });
      return turns;
    },
    version: lazy(() => digest(wordingOf(folder, name)).slice(0, 12)),
  };
}

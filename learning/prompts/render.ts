import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { lazy } from "../../common/collections.js";
import { packagePath } from "../../common/paths.js";

export interface Turn {
  role: "system" | "user" | "assistant";
  content: string;
}

/** Every template is also a partial, which is how a step carries the steps before it. */
const engine = lazy(() => {
  const handlebars = Handlebars.create();
  const directory = packagePath("learning/prompts");
  for (const file of readdirSync(directory).filter((name) => name.endsWith(".hbs"))) {
    const source = readFileSync(join(directory, file), "utf8").replaceAll("\r\n", "\n");
    handlebars.registerPartial(file.slice(0, -4), handlebars.compile(source, { noEscape: true, preventIndent: true }));
  }
  // Turns are collected as data and never parsed back out of text, so no sentence can pose as one.
  for (const role of ["system", "user", "assistant"] as const)
    handlebars.registerHelper(role, function (this: unknown, options: Handlebars.HelperOptions) {
      options.data.turns.push({ role, content: options.fn(this).trim() });
      return "";
    });
  return handlebars;
});

export function render(name: string, values: object): Turn[] {
  const turns: Turn[] = [];
  engine().partials[name](values, { data: { turns } });
  return turns;
}

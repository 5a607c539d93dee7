import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { packagePath } from "../../common/paths.js";
import { folder } from "../support/cleanup.js";
import { launch, onPath } from "../support/programs.js";

const END_OF_STEP = "-- end of step --";
const OPENING = `set -e; cd "$CHECKOUT"; npx() { [ "$1" = lexwright ] && "$NODE" bin/lexwright.js "\${@:2}"; }`;

/** Each block of commands on the page, with the output that is shown after it. */
function stepsOf(page: string) {
  const blocks = marked.lexer(page).filter(({ type }) => type === "code");
  return blocks.flatMap(({ lang, text }, at) => {
    const next = blocks[at + 1];
    return lang === "sh" ? [{ commands: text, shown: next?.lang === "text" ? next.text : "" }] : [];
  });
}

/** Spacing may differ, and so may scores, which move with every fit. */
const loosely = (text: string) => text.replace(/\b[01]\.\d\d\b/g, "SCORE").replace(/\s+/g, " ");

function expectShown(output: string, shown: string) {
  let rest = loosely(output);
  for (const part of loosely(shown).split("…")) {
    expect(rest).toContain(part.trim());
    rest = rest.slice(rest.indexOf(part.trim()) + part.trim().length);
  }
}

test.skipIf(!onPath("bash"))("the tutorial's commands print what it shows, and export its three senses", async () => {
  const steps = stepsOf(readFileSync(packagePath("docs/tutorial.md"), "utf8"));
  const script = [OPENING, ...steps.map(({ commands }) => `${commands}\necho "${END_OF_STEP}"`)].join("\n");
  const [home, models] = [folder(), folder()];
  const variables = { HOME: home, LEXWRIGHT_MODELS: models, CHECKOUT: packagePath("."), NODE: process.execPath };
  const shell = launch("bash", ["-c", script], variables);
  expect(await shell.ended, shell.stderr).toBe(0);

  const outputs = shell.stdout.split(END_OF_STEP);
  for (const [at, { shown }] of steps.entries()) expectShown(outputs[at], shown);

  const sensesOf = (word: string) =>
    JSON.parse(readFileSync(join(home, "lexwright-tutorial/knowledge/words", `${word}.word`), "utf8")).senses;
  expect(sensesOf("PUT")).toEqual({ "PUT-V1": expect.objectContaining({ WORD: "PUT" }) });
  expect(sensesOf("PUT")["PUT-V1"]["SEM-STRUC"]).toHaveProperty("POSTPONE");
  expect(sensesOf("CALL")["CALL-V2"]["SEM-STRUC"]).toHaveProperty("CANCEL");
  expect(sensesOf("TAKE")["TAKE-V1"]["SEM-STRUC"]).toHaveProperty("HIRE");
  expect(readdirSync(models)).toEqual([]);
});

import type { Command } from "commander";
import { UserError } from "../common/errors.js";
import { type Report, type ReportedWord, readingReport } from "../reading/report.js";
import { fillerInWords } from "../reading/tmr/tmr.js";
import { readerOf } from "../runs/readers.js";
import { action, type Context } from "./context.js";

const RIVALS_SHOWN = 3;

function wordLines({ word, sense, pending, bindings, others }: ReportedWord): string[] {
  const bound = Object.entries(bindings).flatMap(([variable, filler]) =>
    variable === "$VAR0" ? [] : `${variable}=${filler}`,
  );
  const lack = others.length ? "no sense fits" : "no sense in the lexicon";
  const rivals = others.slice(0, RIVALS_SHOWN).map((other) => `    not ${other.sense}: ${other.reason}`);
  return [
    [word, sense ? `${sense}${pending ? " (pending)" : ""}` : lack, bound.join(" ")].join("\t").trimEnd(),
    ...rivals,
  ];
}

function linesOf({ words, tmr }: Report): string[] {
  const frames = tmr.frames.flatMap(({ id, slots }) => [
    id,
    ...Object.entries(slots).map(([slot, fillers]) => `  ${slot} ${fillers.map(fillerInWords).join(", ")}`),
  ]);
  const uncomposed = tmr.uncomposed.map(({ words, reason }) => `Not composed: “${words}”, as ${reason}.`);
  const gaps =
    words.filter(({ sense }) => !sense).length > 0 ? ["`lexwright invert` teaches a word that has no sense."] : [];
  return [...words.flatMap(wordLines), "", ...frames, ...(uncomposed.length ? ["", ...uncomposed] : []), ...gaps];
}

async function read({
  workspace,
  options,
  args: [words],
  print,
}: Context<{ learned?: boolean }, [string[]]>): Promise<void> {
  const sentence = words.join(" ");
  if (!sentence.trim()) throw new UserError('Give a sentence to read, such as "The bank hired a clerk."');
  const reader = await readerOf(workspace, { withPending: options.learned });
  const report = readingReport(reader.read(sentence), reader);
  print(report, linesOf(report));
}

export function readCommand(program: Command): void {
  program
    .command("read <sentence...>")
    .description("show the senses that a sentence's words have, and the meaning that they compose")
    .option("--learned", "read with the pending entries too")
    .action(action(read));
}

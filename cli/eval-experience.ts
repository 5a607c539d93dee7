import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { parseJsonLines } from "../common/json.js";
import { packagePath } from "../common/paths.js";
import { labelSchema } from "../evaluation/entries.js";
import {
  type ExperienceOptions,
  evaluateExperience,
  houseStyleSchema,
  type StyleResult,
  type Tally,
} from "../evaluation/experience.js";
import { action, type Context, type ModelOptions, modelOptions, settingsOf, wholeNumber } from "./context.js";
import { progressBar } from "./progress.js";

type Options = ModelOptions & ExperienceOptions & { styles?: string };

const ratio = (part: number, whole: number): string =>
  `${part} of ${whole}${whole ? ` (${(part / whole).toFixed(2)})` : ""}`;

function styleLines({ name, welcomes, without, refitAlone, experience, typed, lessons }: StyleResult): string[] {
  const line = (label: string, tally: Tally): string => {
    const styled = welcomes
      ? `${tally.styled} welcome ones`
      : `${ratio(without.styled - tally.styledKept, without.styled)} offending ones go`;
    const parts = [
      `${ratio(tally.right, tally.accepted)} right`,
      ...(welcomes || without.styled ? [styled] : []),
      `${ratio(tally.othersKept, without.othersKept)} others stay`,
    ];
    return `  ${label}: ${parts.join(", ")}`;
  };
  const told = [...new Set(lessons.flat())].map(
    (text) => `    in ${lessons.filter((drawn) => drawn.includes(text)).length} of ${lessons.length} draws: ${text}`,
  );
  return [
    name,
    line("without experience", without),
    line("the refit alone", refitAlone),
    line("with lessons", experience),
    ...told,
    line("typed as a rule", typed),
  ];
}

async function measure({ workspace, options, args, print }: Context<Options, [string | undefined]>): Promise<void> {
  const [file = packagePath("data/labels/entries.dev.jsonl")] = args;
  const { styles: stylesFile = packagePath("data/labels/styles.dev.jsonl") } = options;
  const labels = parseJsonLines(readFileSync(file), labelSchema, file);
  const styles = parseJsonLines(readFileSync(stylesFile), houseStyleSchema, stylesFile);
  const settings = settingsOf(workspace.environment, options);
  const bar = progressBar("Evaluating");
  const result = await evaluateExperience(workspace, settings, labels, styles, {
    ...options,
    progress: bar.show,
  }).finally(bar.stop);
  print(result, [
    `${result.model}: ${result.decisions} decisions on ${result.taughtSeeds} seeds, then runs on ${result.testedSeeds} others. The counts are sums over ${result.draws} draws.`,
    ...result.styles.flatMap(styleLines),
    ...result.notices,
  ]);
}

export function evalExperienceCommand(evaluate: Command): void {
  modelOptions(evaluate.command("experience [file]"))
    .description("what decisions in a house style teach, on lines of {seed, pattern, right} (default: the dev labels)")
    .option("--styles <file>", "lines of {name, right, reasons, entries: {seed: [pattern]}} (default: the dev styles)")
    .option("--limit <n>", "use only the first seeds", wholeNumber, 150)
    .option("--decisions <n>", "how many to replay", wholeNumber, 60)
    .option("--draws <n>", "how many times to draw the seeds and the decisions", wholeNumber, 3)
    .option("--no-reasons", "replay the verdicts alone")
    .option("--explained", "give most wrong entries a reason of their own too, which makes a style harder to tell")
    .action(action(measure));
}

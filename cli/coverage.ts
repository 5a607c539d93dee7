import type { Command } from "commander";
import { percentage } from "../common/percentage.js";
import { counted } from "../common/wording.js";
import { CAVEAT, type Coverage } from "../corpus/coverage.js";
import { SENTENCE_SHARE } from "../runs/domain/read-sample.js";
import { type Survey, surveyed } from "../runs/domain/survey.js";
import { findCoverage } from "../runs/gaps.js";
import type { Workspace } from "../workspace.js";
import { action, type Context } from "./context.js";
import { progressBar } from "./progress.js";

const LACKING_SHOWN = 8;
export const NO_CORPUS = "No chosen corpus has any words. Add one with `lexwright corpus add PATH`.";

/** Shows a bar if some files have yet to be counted. */
export async function coverageWithProgress(workspace: Workspace): Promise<Coverage> {
  const { words } = workspace.corpus.countingState();
  const bar = progressBar("Counting");
  try {
    return await findCoverage(workspace, (done) => bar.show(done, words, "words"));
  } finally {
    bar.stop();
  }
}

export async function surveyWithProgress<Result>(workspace: Workspace, survey: Survey<Result>): Promise<Result> {
  const bar = progressBar("Reading");
  try {
    return await surveyed(workspace, survey, { progress: (share) => bar.show(Math.round(100 * share), 100, "") });
  } finally {
    bar.stop();
  }
}

async function showCoverage({ workspace, print }: Context<object, unknown>): Promise<void> {
  const { lacking, ...coverage } = await coverageWithProgress(workspace);
  const { tokens, share, history, added } = coverage;
  const sentences = await surveyWithProgress(workspace, SENTENCE_SHARE);
  const corpora = workspace.corpus.chosen();
  const parts = coverage.parts.map((part) => {
    const commonest = lacking.filter(({ kind }) => kind === part.part).slice(0, LACKING_SHOWN);
    return { ...part, lacking: commonest.map(({ lemma, count }) => ({ lemma, count })) };
  });
  const rows = parts
    .filter((part) => part.tokens)
    .map((part) => {
      const lacks = part.lacking.length ? `; lacks ${part.lacking.map(({ lemma }) => lemma).join(", ")}` : "";
      return `  ${`${part.part}s`.padEnd(12)}${percentage(part.share).padStart(6)} of ${part.tokens.toLocaleString("en")}${lacks}`;
    });
  const rise = `${counted(added, "approved or added sense")} raised it from ${percentage(history[0]?.share ?? 0, 2)} to ${percentage(share, 2)}.`;
  const lines = [
    `The lexicon has ${percentage(share)} of the ${counted(tokens, "use")} of content words and expressions in ${corpora.join(", ")}.`,
    ...rows,
    ...(history.length > 1 ? [rise] : []),
    `Every content word has a sense that fits in ${percentage(sentences.share)} of the ${counted(sentences.read, "sentence")} read.`,
    CAVEAT,
    "`lexwright gaps --untried --learn` learns the commonest words and expressions that it lacks.",
  ];
  print({ ...coverage, parts, sentences, corpora, note: CAVEAT }, tokens ? lines : NO_CORPUS);
}

export function coverageCommand(program: Command): void {
  program
    .command("coverage")
    .description("how many of the chosen corpora's content words and expressions the lexicon has")
    .action(action(showCoverage));
}

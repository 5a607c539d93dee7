// Fits the weights that rank missing senses, or measures their list against labels. docs/gaps.md says how to run it.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { packagePath } from "../common/paths.js";
import { comparisonToFit, type Example, fitScorer } from "../evaluation/fitting/fit.js";
import { MISSING_SENSE } from "../runs/domain/assess.js";
import { listGaps } from "../runs/domain/list.js";
import { KNOWN_WORDS } from "../runs/domain/missing-senses.js";
import { lastSurvey, surveyed } from "../runs/domain/survey.js";
import { saveFits } from "../runs/fits.js";
import { Workspace } from "../workspace.js";

interface Label {
  corpus: string;
  word: string;
  category: string;
  missing: boolean;
}

/** A workspace in which just one corpus is chosen, with the name that its labels have. */
interface Domain {
  corpus: string;
  workspace: Workspace;
}

const FIRST = 20;
const PENALTY = 0.1;

const labels = readFileSync(packagePath("data/labels/missing-senses.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): Label => JSON.parse(line));
const labelOf = (corpus: string, word: string, category: string): boolean | undefined =>
  labels.find((label) => label.corpus === corpus && label.word === word && label.category === category)?.missing;

function report(corpus: string, first: { word: string; right?: boolean }[]): void {
  console.log(`${corpus}: of the first ${first.length}, ${first.filter(({ right }) => right).length} are missing.`);
  console.log(first.map(({ word, right }) => `${word}: ${right ?? "unlabelled"}`).join(", "));
}

async function measure({ corpus, workspace }: Domain): Promise<void> {
  await surveyed(workspace, KNOWN_WORDS);
  const gaps = await listGaps(workspace, "senses", FIRST, {});
  report(
    corpus,
    gaps.map(({ expression: word, category }) => ({ word, right: labelOf(corpus, word, category) })),
  );
}

/** The fit is saved in the first workspace. A word is held out in all corpora together. */
async function fit(domains: Domain[], { workspace: first }: Domain): Promise<void> {
  const basis = await comparisonToFit(first.likeness);
  const examples: (Example & { corpus: string; word: string })[] = [];
  for (const { corpus, workspace } of domains) {
    const last = lastSurvey(workspace, KNOWN_WORDS);
    const isUsable = last?.isCurrent && last.result.every((one) => one.basis === basis);
    for (const { word, category, features } of isUsable ? last.result : await KNOWN_WORDS.make(workspace, {})) {
      const [right, group] = [labelOf(corpus, word, category), labels.findIndex((label) => label.word === word)];
      if (right !== undefined) examples.push({ corpus, word, features, right, group });
    }
  }
  const fitted = fitScorer(MISSING_SENSE, { basis }, examples, { penalty: PENALTY });
  await saveFits(first.fits, [fitted.fit]);
  const ranked = fitted.heldOut.sort((a, b) => b.odds - a.odds);
  for (const { corpus } of domains) report(corpus, ranked.filter((one) => one.corpus === corpus).slice(0, FIRST));
}

const { values: options, positionals } = parseArgs({ options: { fit: { type: "boolean" } }, allowPositionals: true });
const domains = positionals.map((pair): Domain => {
  const [corpus = "", directory] = pair.split("=");
  return { corpus, workspace: new Workspace(directory) };
});
if (options.fit && domains[0]) await fit(domains, domains[0]);
else for (const domain of domains) await measure(domain);
for (const { workspace } of domains) await workspace.close();

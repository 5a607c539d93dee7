// Fits the weights that rank missing senses, or measures their list against labels. docs/gaps.md says how to run it.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { packagePath } from "../common/paths.js";
import { comparisonToFit, fitScorer } from "../evaluation/fitting/fit.js";
import { MISSING_SENSE } from "../runs/domain/assess.js";
import { listGaps } from "../runs/domain/list.js";
import { KNOWN_WORDS } from "../runs/domain/missing-senses.js";
import { surveyed } from "../runs/domain/survey.js";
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
const PENALTY = 0.3;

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

/** The fit is saved in the workspace, and the list is reported for words that were held out. */
async function fit({ corpus, workspace }: Domain): Promise<void> {
  const basis = await comparisonToFit(workspace.likeness);
  const examples = (await KNOWN_WORDS.make(workspace, {})).flatMap(({ word, category, features }, group) => {
    const right = labelOf(corpus, word, category);
    return right === undefined ? [] : { word, features, right, group };
  });
  const fitted = fitScorer(MISSING_SENSE, { basis }, examples, { penalty: PENALTY });
  await saveFits(workspace.fits, [fitted.fit]);
  report(corpus, fitted.heldOut.sort((a, b) => b.odds - a.odds).slice(0, FIRST));
}

const { values: options, positionals } = parseArgs({ options: { fit: { type: "boolean" } }, allowPositionals: true });
for (const pair of positionals) {
  const [corpus = "", directory] = pair.split("=");
  const workspace = new Workspace(directory);
  await (options.fit ? fit : measure)({ corpus, workspace });
  await workspace.close();
}

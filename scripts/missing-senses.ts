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

const FIRST = 20;
const PENALTY = 0.1;

const { values: options } = parseArgs({
  options: { workspace: { type: "string" }, corpus: { type: "string" }, fit: { type: "boolean" } },
});
const labels = readFileSync(packagePath("data/labels/missing-senses.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): Label => JSON.parse(line))
  .filter(({ corpus }) => corpus === options.corpus);
const labelOf = (word: string, category: string): boolean | undefined =>
  labels.find((label) => label.word === word && label.category === category)?.missing;

function report(first: { word: string; right?: boolean }[]): void {
  console.log(first.map(({ word, right }) => `${word}: ${right ?? "unlabelled"}`).join(", "));
  console.log(`Of the first ${first.length}, ${first.filter(({ right }) => right).length} are really missing.`);
}

const workspace = new Workspace(options.workspace);
if (options.fit) {
  const basis = await comparisonToFit(workspace.likeness);
  const examples = (await KNOWN_WORDS.make(workspace, {})).flatMap(({ word, category, features }, group) => {
    const right = labelOf(word, category);
    return right === undefined ? [] : { word, features, right, group };
  });
  const { fit, heldOut } = fitScorer(MISSING_SENSE, { basis }, examples, { penalty: PENALTY });
  await saveFits(workspace.fits, [fit]);
  report(heldOut.sort((a, b) => b.odds - a.odds).slice(0, FIRST));
} else {
  await surveyed(workspace, KNOWN_WORDS);
  const gaps = await listGaps(workspace, "senses", FIRST, {});
  report(gaps.map(({ expression, category }) => ({ word: expression, right: labelOf(expression, category) })));
}
await workspace.close();

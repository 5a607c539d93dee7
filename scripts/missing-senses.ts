// Fits the weights that rank missing senses, or measures their list against labels. docs/gaps.md says how to run it.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { type ZodType, z } from "zod";
import { groupBy } from "../common/collections.js";
import { parseJsonLines } from "../common/json.js";
import { packagePath } from "../common/paths.js";
import { CATEGORIES } from "../english/pattern.js";
import { comparisonToFit, type Example, fitScorer } from "../evaluation/fitting/fit.js";
import type { Comparers } from "../learning/types.js";
import { MISSING_SENSE } from "../runs/domain/assess.js";
import { HELD_SENSE, heldFeatures, mainDictionarySenses, type Named } from "../runs/domain/held.js";
import { listGaps } from "../runs/domain/list.js";
import { KNOWN_WORDS } from "../runs/domain/missing-senses.js";
import { surveyed } from "../runs/domain/survey.js";
import { saveFits } from "../runs/fits.js";
import { Workspace } from "../workspace.js";

const WORD = { word: z.string(), category: z.enum(CATEGORIES) };
const missingSchema = z.object({ corpus: z.string(), ...WORD, missing: z.boolean() });
const heldSchema = z.object({ ...WORD, gloss: z.string(), held: z.boolean() });

/** A workspace in which just one corpus is chosen, with the name that its labels have. */
interface Domain {
  corpus: string;
  workspace: Workspace;
}

const FIRST = 20;
const PENALTY = 0.3;

const labelsIn = <Own>(name: string, schema: ZodType<Own>): Own[] =>
  parseJsonLines(readFileSync(packagePath(`data/labels/${name}.jsonl`)), schema, name);
const labels = labelsIn("missing-senses", missingSchema);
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

/** Which of the glossary's senses the lexicon holds. */
async function fitHeld(workspace: Workspace, basis: string): Promise<void> {
  const { lexicon, likeness } = workspace;
  const comparers: Comparers = { compare: (queries, texts) => likeness.compare(queries, texts) };
  const byWord = groupBy(labelsIn("held-senses", heldSchema), ({ word, category }) => `${category} ${word}`);
  const examples: Example[] = [];
  for (const [group, own] of [...byWord.values()].entries()) {
    const named = own[0] as Named;
    const listed = mainDictionarySenses(named);
    for (const [at, features] of (await heldFeatures(lexicon, named, listed, comparers)).entries()) {
      const right = own.find(({ gloss }) => gloss === listed[at]?.gloss)?.held;
      if (right !== undefined) examples.push({ features, right, group });
    }
  }
  const { fit, heldOut } = fitScorer(HELD_SENSE, { basis }, examples, { penalty: PENALTY });
  await saveFits(workspace.fits, [fit]);
  const told = heldOut.filter(({ odds, right }) => odds > 0 === right);
  console.log(`Whether a sense is held is told rightly for ${told.length} of ${heldOut.length} held-out ones.`);
}

/** The fits are saved in the workspace, and the list is reported for words that were held out. */
async function fit({ corpus, workspace }: Domain): Promise<void> {
  const basis = await comparisonToFit(workspace.likeness);
  await fitHeld(workspace, basis);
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

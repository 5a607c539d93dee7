// How often Path 2 gives the model the one hit in 50 that has the seed's meaning. docs/evaluation.md says how to run it.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { remembered } from "../common/collections.js";
import { parseJsonLines } from "../common/json.js";
import { comparisonToFit, fitScorer } from "../evaluation/fitting/fit.js";
import { haystacksOf } from "../evaluation/haystacks.js";
import { share } from "../evaluation/measure.js";
import { exampleSchema } from "../experience/types.js";
import { shownOf } from "../learning/seeds/card.js";
import { SENTENCES_GIVEN } from "../learning/sentences/attest.js";
import { describeHits, HIT } from "../learning/sentences/likeliest.js";
import type { Blank, VerbChances } from "../models/cloze.js";
import { type Features, weigh, weightsFor } from "../models/scorer.js";
import { fitsOf, saveFits } from "../runs/fits.js";
import { Workspace } from "../workspace.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { workspace: { type: "string" }, fit: { type: "boolean" }, "no-blanks": { type: "boolean" } },
});
const [file = ""] = positionals;
const workspace = new Workspace(options.workspace);
const { likeness, fits } = workspace;
await comparisonToFit(likeness);

const cloze = options["no-blanks"] ? undefined : workspace.cloze;
// The same sentences are hay for many seeds.
const guessed = new Map<string, Promise<VerbChances[] | undefined>>();
async function verbsFor(blanks: Blank[]): Promise<VerbChances[] | undefined> {
  const guesses = blanks.map((blank) =>
    remembered(guessed, JSON.stringify(blank), async () => cloze?.verbsFor([blank])),
  );
  const answers = await Promise.all(guesses);
  return answers.every((answer) => answer !== undefined) ? answers.flat() : undefined;
}
const readers = { compare: likeness.compare.bind(likeness), verbsFor };

const stacks: { needles: Features[]; hay: Features[]; real: number }[] = [];
let kind = "unencoded";
for (const { seed, mwe, needles, hay, real } of haystacksOf(parseJsonLines(readFileSync(file), exampleSchema, file))) {
  const { features, basis } = await describeHits({ seed: shownOf(seed), pattern: mwe }, [...needles, ...hay], readers);
  stacks.push({ needles: features.slice(0, needles.length), hay: features.slice(needles.length), real });
  kind = basis;
}

if (options.fit) {
  const examples = stacks.flatMap(({ needles, hay }, group) => [
    ...needles.map((features) => ({ features, right: true, group })),
    ...hay.map((features) => ({ features, right: false, group })),
  ]);
  await saveFits(fits, [fitScorer(HIT, { basis: kind }, examples, { penalty: 0.1 }).fit]);
}
const weights = weightsFor(HIT, kind, await fitsOf(fits));
await workspace.close();

const odds = (features: Features): number => weigh(weights, features);
/** For each needle, how much hay is ranked as high or higher. */
const ranks = stacks.flatMap(({ needles, hay }) =>
  needles.map((needle) => hay.filter((other) => odds(other) >= odds(needle)).length),
);
const within = (places: number) => share(ranks.map((rank) => rank < places));
const { rate, interval } = within(SENTENCES_GIVEN);
const ends = interval.map((end) => end.toFixed(2)).join(" to ");
const curve = [1, 4, 6, 8, 20].map((places) => `${places}: ${within(places).rate.toFixed(2)}`).join(", ");
console.log(`${kind}: ${rate.toFixed(3)} (${ends}) of ${ranks.length} are given to the model. In the first ${curve}`);
const pairs = stacks.flatMap(({ needles, hay, real }) =>
  needles.flatMap((needle) => hay.slice(0, real).map((other) => odds(needle) > odds(other))),
);
console.log(`Ranked above a real sentence in another sense: ${share(pairs).rate.toFixed(2)} of ${pairs.length} pairs`);

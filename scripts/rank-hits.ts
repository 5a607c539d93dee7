// How often Path 2 gives the model the one hit in 50 that has the seed's meaning. docs/sentences.md says how to run it.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parseJsonLines } from "../common/json.js";
import { fitLogistic } from "../common/logistic.js";
import { Environment } from "../environment.js";
import { haystacksOf } from "../evaluation/haystacks.js";
import { share } from "../evaluation/measure.js";
import { exampleSchema } from "../experience/types.js";
import { weigh } from "../learning/ranking/weights.js";
import { SENTENCES_GIVEN } from "../learning/sentences/attest.js";
import { describeHits, HIT_WEIGHTS_PATH, shippedHitWeights } from "../learning/sentences/likeliest.js";
import type { Features } from "../learning/types.js";
import { Likeness } from "../models/likeness.js";

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { fit: { type: "boolean" } } });
const [file = ""] = positionals;
const environment = new Environment();
const likeness = Likeness.named(environment.encoderName, environment.modelStore);

const stacks: { needles: Features[]; hay: Features[] }[] = [];
for (const { seed, mwe, needles, hay } of haystacksOf(parseJsonLines(readFileSync(file), exampleSchema, file))) {
  const { features } = await describeHits(
    { seed, pattern: mwe },
    [...needles, ...hay],
    likeness.compare.bind(likeness),
  );
  stacks.push({ needles: features.slice(0, needles.length), hay: features.slice(needles.length) });
}

const weights = shippedHitWeights();
const kind = (await likeness.compare([], [])).encoded ? "encoded" : "unencoded";
if (options.fit) {
  const examples = stacks.flatMap(({ needles, hay }) => [
    ...needles.map((features) => ({ features, right: true })),
    ...hay.map((features) => ({ features, right: false })),
  ]);
  weights[kind] = fitLogistic(examples, { penalty: 0.1 });
  writeFileSync(HIT_WEIGHTS_PATH, `${JSON.stringify(weights, null, 2)}\n`);
}

/** For each needle, how much hay is ranked as high or higher. */
const ranksBy = (odds: (features: Features) => number): number[] =>
  stacks.flatMap(({ needles, hay }) =>
    needles.map((needle) => hay.filter((other) => odds(other) >= odds(needle)).length),
  );

function report(name: string, ranks: number[]): void {
  const within = (places: number) => share(ranks.map((rank) => rank < places));
  const { rate, interval } = within(SENTENCES_GIVEN);
  const curve = [1, 8, 12, 16, 20].map((places) => `${places}: ${within(places).rate.toFixed(2)}`).join(", ");
  const ends = interval.map((end) => end.toFixed(2)).join(" to ");
  console.log(
    `${name}: ${rate.toFixed(2)} (${ends}) of ${ranks.length} in the first ${SENTENCES_GIVEN}; in the first ${curve}`,
  );
}

report(
  "All the evidence",
  ranksBy((features) => weigh(weights[kind], features)),
);
report(
  "The window's likeness alone",
  ranksBy((features) => features["window: like the meaning"] ?? 0),
);

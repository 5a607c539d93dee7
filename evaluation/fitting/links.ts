// Trains the weights that decide whether a particle belongs to a verb: tsx evaluation/fitting/links.ts occurrences.dev.jsonl
import { readFileSync, writeFileSync } from "node:fs";
import { shuffled, sum, unique } from "../../common/collections.js";
import { linkFeatures } from "../../corpus/features.js";
import { expressionOf, links, match, tokensForMatching, WEIGHTS_PATH, type Weights } from "../../corpus/match.js";

const EPOCHS = 40;
const RATE = 0.15;
const DECAY = 0.02;
const FOLDS = 5;

const items = readFileSync(process.argv[2], "utf8")
  .trim()
  .split("\n")
  .map((line) => {
    const { mwe, sentence, occurs } = JSON.parse(line);
    const expression = expressionOf(mwe);
    const tokens = tokensForMatching(sentence);
    const pairs = expression.parts.length === 1 ? links(tokens, expression.forms, expression.parts[0].forms) : [];
    return {
      mwe,
      sentence,
      occurs,
      expression,
      bags: pairs.map(([from, to]) => linkFeatures(tokens, from, to, expression.verb)),
    };
  });

/** Logistic regression by AdaGrad. A sentence is labelled, not a link, so its best link takes the credit or blame. */
function train(examples: typeof items): Weights {
  const weights: Weights = new Map();
  const squares = new Map<string, number>();
  const odds = (features: string[]): number => sum(features.map((feature) => weights.get(feature) ?? 0));
  const order = shuffled(
    examples.filter(({ bags }) => bags.length),
    "links",
  );
  for (let epoch = 0; epoch < EPOCHS; epoch++)
    for (const { bags, occurs } of order) {
      const best = bags.reduce((a, b) => (odds(b) > odds(a) ? b : a));
      const error = Number(occurs) - 1 / (1 + Math.exp(-odds(best)));
      for (const feature of best) {
        const weight = weights.get(feature) ?? 0;
        const gradient = error - DECAY * weight;
        const square = (squares.get(feature) ?? 1) + gradient ** 2;
        squares.set(feature, square);
        weights.set(feature, weight + (RATE * gradient) / Math.sqrt(square));
      }
    }
  return weights;
}

const expressions = unique(items.map(({ mwe }) => mwe));
const counts = { right: 0, extra: 0, missed: 0 };
for (let fold = 0; fold < FOLDS; fold++) {
  const held = ({ mwe }: { mwe: string }): boolean => expressions.indexOf(mwe) % FOLDS === fold;
  const weights = train(items.filter((item) => !held(item)));
  for (const { mwe, sentence, expression, occurs } of items.filter(held)) {
    const found = !!match(sentence, expression, null, weights);
    if (found || occurs) counts[found && occurs ? "right" : found ? "extra" : "missed"]++;
    if (found !== occurs && process.argv.includes("--errors"))
      console.log(found ? "extra " : "missed", mwe, "|", sentence);
  }
}
console.log(
  "Cross-validated by expression:",
  counts,
  "F1",
  (2 * counts.right) / (2 * counts.right + counts.extra + counts.missed),
);

const kept = [...train(items)].filter(([, weight]) => Math.abs(weight) >= 0.02).sort(([a], [b]) => (a < b ? -1 : 1));
const about = "Trained by evaluation/fitting/links.ts on labels read from the trees of UD English-EWT (CC BY-SA 4.0).";
const weights = Object.fromEntries(kept.map(([feature, weight]) => [feature, Number(weight.toFixed(2))]));
writeFileSync(WEIGHTS_PATH, `${JSON.stringify({ version: 1, about, weights }, null, 2)}\n`);

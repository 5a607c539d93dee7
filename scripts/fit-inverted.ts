// Fits data/inverted.json on a workspace that holds the lab's lexicon. docs/unknown-words.md says how to run it.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { fitDictionaries, fitModel } from "../evaluation/fitting/inverted.js";
import { GOALS, INVERTED_PATH, shippedInvertedWeights } from "../learning/inverted/weights.js";
import { Workspace } from "../workspace.js";

const { values: options } = parseArgs({
  options: {
    workspace: { type: "string" },
    model: { type: "string", default: "none" },
    goal: { type: "string", multiple: true, default: [...GOALS] },
    count: { type: "string", default: "500" },
    verdicts: { type: "boolean", default: false },
  },
});
const stores = new Workspace(options.workspace);
const settings = stores.environment.runSettings({ model: options.model });
const weights = shippedInvertedWeights();

for (const goal of GOALS.filter((one) => options.goal.includes(one))) {
  const fitting = { stores, settings, goal, weights, count: Number(options.count) };
  const figures = await (settings.model === "none" ? fitDictionaries(fitting) : fitModel(fitting, options.verdicts));
  // Another goal may have been fitted meanwhile, by another process.
  const stored = JSON.parse(readFileSync(INVERTED_PATH, "utf8"));
  writeFileSync(INVERTED_PATH, `${JSON.stringify({ ...stored, [goal]: weights[goal] }, null, 2)}\n`);
  console.log(`${goal}: ${figures}`);
}
await stores.close();

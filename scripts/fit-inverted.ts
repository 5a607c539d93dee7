// Fits inverted learning on a workspace's lexicon, into its fits.json. docs/unknown-words.md says how to run it.
import { parseArgs } from "node:util";
import { fitDictionaries, fitModel } from "../evaluation/fitting/inverted.js";
import { GOALS } from "../learning/inverted/rank.js";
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

for (const goal of GOALS.filter((one) => options.goal.includes(one))) {
  const fitting = { stores, settings, goal, count: Number(options.count) };
  const figures = await (settings.model === "none" ? fitDictionaries(fitting) : fitModel(fitting, options.verdicts));
  console.log(`${goal}: ${figures}`);
}
await stores.close();

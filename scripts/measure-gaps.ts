// Measures inverted learning on the gaps of a workspace's corpus, or fits it there. docs/unknown-words.md says how to run it.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parseJsonLines } from "../common/json.js";
import { fitGaps } from "../evaluation/gaps/fit.js";
import { evaluateGaps, gapLabelSchema, gapsToLabel, labelledGaps } from "../evaluation/gaps/measure.js";
import { Workspace } from "../workspace.js";

/** Replies that are being recorded come many at a time, and slowly. */
const PATIENT = { timeout: 3600, concurrency: 50 };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workspace: { type: "string" },
    model: { type: "string", default: "none" },
    count: { type: "string", default: "50" },
    fit: { type: "boolean", default: false },
    // For a domain without labels: draw only the nouns that no dictionary has.
    unlisted: { type: "boolean", default: false },
    recording: { type: "boolean", default: false },
    unlabelled: { type: "string" },
  },
});
const [file = "", ...domains] = positionals;
const [all, count] = [parseJsonLines(readFileSync(file), gapLabelSchema, file), Number(options.count)];
const labels = domains.flatMap((domain) => all.filter((label) => label.domain === domain).slice(0, count));
const stores = new Workspace(options.workspace);
const settings = stores.environment.runSettings({ model: options.model, ...(options.recording && PATIENT) });
const gaps = labels.length ? await labelledGaps(stores, labels) : await gapsToLabel(stores, count, options.unlisted);

if (options.fit) console.log(await fitGaps(stores, settings, gaps));
else {
  const { unlabelled, ...figures } = await evaluateGaps(stores, settings, gaps);
  if (options.unlabelled)
    writeFileSync(options.unlabelled, unlabelled.map((gap) => `${JSON.stringify(gap)}\n`).join(""));
  console.log(JSON.stringify({ ...figures, unlabelled: unlabelled.length }));
}
await stores.close();

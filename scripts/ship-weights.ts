// Makes a workspace's fits the shipped weights, in this checkout's data/. docs/evaluation.md says how to run it.
import { writeFileSync } from "node:fs";
import { isDeepStrictEqual, parseArgs } from "node:util";
import type { FittedWeights } from "../learning/fitted.js";
import { shippedPath, shippedWeights, weightsOf } from "../runs/fits.js";
import { Workspace } from "../workspace.js";

const { values: options } = parseArgs({ options: { workspace: { type: "string" } } });
const workspace = new Workspace(options.workspace);

for (const [part, weights] of Object.entries(await weightsOf(workspace.fits))) {
  if (isDeepStrictEqual(weights, shippedWeights()[part as keyof FittedWeights])) continue;
  writeFileSync(shippedPath(part), `${JSON.stringify(weights, null, 2)}\n`);
  console.log(`Wrote ${shippedPath(part)}.`);
}
await workspace.close();

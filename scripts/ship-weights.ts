// Makes a workspace's fits the shipped ones, in this checkout's data/. docs/evaluation.md says how to run it.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { fitsToShip, SHIPPED_FITS } from "../runs/fits.js";
import { Workspace } from "../workspace.js";

const { values: options } = parseArgs({ options: { workspace: { type: "string" } } });
const workspace = new Workspace(options.workspace);
const fits = (await fitsToShip(workspace.fits)).sort((a, b) =>
  `${a.scorer} ${a.basis}`.localeCompare(`${b.scorer} ${b.basis}`),
);
writeFileSync(SHIPPED_FITS, `${JSON.stringify({ version: 1, fits }, null, 2)}\n`);
console.log(`Wrote ${SHIPPED_FITS}.`);
await workspace.close();

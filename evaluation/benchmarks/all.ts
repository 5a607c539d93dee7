// npm run bench -- [names]. The slow ones run only when they are named.
import { cleanUp } from "../../test/support/cleanup.js";
import { commands } from "./commands.js";
import { notMeasured } from "./common.js";
import { corpus, scale } from "./corpus.js";
import { imports } from "./imports.js";
import { model } from "./model.js";
import { pages } from "./pages.js";
import { reading } from "./reading.js";
import { renaming } from "./renaming.js";
import { run, withoutModel } from "./run.js";
import { seeds } from "./seeds.js";
import { TENFOLD } from "./sizes.js";
import { tables } from "./tables.js";

const USUAL = { imports, corpus, commands, pages, reading, run, seeds };
const SLOW = {
  "tenfold-commands": () => commands(TENFOLD),
  "tenfold-pages": () => pages(TENFOLD),
  "no-model": withoutModel,
  renaming,
  tables,
  scale,
  model,
};
const BENCHMARKS = new Map<string, () => Promise<void>>(Object.entries({ ...USUAL, ...SLOW }));
const named = process.argv.slice(2);

for (const name of named.length ? named : Object.keys(USUAL)) {
  console.log(`\n${name}`);
  try {
    const benchmark = BENCHMARKS.get(name);
    if (!benchmark) throw new Error(`Choose among ${[...BENCHMARKS.keys()].join(", ")}.`);
    await benchmark();
  } catch (error) {
    notMeasured(name, error);
  }
  await cleanUp();
}

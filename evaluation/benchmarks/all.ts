// npm run bench -- [names]. The slowest, renaming, tables, scale and model, run only when they are named.
import { messageOf } from "../../common/errors.js";
import { cleanUp } from "../../test/support/cleanup.js";
import { corpus, scale } from "./corpus.js";
import { imports } from "./imports.js";
import { model } from "./model.js";
import { pages } from "./pages.js";
import { reading } from "./reading.js";
import { renaming } from "./renaming.js";
import { run } from "./run.js";
import { seeds } from "./seeds.js";
import { start } from "./start.js";
import { tables } from "./tables.js";

const BENCHMARKS = new Map(
  Object.entries({ imports, corpus, pages, reading, renaming, run, seeds, start, tables, scale, model }),
);
const named = process.argv.slice(2);

for (const name of named.length ? named : ["imports", "corpus", "pages", "reading", "run", "seeds", "start"]) {
  console.log(`\n${name}`);
  try {
    const benchmark = BENCHMARKS.get(name);
    if (!benchmark) throw new Error(`Choose among ${[...BENCHMARKS.keys()].join(", ")}.`);
    await benchmark();
  } catch (error) {
    console.log(`Not measured: ${messageOf(error)}`);
    process.exitCode = 1;
  }
  await cleanUp();
}

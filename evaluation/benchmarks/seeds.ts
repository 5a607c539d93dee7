import { rmSync } from "node:fs";
import { join } from "node:path";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, report } from "./common.js";

/** Lists the lab's seeds with their sentences: as after any change to the lexicon, and then from the cache. */
export async function seeds(): Promise<void> {
  const workspace = freshFolder("seeds");
  await measuredCommand(workspace, ["import", "leia", labFolder()]);
  for (const kind of ["transitive", "any"]) {
    rmSync(join(workspace, "seeds.cache.json"), { force: true });
    const target = kind === "transitive" ? { atMost: 1 } : {};
    const first = await measuredCommand(workspace, ["seeds", "--kind", kind]);
    report(`seeds --kind ${kind}, first list of ${first.result.length}`, first.seconds, "s", target);
    const again = await measuredCommand(workspace, ["seeds", "--kind", kind]);
    if (JSON.stringify(again.result) !== JSON.stringify(first.result)) throw new Error("The two lists differ.");
    report(`seeds --kind ${kind}, with the lexicon unchanged`, again.seconds, "s", target);
  }
}

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, report } from "./common.js";

/** A folder with the lab's largest verb, in which one definition is changed. */
export function oneFileFolder(): string {
  const folder = freshFolder("one-file");
  const file = JSON.parse(readFileSync(join(labFolder(), "words/GO.word"), "utf8"));
  file.senses["GO-V11"].DEF = "to pursue, as a colleague puts it";
  mkdirSync(join(folder, "words"));
  writeFileSync(join(folder, "words/GO.word"), JSON.stringify(file));
  return folder;
}

async function oneFileImport(workspace: string): Promise<void> {
  const { seconds, result } = await measuredCommand(workspace, ["import", "leia", oneFileFolder()]);
  if (result.changed.senses !== 1) throw new Error(`The import changed ${result.changed.senses} senses, and not one.`);
  report("import of one file", seconds, "s", { atMost: 1 });
}

export async function imports(): Promise<void> {
  const [workspace, shared] = [freshFolder("import"), freshFolder("shared")];
  const seconds = async (...args: string[]): Promise<number> => (await measuredCommand(workspace, args)).seconds;
  cpSync(labFolder(), shared, { recursive: true });
  report("import leia", await seconds("import", "leia", shared), "s", { atMost: 10 });
  await oneFileImport(workspace);
  report("export into the imported folder", await seconds("export", "leia", shared), "s");
  report("export of the changed files", await seconds("export", "leia", freshFolder("changed"), "--changed"), "s");
  report("import of the whole folder again", await seconds("import", "leia", shared), "s");
  report("undo of the one-file import", await seconds("review", "undo"), "s");

  const wordnet = await measuredCommand(freshFolder("import"), ["import", "wordnet"]);
  report("import wordnet", wordnet.seconds, "s", { atMost: 60 });
  report("WordNet's seeds", wordnet.result.ready, "ready", { atLeast: 10_000 });
  report("export wn-lmf", await seconds("export", "wn-lmf", join(freshFolder("lmf"), "wordnet.xml")), "s");
}

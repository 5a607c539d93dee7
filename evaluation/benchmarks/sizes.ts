// The workspaces that commands and pages are timed in. Each is built once, kept in .bench, and copied for a benchmark.
import { cpSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { readLeia } from "../../formats/leia-read.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { importKnowledge } from "../../review/sharing/import.js";
import { madeUp, pending } from "../../test/support/workspace.js";
import { Workspace } from "../../workspace.js";
import { freshFolder, labFolder, SCRATCH } from "./common.js";
import { tenfold } from "./tenfold.js";

export interface Size {
  name: string;
  knowledge(): Knowledge;
  /** How many entries wait for review. */
  entries: number;
  /** The target for a page. */
  pageMs: number;
}

export const LAB: Size = { name: "lab", knowledge: () => readLeia(labFolder()), entries: 5000, pageMs: 50 };
export const TENFOLD: Size = {
  name: "tenfold",
  knowledge: () => tenfold(LAB.knowledge()),
  entries: 50_000,
  pageMs: 100,
};

/** The lab's own ready transitive seeds, whose words the dictionaries and the corpus have. */
export const realSeeds = ({ db }: Workspace): string[] =>
  seedIds(db, { kind: "transitive", ready: "yes" }).filter((id) => !/^[^AEIOU]Z/.test(id));

function copyOf(template: string, name: string): string {
  const directory = freshFolder(name);
  cpSync(template, directory, { recursive: true });
  return directory;
}

/** It gets its name only when it is whole. */
async function builtOnce(
  name: string,
  from: string | undefined,
  fill: (workspace: Workspace) => unknown,
): Promise<string> {
  const path = join(SCRATCH, name);
  if (existsSync(path)) return path;
  const workspace = new Workspace(from ? copyOf(from, "building") : freshFolder("building"));
  await fill(workspace);
  await workspace.close();
  renameSync(workspace.directory, path);
  return path;
}

const imported = ({ name, knowledge }: Size): Promise<string> =>
  builtOnce(`${name}-imported`, undefined, async (workspace) => {
    importKnowledge(workspace.lexicon, knowledge());
    await workspace.addStarterData();
    await workspace.corpus.uses(); // the first page would start counting on other threads
  });

function addEntries(workspace: Workspace, count: number): void {
  const seeds = realSeeds(workspace);
  workspace.db.transaction(() => {
    for (let made = 0; made < count; made++)
      pending(workspace, seeds[made % seeds.length] ?? "", madeUp(made), 0.5 + ((made * 37) % 500) / 1000);
  });
}

/** The folder of a throw-away workspace with the lexicon and the starter corpus. */
export const lexiconOf = async (size: Size): Promise<string> => copyOf(await imported(size), "workspace");

/** The same with the entries, which are numbered from 1. */
export async function lexiconWithEntries(size: Size): Promise<string> {
  const fill = (workspace: Workspace): void => addEntries(workspace, size.entries);
  return copyOf(await builtOnce(`${size.name}-entries`, await imported(size), fill), "workspace");
}

import { statSync } from "node:fs";
import { Argument, type Command } from "commander";
import { counted } from "../common/wording.js";
import { readLeiaArchive } from "../formats/leia-archive.js";
import { readLeia } from "../formats/leia-read.js";
import { readWordnet } from "../formats/wordnet.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { clashingRevisions } from "../lexicon/store/revisions.js";
import { chooseVersion, SIDES } from "../review/clashes.js";
import { action, type Context } from "./context.js";

function load({ workspace, print }: Context<object, unknown>, knowledge: Knowledge): void {
  const report = workspace.import(knowledge);
  const toChoose = clashingRevisions(workspace.db).length;
  print(report, [
    `Imported ${counted(report.senses, "sense")} and ${counted(report.concepts, "concept")}. Seeds ready: ${counted(report.ready, "verb")}, ${counted(report.readyNouns, "noun")} and ${counted(report.readyAdjectives, "adjective")}.`,
    ...(report.faults ? [`The lexicon has ${counted(report.faults, "fault")}, which \`lexwright check\` lists.`] : []),
    ...report.clashes.map(({ sense, problem }) => `Clash: ${sense} ${problem}.`),
    ...(toChoose
      ? ["`lexwright import clashes` shows both versions of each, and `lexwright import choose` settles one."]
      : []),
  ]);
}

async function loadLeia(context: Context<object, [string]>): Promise<void> {
  const [path] = context.args;
  const isArchive = /\.(tar\.gz|tgz)$/i.test(path) && statSync(path).isFile();
  load(context, isArchive ? await readLeiaArchive(path, path) : readLeia(path));
}

function showClashes({ workspace, print }: Context): void {
  const clashes = clashingRevisions(workspace.db).map(({ kind, id, body, base }) => ({
    kind,
    id,
    mine: body,
    imported: base,
  }));
  const lines = clashes.flatMap(({ id, mine, imported }) => [
    id,
    `  mine:     ${JSON.stringify(mine)}`,
    `  imported: ${JSON.stringify(imported)}`,
  ]);
  print(clashes, lines.length ? lines : "There is nothing to choose.");
}

async function choose({
  workspace,
  args: [name, side],
  print,
}: Context<object, [string, (typeof SIDES)[number]]>): Promise<void> {
  const id = name.toUpperCase();
  const kind =
    clashingRevisions(workspace.db).find((clash) => clash.id === id)?.kind === "concept" ? "concept" : "sense";
  const decision = chooseVersion(workspace.lexicon, await workspace.reviewer(), kind, id, side);
  print({ decision }, `Done, as decision ${decision}.`);
}

export function importCommand(program: Command): void {
  const command = program
    .command("import")
    .description("load a lexicon and ontology; your edits, entries and decisions are kept");
  command
    .command("leia <directory>")
    .description("a folder of words/, concepts/ and properties/, or a .tar.gz of one")
    .action(action(loadLeia, "knowledge"));
  command
    .command("wordnet")
    .description("WordNet 3.1's verbs, nouns and adjectives")
    .action(action((context) => load(context, readWordnet()), "knowledge"));
  command
    .command("clashes")
    .description("what both you and an import changed, in both versions")
    .action(action(showClashes));
  command
    .command("choose")
    .description("settle a clash")
    .argument("<id>", "the sense or concept")
    .addArgument(new Argument("<version>").choices(SIDES))
    .action(action(choose));
}

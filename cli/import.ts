import type { Command } from "commander";
import { counted } from "../common/wording.js";
import { readLeia } from "../formats/leia-read.js";
import { readWordnet } from "../formats/wordnet.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { action, type Context } from "./context.js";

function load({ workspace, print }: Context, knowledge: Knowledge): void {
  const report = workspace.import(knowledge);
  print(report, [
    `Imported ${counted(report.senses, "sense")} and ${counted(report.concepts, "concept")}. Seeds ready: ${report.ready}.`,
    ...report.clashes.map(({ sense, problem }) => `Clash: ${sense} ${problem}.`),
  ]);
}

export function importCommand(program: Command): void {
  const command = program
    .command("import")
    .description("load a lexicon and ontology; learned entries and decisions are kept");
  command
    .command("leia <directory>")
    .description("a folder of words/, concepts/ and properties/")
    .action(action((context) => load(context, readLeia(context.args[0])), "knowledge"));
  command
    .command("wordnet")
    .description("WordNet 3.1's verbs and nouns")
    .action(action((context) => load(context, readWordnet()), "knowledge"));
}

import { statSync } from "node:fs";
import { Argument, type Command } from "commander";
import { counted, someOf } from "../common/wording.js";
import { readLeiaArchive } from "../formats/leia-archive.js";
import { readLeia } from "../formats/leia-read.js";
import { readReviewSheet } from "../formats/review-sheet.js";
import { readWordnet } from "../formats/wordnet.js";
import type { Knowledge } from "../lexicon/knowledge.js";
import { countClashes } from "../lexicon/store/clashes.js";
import { importSheet, sheetInWords } from "../review/reviewed-sheet.js";
import { chooseVersion, clashNamed, openClashes, SIDES } from "../review/sharing/clashes.js";
import { type ImportReport, importKnowledge, previewImport } from "../review/sharing/import.js";
import { DID, inWords, type Summary, WOULD } from "../review/sharing/summary.js";
import { action, type Context } from "./context.js";
import { readInput } from "./input.js";

interface Options {
  replace?: boolean;
  preview?: boolean;
}

const noticeLines = ({ clashes, older }: Summary): string[] => [
  ...clashes.map(({ sense, problem }) => `${sense} ${problem}.`),
  ...(older.length > 0 ? [`The files are behind on ${someOf(older)}. The workspace keeps what it has.`] : []),
];

const previewLines = (summary: Summary): string[] => [
  `${summary.replaces ? "This is another lexicon. In place of the workspace's it" : "The import"} would ${inWords(summary, WOULD)}.`,
  ...summary.changes.map(({ id, what, fields }) => `  ${what}\t${id}\t${fields.join(", ")}`.trimEnd()),
  ...summary.properties.map((path) => `  changed\t${path}`),
  ...(summary.moreChanges > 0 ? [`  and ${counted(summary.moreChanges, "more change")}`] : []),
  ...noticeLines(summary),
  `Nothing was imported.${summary.needsReplace ? " This import needs --replace." : ""}`,
];

const reportLines = (report: ImportReport, toChoose: number): string[] => [
  `Imported ${counted(report.senses, "sense")} and ${counted(report.concepts, "concept")}. Seeds ready: ${counted(report.ready, "verb")}, ${counted(report.readyNouns, "noun")} and ${counted(report.readyAdjectives, "adjective")}.`,
  report.decision
    ? `That ${inWords(report, DID)}, as decision ${report.decision}, which \`lexwright review undo\` takes back.`
    : "They brought nothing new, so there is nothing to undo.",
  ...(report.faults ? [`The lexicon has ${counted(report.faults, "fault")}, which \`lexwright check\` lists.`] : []),
  ...noticeLines(report),
  ...(toChoose
    ? ["`lexwright import clashes` shows how the two sides differ, and `lexwright import choose` settles one."]
    : []),
];

async function load(
  { workspace, options, print }: Context<Options, unknown>,
  knowledge: Knowledge,
  name: string,
): Promise<void> {
  const settings = { who: await workspace.reviewer(), name, isConfirmed: options.replace, takesOlder: options.replace };
  if (options.preview) {
    const summary = previewImport(workspace.lexicon, knowledge, settings);
    return print(summary, previewLines(summary));
  }
  const report = importKnowledge(workspace.lexicon, knowledge, settings);
  print(report, reportLines(report, countClashes(workspace.db)));
}

async function loadLeia(context: Context<Options, [string]>): Promise<void> {
  const [path] = context.args;
  const isArchive = /\.(tar\.gz|tgz)$/i.test(path) && statSync(path).isFile();
  await load(context, isArchive ? await readLeiaArchive(path, path) : readLeia(path), path);
}

async function loadSheet({ workspace, args: [file], print }: Context<object, [string]>): Promise<void> {
  const rows = readReviewSheet(...(await readInput(file)));
  const report = importSheet(workspace.lexicon, await workspace.reviewer(), rows);
  print(
    report,
    report.decision
      ? `Took ${sheetInWords(report)} from ${counted(report.rows, "row")}, as decision ${report.decision}, which \`lexwright review undo\` takes back.`
      : `Found no new verdict or edit in ${counted(report.rows, "row")}.`,
  );
}

function showClashes({ workspace, print }: Context): void {
  const clashes = openClashes(workspace.db);
  const lines = clashes.flatMap(({ id, mine, imported, differences }) => {
    if (!mine || !imported)
      return [
        `${id}: ${mine ? "changed here, and the import no longer has it" : "retired here, and the import has another version"}`,
      ];
    const sides = differences.flatMap(({ field, before, after }) => [
      `  ${field}`,
      `    mine:     ${before || "(none)"}`,
      `    imported: ${after || "(none)"}`,
    ]);
    return [id, ...(sides.length > 0 ? sides : ["  The two now agree."])];
  });
  print(
    clashes.map(({ kind, id, mine, imported, fields }) => ({ kind, id, mine, imported, fields })),
    lines.length ? lines : "There is nothing to choose.",
  );
}

async function choose({
  workspace,
  args: [name, side],
  print,
}: Context<object, [string, (typeof SIDES)[number]]>): Promise<void> {
  const { lexicon } = workspace;
  const decision = chooseVersion(lexicon, await workspace.reviewer(), clashNamed(lexicon, name), side);
  print({ decision }, `Done, as decision ${decision}.`);
}

export function importCommand(program: Command): void {
  const command = program
    .command("import")
    .description("merge in a lexicon and ontology, as a decision; your edits, entries and decisions are kept");
  const source = (usage: string, description: string): Command =>
    command
      .command(usage)
      .description(description)
      .option("--preview", "only say what it would do")
      .option(
        "--replace",
        "allow another lexicon, the removal of many senses, and older versions of what you have not changed",
      );
  source("leia <directory>", "a folder of words/, concepts/ and properties/, or a .tar.gz of one").action(
    action(loadLeia, "knowledge"),
  );
  source("wordnet", "WordNet 3.1's verbs, nouns and adjectives").action(
    action((context: Context<Options>) => load(context, readWordnet(), "WordNet"), "knowledge"),
  );
  command
    .command("csv <file>")
    .description("the verdicts and edits in a file from `export csv`, all or none")
    .action(action(loadSheet));
  command
    .command("clashes")
    .description("the fields that both you and an import changed, in both versions")
    .action(action(showClashes));
  command
    .command("choose")
    .description("settle a clash")
    .argument("<id>", "the sense or concept")
    .addArgument(new Argument("<version>").choices(SIDES))
    .action(action(choose));
}

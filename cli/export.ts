import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { groupBy } from "../common/collections.js";
import { counted, someOf } from "../common/wording.js";
import { OMW_VERSIONS } from "../formats/omw.js";
import { DEFAULT_BASE, ontolexLosses, writeOntolex } from "../formats/ontolex.js";
import { entriesCsv } from "../formats/review-sheet.js";
import { type Publisher, writeWnLmf } from "../formats/wn-lmf.js";
import type { Entry } from "../review/entries.js";
import { type ExportOptions, exportedEntries, exportToFolder, type FolderReport } from "../review/sharing/export.js";
import type { LeiaOptions } from "../review/sharing/export-files.js";
import { writeWhole } from "../storage/files.js";
import { type Context, exportAction } from "./context.js";

interface Written {
  text: string;
  notes: string[];
  /** How many of the entries it has no place for. */
  leftOut?: number;
}

function toFile<Options>(
  write: (entries: Entry[], context: Context<Options, [string]>) => Promise<Written>,
): ReturnType<typeof exportAction> {
  return exportAction(async (context: Context<Options & ExportOptions, [string]>) => {
    const [file] = context.args;
    const entries = exportedEntries(context.workspace.db, context.options);
    const { text, notes, leftOut = 0 } = await write(entries, context);
    const count = entries.length - leftOut;
    mkdirSync(dirname(file), { recursive: true });
    await writeWhole(file, text);
    context.print({ file, entries: count, notes }, [
      `Wrote ${counted(count, "entry", "entries")} to ${file}.`,
      ...notes,
    ]);
  }, dirname);
}

function conversionNotes({ senses, leftOut, loosened }: FolderReport, { dialect }: LeiaOptions): string[] {
  const lost = groupBy(
    loosened.flatMap((one) => one.lost),
    (what) => what,
  );
  const losses = [...lost].map(([what, { length }]) => `${what} in ${length}`).join(", ");
  return [
    ...(dialect ? [`${counted(senses, "sense")} in the ${dialect} dialect; it cannot express ${leftOut.length}.`] : []),
    ...leftOut.map(({ sense, reason }) => `Left out: ${sense}: ${reason}.`),
    ...(losses
      ? [`Conditions were dropped from ${counted(loosened.length, "sense")}: ${losses}. --json names them.`]
      : []),
  ];
}

function toFolder({ workspace, options, args: [directory], print }: Context<LeiaOptions, [string]>): void {
  const report = exportToFolder(workspace.lexicon, directory, options);
  const entries = exportedEntries(workspace.db, options).length;
  print({ directory, entries, ...report }, [
    `${directory} has the export: ${counted(report.files, "file")}, with ${counted(entries, "learned entry", "learned entries")}. Wrote ${counted(report.written, "file")}.`,
    ...(report.kept.length
      ? [`Kept others' changes to ${someOf(report.kept)}. Import the folder to have them too.`]
      : []),
    ...(report.older.length
      ? [`The folder was behind on ${someOf(report.older)}, and now has the workspace's version.`]
      : []),
    ...(report.clashes
      ? [
          `It has your side of ${counted(report.clashes, "open clash", "open clashes")}; see \`lexwright import clashes\`.`,
        ]
      : []),
    ...report.removed.map((path) => `Removed ${path}, which is no longer exported.`),
    ...report.unwritten.map(({ path, reason }) => `Not written: ${path}: ${reason}.`),
    ...conversionNotes(report, options),
  ]);
}

export function exportCommand(program: Command): void {
  const command = program.command("export").description("write the approved entries out");
  const format = (usage: string, description: string): Command =>
    command
      .command(usage)
      .description(description)
      .option("--learned", "also the entries that are still marked as learned");
  format("leia <directory>", "the lexicon and ontology in the lab's files, merged with those in the folder")
    .option("--changed", "only the files that differ from the import")
    .addOption(
      new Option("--dialect <dialect>", "convert every sense for the lab's present software").choices(["listed"]),
    )
    .action(exportAction(toFolder, (directory) => directory));
  format("ontolex <file>", "OntoLex-Lemon, as Turtle")
    .option("--base <iri>", "what the entries' addresses start with", DEFAULT_BASE)
    .action(
      toFile<{ base: string }>(async (entries, { options }) => ({
        text: await writeOntolex(entries, options.base),
        notes: ontolexLosses(entries),
      })),
    );
  format("csv <file>", "a row for each entry, with a verdict column that `import csv` reads back").action(
    toFile<ExportOptions>(async (entries, { workspace, options }) => ({
      text: entriesCsv(workspace.lexicon.ontology, entries),
      notes: options.learned ? [] : ["To review pending entries in it, add --learned."],
    })),
  );
  format("wn-lmf <file>", "a WN-LMF extension of WordNet, from a WordNet workspace")
    .option("--email <address>", "the contact that the file names")
    .option("--license <url>", "the licence that the file names")
    .addOption(
      new Option("--base-version <version>", "the version of omw-en31 that it extends")
        .choices(OMW_VERSIONS)
        .default(OMW_VERSIONS[0]),
    )
    .action(
      toFile<Publisher>(async (entries, { workspace, options }) => {
        const { xml, skipped } = writeWnLmf(workspace.lexicon.ontology, entries, options);
        const notes = skipped.map((sense) => `Left out: ${sense}, whose concept is not a synset.`);
        return { text: xml, notes, leftOut: skipped.length };
      }),
    );
}

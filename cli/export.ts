import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import writeFileAtomic from "write-file-atomic";
import { counted } from "../common/wording.js";
import { entriesCsv } from "../formats/csv.js";
import { writeLeia } from "../formats/leia-write.js";
import { DEFAULT_BASE, ontolexLosses, writeOntolex } from "../formats/ontolex.js";
import { type Publisher, writeWnLmf } from "../formats/wn-lmf.js";
import type { Entry } from "../review/entries.js";
import { type ExportOptions, exportedEntries, exportedKnowledge } from "../review/export.js";
import { action, type Context } from "./context.js";

function toFile<Options>(
  write: (entries: Entry[], context: Context<Options, [string]>) => Promise<{ text: string; notes: string[] }>,
): ReturnType<typeof action> {
  return action(async (context: Context<Options & ExportOptions, [string]>) => {
    const [file] = context.args;
    const entries = exportedEntries(context.workspace.db, context.options);
    const { text, notes } = await write(entries, context);
    mkdirSync(dirname(file), { recursive: true });
    await writeFileAtomic(file, text);
    context.print({ file, entries: entries.length, notes }, [
      `Wrote ${counted(entries.length, "entry", "entries")} to ${file}.`,
      ...notes,
    ]);
  });
}

export function exportCommand(program: Command): void {
  const command = program.command("export").description("write the approved entries out");
  const format = (usage: string, description: string): Command =>
    command
      .command(usage)
      .description(description)
      .option("--learned", "also the entries that are still marked as learned");
  format("leia <directory>", "the whole lexicon and ontology, in the lab's files").action(
    action(({ workspace, options, args: [directory], print }: Context<ExportOptions, [string]>) => {
      const files = writeLeia(exportedKnowledge(workspace.lexicon, options));
      for (const folder of new Set([...files.keys()].map(dirname)))
        mkdirSync(join(directory, folder), { recursive: true });
      for (const [path, bytes] of files) writeFileSync(join(directory, path), bytes);
      const entries = exportedEntries(workspace.db, options).length;
      print(
        { directory, files: files.size, entries },
        `Wrote ${counted(files.size, "file")} to ${directory}, with ${counted(entries, "learned entry", "learned entries")}.`,
      );
    }),
  );
  format("ontolex <file>", "OntoLex-Lemon, as Turtle")
    .option("--base <iri>", "what the entries' addresses start with", DEFAULT_BASE)
    .action(
      toFile<{ base: string }>(async (entries, { options }) => ({
        text: await writeOntolex(entries, options.base),
        notes: ontolexLosses(entries),
      })),
    );
  format("csv <file>", "a row for each entry, for spreadsheets").action(
    toFile(async (entries) => ({ text: entriesCsv(entries), notes: [] })),
  );
  format("wn-lmf <file>", "a WN-LMF extension of WordNet, from a WordNet workspace")
    .option("--email <address>", "the contact that the file names")
    .option("--license <url>", "the licence that the file names")
    .action(
      toFile<Publisher>(async (entries, { workspace, options }) => {
        const { xml, skipped } = writeWnLmf(workspace.lexicon.ontology, entries, options);
        return { text: xml, notes: skipped.map((sense) => `Left out: ${sense}, whose concept is not a synset.`) };
      }),
    );
}

import type { Command } from "commander";
import { counted, someOf } from "../common/wording.js";
import { readConcept } from "../formats/leia-read.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { conceptName } from "../ontology/concept.js";
import { type ConceptReport, changeConcept } from "../review/concept-changes.js";
import { type ConceptPlan, planMerge, planRename, planRetirement } from "../review/concept-plans.js";
import { conceptCalled } from "../review/concepts.js";
import { type SetOptions, setConceptFile } from "../review/set-from-file.js";
import { action, type Context } from "./context.js";
import { FORCE, keptLines, readInput } from "./input.js";

function show({ workspace, args: [name], print }: Context<object, [string]>): void {
  const concept = conceptCalled(workspace.lexicon, name);
  print(concept, JSON.stringify(concept, null, 2));
}

async function set({ workspace, options, args: [file], print }: Context<SetOptions, [string]>): Promise<void> {
  const concept = readConcept(...(await readInput(file)));
  const name = conceptName(concept.name);
  const { decision, kept } = setConceptFile(workspace.lexicon, await workspace.reviewer(), concept, options);
  print({ decision, name, kept }, [
    decision ? `Saved ${name}, as decision ${decision}.` : "Nothing has changed.",
    ...keptLines(kept),
  ]);
}

function reportLines({ decision, action, name, successor, ...changed }: ConceptReport): string[] {
  const { senses, concepts, entries, duplicates } = changed;
  const what = [action.split(" ")[0], name, successor && (action === "merge concept" ? "into" : "to"), successor];
  const line = (names: string[], one: string, many?: string): string[] =>
    names.length > 0 ? [`  ${counted(names.length, one, many)}: ${someOf(names)}`] : [];
  return [
    `${decision ? `Decision ${decision}` : "Preview"}: ${what.filter(Boolean).join(" ")}.`,
    ...line(senses, "sense"),
    ...line(concepts, "other concept"),
    ...line(
      entries.map(({ pattern }) => `"${pattern}"`),
      "entry",
      "entries",
    ),
    ...line(duplicates, "sense is then a duplicate", "senses are then duplicates"),
    decision ? `\`lexwright review undo ${decision}\` takes it back.` : "Nothing was saved.",
  ];
}

type ChangeOptions = { preview?: boolean; withSenses?: boolean };

const changing = (plan: (lexicon: Lexicon, names: [string, string], options: ChangeOptions) => ConceptPlan) =>
  action(async ({ workspace, options, args, print }: Context<ChangeOptions, [string, string]>) => {
    const who = await workspace.reviewer();
    const { lexicon } = workspace;
    const report = changeConcept(lexicon, who, () => plan(lexicon, args, options), options);
    print(report, reportLines(report));
  });

const PREVIEW = "say what it would change, and save nothing";

export function conceptCommand(program: Command): void {
  const concept = program.command("concept").description("see and change concepts; `review undo` takes a change back");
  concept.command("show <name>").description("a concept in the lab's own form").action(action(show));
  concept
    .command("set <file>")
    .description("create or change a concept, from the lab's own form; - reads the standard input")
    .option("--force", FORCE)
    .action(action(set));
  concept
    .command("rename <old> <new>")
    .description("give a concept another name, in every sense, concept and entry")
    .option("--preview", PREVIEW)
    .action(changing((lexicon, names) => planRename(lexicon, ...names)));
  concept
    .command("merge <from> <into>")
    .description("put one concept in the place of another, in every sense, concept and entry")
    .option("--preview", PREVIEW)
    .action(changing((lexicon, names) => planMerge(lexicon, ...names)));
  concept
    .command("retire <name>")
    .description("remove a concept that no sense needs; its children move up")
    .option("--with-senses", "also retire the senses that mean it")
    .option("--preview", PREVIEW)
    .action(changing((lexicon, [name], options) => planRetirement(lexicon, name, options)));
}

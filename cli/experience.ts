import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Command } from "commander";
import { counted } from "../common/wording.js";
import {
  addLesson,
  changeLesson,
  exportedMemory,
  type Imported,
  importInWords,
  importTasks,
  readMemory,
} from "../experience/memory.js";
import {
  checkInWords,
  type Overview,
  overviewOf,
  previewOf,
  type Standing,
  type Unlearned,
  unlearnedIn,
} from "../experience/overview.js";
import type { Effect } from "../experience/queue.js";
import { fileTask, lexiconTask, studiedDecisions, wordnetTasks } from "../experience/sources.js";
import { learnedIn } from "../experience/style.js";
import type { Lesson, SourceTask } from "../experience/types.js";
import { writeWhole } from "../storage/files.js";
import { action, type Context, type ModelOptions, modelOptions, say, settingsOf } from "./context.js";

type StudyOptions = ModelOptions & { wordnet?: boolean; lexicon?: boolean; function?: string; process?: string };
type Listed = Lesson & Partial<Standing>;

const DECISIONS_NAMED = 6;

const effectLines = ({ count, entries }: Effect): string[] => [
  `It moves ${counted(count, "waiting entry", "waiting entries")}${count > entries.length ? ", these most" : ""}${count ? ":" : "."}`,
  ...entries.map(({ pattern, seed, from, to }) => `  ${from.toFixed(2)} to ${to.toFixed(2)}  ${pattern} (${seed})`),
];

function lessonLines({ id, text, transferred, effect, basis, use, waiting }: Listed): string[] {
  const patterns = basis?.decisions.slice(0, DECISIONS_NAMED).map(({ pattern }) => pattern);
  const details = [
    use ?? [],
    effect
      ? `Accuracy goes from ${effect.without.toFixed(2)} to ${effect.with.toFixed(2)} on ${effect.examples} examples.`
      : [],
    basis ? `From ${basis.rejected} rejected and ${basis.approved} approved, such as: ${patterns?.join("; ")}.` : [],
    basis ? checkInWords(basis) : [],
    waiting ? effectLines(waiting) : [],
  ];
  return [`  ${id} ${transferred ?? text}`, ...details.flat().map((line) => `    ${line}`)];
}

const taskLines = (tasks: { name: string; lessons: Listed[]; whyNone?: string }[]): string[] =>
  tasks.flatMap(({ name, lessons, whyNone }) => [whyNone ?? name, ...lessons.flatMap(lessonLines)]);

const reasonLines = ({ reason, right, count, patterns, rule }: Unlearned): string[] => [
  `  “${reason}” ${counted(count, right ? "approval" : "rejection")}: ${patterns.join("; ")}`,
  ...(rule ? [`    As a rule for \`experience add\`: ${rule}`] : []),
];

async function list({ workspace, print }: Pick<Context, "workspace" | "print">): Promise<void> {
  const memory = await workspace.memory.read();
  const compare = workspace.likeness.compare.bind(workspace.likeness);
  const tasks: Overview = await overviewOf(workspace.db, memory, compare);
  const none = "There are no lessons yet. They come as you review entries, or from `lexwright experience add`.";
  const unlearned = unlearnedIn(workspace.db, memory);
  print({ ...memory, tasks, unlearned }, [
    ...(tasks.length ? taskLines(tasks) : [none]),
    ...(unlearned.length ? ["Reasons that have given no lesson yet", ...unlearned.flatMap(reasonLines)] : []),
  ]);
}

async function learnLessons(context: Context<StudyOptions, [string | undefined]>): Promise<void> {
  const { workspace, options, print } = context;
  const [file] = context.args;
  const settings = settingsOf(workspace.environment, options);
  const sources: SourceTask[] = [
    ...(file ? [fileTask(basename(file), readFileSync(file), options)] : []),
    ...(options.wordnet ? wordnetTasks() : []),
    ...(options.lexicon ? [lexiconTask(workspace.lexicon)] : []),
  ];
  if (sources.length === 0 && !workspace.models(settings)) {
    say("Without a model, the lessons are those that your decisions have given already.");
    return list(context);
  }
  if (sources.length === 0) sources.push(...studiedDecisions(workspace.db));
  say(`Studying ${counted(sources.length, "task")}. With the embedded model each takes some minutes.`);
  const { study } = await import("../runs/study.js");
  const tasks = await study(workspace, settings, sources);
  print({ tasks }, taskLines(tasks));
}

async function add({
  workspace,
  options,
  args: [text],
  print,
}: Context<{ preview?: boolean }, [string]>): Promise<void> {
  const preview = await previewOf(workspace.db, await workspace.memory.read(), text);
  if (!options.preview) await workspace.memory.update((memory) => addLesson(memory, text));
  print({ ...preview, kept: !options.preview }, [
    preview.says,
    ...(preview.lesson.rules?.length ? effectLines(preview.waiting) : []),
    options.preview ? "Nothing was saved. Leave out --preview to keep it." : `Kept as lesson ${preview.lesson.id}.`,
  ]);
}

async function importLessons({ workspace, args: [file], print }: Context<object, [string]>): Promise<void> {
  const { tasks } = readMemory(readFileSync(file), file);
  let imported: Imported = { added: [], known: 0 };
  await workspace.memory.update((memory) => {
    imported = importTasks(memory, tasks, learnedIn(workspace.db, memory).drawn);
  });
  print({ tasks, ...imported }, [importInWords(imported), ...taskLines(imported.added)]);
}

export function experienceCommand(program: Command): void {
  const experience = program.command("experience").description("the lessons that move scores and go into prompts");
  experience
    .command("list", { isDefault: true })
    .description("the lessons, the decisions behind them, and the waiting entries that they move")
    .action(action(list));
  experience
    .command("add <rule>")
    .description('state a rule in a sentence, such as "We list no slang"')
    .option("--preview", "show what it would do, and save nothing")
    .action(action(add));
  for (const state of ["off", "on"])
    experience
      .command(`${state} <lesson>`)
      .description(`switch a lesson ${state}`)
      .action(
        action(async ({ workspace: { db, memory }, args: [id], print }: Context<object, [string]>) => {
          const enabled = state === "on";
          await memory.update((data) => changeLesson(data, id, { enabled }, learnedIn(db, data).drawn));
          print({ id, enabled }, `Lesson ${id} is switched ${state}.`);
        }),
      );
  modelOptions(experience.command("learn [file]"))
    .description("have the model draw lessons from your decisions, or from a file of {seed, mwe, sentence, same} lines")
    .option("--wordnet", "draw them from the tasks that are built from WordNet")
    .option("--lexicon", "draw them from the lexicon's own synonyms, hyponyms and multiword senses")
    .option("--function <text>", "what the file's task decides")
    .option("--process <text>", "how it decides")
    .action(action(learnLessons));
  experience.command("import <file>").description("add another workspace's lessons").action(action(importLessons));
  experience
    .command("export <file>")
    .description("write the lessons as JSON")
    .action(
      action(async ({ workspace, args: [file], print }: Context<object, [string]>) => {
        const memory = await workspace.memory.read();
        const exported = exportedMemory(memory, learnedIn(workspace.db, memory).drawn);
        await writeWhole(file, `${JSON.stringify(exported, null, 2)}\n`);
        print({ file }, `Wrote ${file}.`);
      }),
    );
}

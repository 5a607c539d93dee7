import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Command } from "commander";
import writeFileAtomic from "write-file-atomic";
import { counted } from "../common/wording.js";
import { mergeTasks, readMemory } from "../experience/memory.js";
import { fileTask, studiedDecisions, wordnetTasks } from "../experience/sources.js";
import { harms } from "../experience/transfer.js";
import type { Lesson, SourceTask, Task } from "../experience/types.js";
import { study } from "../runs/study.js";
import { action, type Context, type ModelOptions, modelOptions, say, settingsOf } from "./context.js";

type StudyOptions = ModelOptions & { wordnet?: boolean; function?: string; process?: string };

function lessonLine(lesson: Lesson): string {
  const { id, enabled, effect, transferred, text } = lesson;
  const measured = effect
    ? `${effect.without.toFixed(2)} to ${effect.with.toFixed(2)} on ${effect.examples} examples`
    : "not measured";
  const harm = harms(lesson) ? "; left out" : "";
  return `  ${id} ${transferred ?? text} (${measured}${enabled ? harm : "; switched off"})`;
}

const taskLines = (tasks: Task[]): string[] => tasks.flatMap(({ name, lessons }) => [name, ...lessons.map(lessonLine)]);

export function experienceCommand(program: Command): void {
  const experience = program.command("experience").description("the lessons that the validator is given");
  experience
    .command("list", { isDefault: true })
    .description("the tasks and their lessons, with the effect on accuracy")
    .action(
      action(async ({ workspace, print }) => {
        const memory = await workspace.memory.read();
        print(memory, taskLines(memory.tasks));
      }),
    );
  modelOptions(experience.command("learn [file]"))
    .description("draw lessons from your decisions, or from a file of {seed, mwe, sentence, same} lines")
    .option("--wordnet", "draw them from the tasks that are built from WordNet")
    .option("--function <text>", "what the file's task decides")
    .option("--process <text>", "how it decides")
    .action(
      action(async ({ workspace, options, args: [file], print }: Context<StudyOptions, [string | undefined]>) => {
        const builtIn = (): SourceTask[] => (options.wordnet ? wordnetTasks() : studiedDecisions(workspace.db));
        const sources = file ? [fileTask(basename(file), readFileSync(file), options)] : builtIn();
        say(`Studying ${counted(sources.length, "task")}. With the embedded model each takes some minutes.`);
        const tasks = await study(workspace, settingsOf(workspace.environment, options), sources);
        print({ tasks }, taskLines(tasks));
      }),
    );
  experience
    .command("import <file>")
    .description("add another workspace's lessons")
    .action(
      action(async ({ workspace, args: [file], print }: Context<object, [string]>) => {
        const { tasks } = readMemory(readFileSync(file), file);
        await workspace.memory.update((memory) => mergeTasks(memory, tasks));
        print({ tasks }, taskLines(tasks));
      }),
    );
  experience
    .command("export <file>")
    .description("write the lessons as JSON")
    .action(
      action(async ({ workspace, args: [file], print }: Context<object, [string]>) => {
        await writeFileAtomic(file, `${JSON.stringify(await workspace.memory.read(), null, 2)}\n`);
        print({ file }, `Wrote ${file}.`);
      }),
    );
}

import { readFileSync } from "node:fs";
import { digest, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { parseJson } from "../common/json.js";
import { packagePath } from "../common/paths.js";
import { Document } from "../storage/document.js";
import { type Lesson, MAX_LESSON, type Memory, memorySchema, type Task, VALIDATION } from "./types.js";

const OWN_TASK = "The engineer's own lessons";

export const readMemory = (bytes: Uint8Array, where: string): Memory => parseJson(bytes, memorySchema, where);

/** Until a workspace changes its memory, it reads the one that ships with Lexwright. */
export const openMemory = (path: string): Document<Memory> =>
  new Document(path, memorySchema, () =>
    readMemory(readFileSync(packagePath("data/experience.json")), "The starter experience"),
  );

function wording(text: string): string {
  const lesson = text.replace(/\s+/g, " ").trim();
  if (!lesson || lesson.length > MAX_LESSON)
    throw new UserError(`A lesson has between 1 and ${MAX_LESSON} characters.`);
  return lesson;
}

/** Adds tasks and their lessons. A lesson that the memory already has stays as the engineer left it. */
export function mergeTasks(memory: Memory, tasks: Task[]): void {
  for (const task of tasks) {
    const own = memory.tasks.find(({ name }) => name === task.name);
    if (own) own.lessons = uniqueBy([...own.lessons, ...task.lessons], ({ id }) => id);
    else memory.tasks.push(task);
  }
}

const lessonsIn = (memory: Memory): Lesson[] => memory.tasks.flatMap(({ lessons }) => lessons);

/** Stores a studied task. A measurement is dropped if the lesson was reworded while it was being made. */
export function recordStudy(memory: Memory, task: Task): void {
  mergeTasks(memory, [task]);
  for (const lesson of lessonsIn(memory)) {
    const studied = task.lessons.find(({ id }) => id === lesson.id);
    lesson.transferred ??= studied?.transferred;
    if (studied && studied.transferred === lesson.transferred) lesson.effect = studied.effect;
  }
}

export function addLesson(memory: Memory, written: string): void {
  const text = wording(written);
  const lesson = { id: digest([OWN_TASK, text]).slice(0, 8), text, transferred: text, examples: [], enabled: true };
  mergeTasks(memory, [{ name: OWN_TASK, ...VALIDATION, lessons: [lesson] }]);
}

/** What a form carries, so that a stale one can be told from a fresh one. */
export const lessonVersion = ({ transferred, text, enabled }: Lesson): string => digest([transferred ?? text, enabled]);

/** New wording goes to the validator as it is, and the old wording's measured effect no longer holds. */
export function changeLesson(
  memory: Memory,
  id: string,
  change: { text?: string; enabled: boolean; version?: string },
): void {
  const lesson = lessonsIn(memory).find((lesson) => lesson.id === id);
  if (!lesson) throw new UserError(`There is no lesson ${id}.`, 404);
  const current = lesson.transferred ?? lesson.text;
  const text = change.text === undefined ? current : wording(change.text);
  if (text === current && change.enabled === lesson.enabled) return;
  if (change.version && change.version !== lessonVersion(lesson))
    throw new UserError(
      `This lesson was changed after you opened the page. It is switched ${lesson.enabled ? "on" : "off"} and reads: “${current}” ` +
        "Your wording is kept below. Save again to replace it.",
      409,
    );
  lesson.enabled = change.enabled;
  if (text !== current) Object.assign(lesson, { transferred: text, effect: undefined });
}

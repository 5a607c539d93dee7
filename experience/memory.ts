import { digest, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { parseJson } from "../common/json.js";
import { counted } from "../common/wording.js";
import { Document } from "../storage/document.js";
import type { Drawn } from "./induce.js";
import { readRules } from "./read-rule.js";
import { YOUR_DECISIONS } from "./style.js";
import { type Lesson, MAX_LESSON, type Memory, memorySchema, type Task, VALIDATION } from "./types.js";

const OWN_TASK = "The engineer's own lessons";
const OTHERS_DECISIONS = "Decisions in another workspace";

export const readMemory = (bytes: Uint8Array, where: string): Memory => parseJson(bytes, memorySchema, where);

export const openMemory = (path: string): Document<Memory> =>
  new Document(path, memorySchema, () => ({ version: 1, tasks: [] }));

function wording(text: string): string {
  const lesson = text.replace(/\s+/g, " ").trim();
  if (!lesson || lesson.length > MAX_LESSON)
    throw new UserError(`A lesson has between 1 and ${MAX_LESSON} characters.`);
  return lesson;
}

/** Adds tasks and their lessons. A lesson that the memory already has stays as the engineer left it. */
function mergeTasks(memory: Memory, tasks: Task[]): void {
  for (const task of tasks) {
    const own = memory.tasks.find(({ name }) => name === task.name);
    if (own) own.lessons = uniqueBy([...own.lessons, ...task.lessons], ({ id }) => id);
    else memory.tasks.push(task);
  }
}

const lessonsIn = ({ tasks }: Pick<Memory, "tasks">): Lesson[] => tasks.flatMap(({ lessons }) => lessons);

/** Stores a studied task. A measurement is dropped if the lesson was reworded while it was being made. */
export function recordStudy(memory: Memory, task: Task): void {
  mergeTasks(memory, [task]);
  for (const lesson of lessonsIn(memory)) {
    const studied = task.lessons.find(({ id }) => id === lesson.id);
    lesson.transferred ??= studied?.transferred;
    if (studied && studied.transferred === lesson.transferred) lesson.effect = studied.effect;
  }
}

/** A lesson in the engineer's own words, with the rules that those give. */
export function typedLesson(written: string): Lesson {
  const text = wording(written);
  const id = digest([OWN_TASK, text]).slice(0, 8);
  return { id, text, transferred: text, examples: [], enabled: true, rules: readRules(text) };
}

/** Typing a lesson again switches it on. */
export function addLesson(memory: Memory, written: string): void {
  const lesson = typedLesson(written);
  mergeTasks(memory, [{ name: OWN_TASK, ...VALIDATION, lessons: [lesson] }]);
  for (const stored of lessonsIn(memory)) if (stored.id === lesson.id) Object.assign(stored, lesson);
}

/** The stored lessons, and those that the decisions give now. One of the latter that is switched off stays here. */
export function exportedMemory({ version, tasks }: Memory, drawn: Drawn[]): Memory {
  const exported = structuredClone({ version, tasks: tasks.filter(({ name }) => name !== YOUR_DECISIONS) });
  const lessons = drawn.map(({ basis, ...lesson }) => ({
    ...lesson,
    examples: [],
    enabled: true,
    basis: { ...basis, decisions: basis.decisions.map(({ entry: _, ...decision }) => decision) },
  }));
  if (lessons.length) mergeTasks(exported, [{ name: OTHERS_DECISIONS, ...VALIDATION, lessons }]);
  return exported;
}

export interface Imported {
  /** With the lessons that were new. */
  added: Task[];
  known: number;
}

/** A lesson that the workspace has already, or draws from its own decisions, stays as it is. */
export function importTasks(memory: Memory, tasks: Task[], drawn: Drawn[]): Imported {
  const ids = new Set([...lessonsIn(memory), ...drawn].map(({ id }) => id));
  const isNew = ({ id }: Lesson): boolean => ids.size < ids.add(id).size;
  const added = tasks
    .filter(({ name }) => name !== YOUR_DECISIONS)
    .map((task) => ({ ...task, lessons: task.lessons.filter(isNew) }))
    .filter(({ lessons }) => lessons.length);
  mergeTasks(memory, added);
  return { added, known: lessonsIn({ tasks }).length - lessonsIn({ tasks: added }).length };
}

export function importInWords({ added, known }: Imported): string {
  const lessons = lessonsIn({ tasks: added });
  const ruled = lessons.filter(({ rules, enabled }) => enabled && rules?.length).length;
  const came = lessons.length
    ? `${counted(lessons.length, "lesson")} came in, and ${ruled} of them can move scores.`
    : "No lesson came in.";
  return known ? `${came} ${counted(known, "was", "were")} here already.` : came;
}

/** What a form carries, so that a stale one can be told from a fresh one. */
export const lessonVersion = ({ transferred, text, enabled }: Lesson): string => digest([transferred ?? text, enabled]);

/** A lesson from the decisions is stored only while it is switched off, and otherwise follows them. */
function switchDrawn(memory: Memory, id: string, enabled: boolean, drawn: Drawn[]): boolean {
  const own = memory.tasks.find(({ name }) => name === YOUR_DECISIONS);
  const lesson = drawn.find((one) => one.id === id);
  if (!lesson && !own?.lessons.some((one) => one.id === id)) return false;
  if (enabled && own) own.lessons = own.lessons.filter((one) => one.id !== id);
  if (!enabled && lesson)
    mergeTasks(memory, [{ name: YOUR_DECISIONS, ...VALIDATION, lessons: [{ ...lesson, examples: [], enabled }] }]);
  memory.tasks = memory.tasks.filter((task) => task !== own || task.lessons.length > 0);
  return true;
}

/** New wording goes to the validator as it is, and is read for its rules. What was measured of the old no longer holds. */
export function changeLesson(
  memory: Memory,
  id: string,
  change: { text?: string; enabled: boolean; version?: string },
  drawn: Drawn[] = [],
): void {
  if (switchDrawn(memory, id, change.enabled, drawn)) return;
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
  if (text !== current)
    Object.assign(lesson, { transferred: text, effect: undefined, basis: undefined, rules: readRules(text) });
}

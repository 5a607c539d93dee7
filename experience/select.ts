import { similarity, stems } from "../english/words.js";
import type { Task } from "./types.js";

/** The task that lessons are transferred to. */
export const VALIDATION = {
  function: "Decide whether a verb expression in a sentence has the same meaning as a defined sense of another verb.",
  process:
    "Read the sentence, work out from its subject and object what the expression means, and compare that with the definition.",
};

const MIN_SIMILARITY = 0.2;
const MAX_TASKS = 4;

/** The mean of the similarities of function and of process, by the content words that the descriptions share. */
export const relevance = (task: Pick<Task, "function" | "process">): number =>
  (similarity(stems(task.function), stems(VALIDATION.function)) +
    similarity(stems(task.process), stems(VALIDATION.process))) /
  2;

/** The tasks that are most like validation. The engineer's decisions count only in their own region, and come first. */
export function selectTasks(tasks: Task[], region?: string): Task[] {
  return tasks
    .filter(
      (task) => (!task.region || task.region === region) && task.lessons.length && relevance(task) >= MIN_SIMILARITY,
    )
    .sort((a, b) => Number(!!b.region) - Number(!!a.region) || relevance(b) - relevance(a))
    .slice(0, MAX_TASKS);
}

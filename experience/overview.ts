// Each lesson with what it does, for the Experience page and for `experience list`.
import { unique } from "../common/collections.js";
import { counted, someOf } from "../common/wording.js";
import type { Database } from "../storage/database.js";
import { addLesson, typedLesson } from "./memory.js";
import { ruleFor } from "./offers.js";
import { type Effect, effectsOf } from "./queue.js";
import { briefly } from "./reasons.js";
import { rulesInWords, shiftBy } from "./rules.js";
import { type Compare, offerOf, selectTasks } from "./select.js";
import { decidedIn, learnedIn, rulingOf, tasksWith } from "./style.js";
import { harms, merge } from "./transfer.js";
import type { Basis, Lesson, Memory, Task } from "./types.js";

export interface Standing {
  /** Whether it moves scores or is in some prompt. */
  inUse: boolean;
  /** Where it is used, or why it is not. */
  use: string;
  /** The waiting entries that it moves. */
  waiting?: Effect;
}

/** How a lesson from decisions was checked. */
export const checkInWords = ({ helped, hurt }: Basis): string =>
  `On held-back decisions it helped ${counted(helped, "time")} and hurt ${counted(hurt, "time")}.`;

export type Overview = (Omit<Task, "lessons"> & { lessons: (Lesson & Standing)[] })[];

const NO_ROOM = "earlier lessons say the same, fill the room, or come from tasks that are more like validation";

/** For each region with lessons of its own, and under undefined for all others, the lessons that its prompts show. */
async function promptsOf(tasks: Task[], compare: Compare): Promise<Map<string | undefined, string[]>> {
  const shown = new Map<string | undefined, string[]>();
  for (const region of unique([undefined, ...tasks.map(({ region }) => region)]))
    shown.set(
      region,
      merge(await selectTasks(tasks, compare, region)).map(({ id }) => id),
    );
  return shown;
}

/** Undefined for a lesson that no prompt shows. */
function whereShown(id: string, { region }: Task, prompts: Map<string | undefined, string[]>): string | undefined {
  const regions = (has: boolean): string[] =>
    [...prompts].flatMap(([name, ids]) => (name && ids.includes(id) === has ? name : []));
  if (!region && prompts.get(undefined)?.includes(id))
    return regions(false).length
      ? `in the prompts, but not for ${someOf(regions(false))}, whose own lessons push it out`
      : "in the prompts";
  return regions(true).length ? `in the prompts for ${someOf(regions(true))}` : undefined;
}

/** A lesson from decisions says itself which entries it is about. */
const movesInWords = ({ basis, rules = [] }: Lesson): string =>
  basis ? `It ${rules.some(({ shift }) => shift > 0) ? "raises" : "lowers"} their scores.` : rulesInWords(rules);

export async function overviewOf(db: Database, memory: Memory, compare: Compare): Promise<Overview> {
  const learned = learnedIn(db, memory);
  const effects = await effectsOf(db, learned.style);
  const prompts = await promptsOf(offerOf(memory, learned).tasks, compare);
  const standing = (lesson: Lesson, task: Task): Standing => {
    const { id, enabled, rules } = lesson;
    if (!enabled) return { inUse: false, use: "It is switched off." };
    if (learned.refuted.includes(id)) return { inUse: false, use: "The decisions here go against it." };
    if (harms(lesson)) return { inUse: false, use: "It lowered accuracy." };
    const [shown, waiting] = [whereShown(id, task, prompts), effects.get(id)];
    const idle = rules?.length ? "An earlier lesson has the same rule." : "";
    const ranking = waiting ? movesInWords(lesson) : idle;
    const prompting = shown ? `It is ${shown}.` : `It is in no prompt: ${NO_ROOM}.`;
    return { inUse: !!(shown || waiting), use: `${ranking} ${prompting}`.trim(), waiting };
  };
  return tasksWith(memory, learned).map((task) => ({
    ...task,
    lessons: task.lessons.map((lesson) => ({ ...lesson, ...standing(lesson, task) })),
  }));
}

/** A typed reason that has given no lesson. */
export interface Unlearned {
  reason: string;
  right: boolean;
  count: number;
  patterns: string[];
  /** A rule that says what the reason seems to, if it names a trait. */
  rule?: string;
}

const PATTERNS_NAMED = 4;

/** The reasons that recur, or that name a trait, and that no lesson accounts for. */
export const unlearnedIn = (db: Database, memory: Memory): Unlearned[] =>
  learnedIn(db, memory).reasons.flatMap(({ decided, isLearned }) => {
    const [latest] = decided;
    const rule = latest && ruleFor(latest);
    if (!latest || isLearned || (decided.length < 2 && !rule)) return [];
    const patterns = decided.slice(0, PATTERNS_NAMED).map(({ pattern }) => pattern);
    return { reason: briefly(latest.reason), right: latest.right, count: decided.length, patterns, rule };
  });

export interface Preview {
  lesson: Lesson;
  /** How it was understood, and how it stands to the decisions so far. */
  says: string;
  waiting: Effect;
}

/** What a typed lesson would do. It changes nothing. */
export async function previewOf(db: Database, memory: Memory, written: string): Promise<Preview> {
  const lesson = typedLesson(written);
  const tried = structuredClone(memory);
  addLesson(tried, written);
  const waiting = (await effectsOf(db, learnedIn(db, tried).style)).get(lesson.id);
  const moved = decidedIn(db).flatMap((one) => {
    const shift = shiftBy(rulingOf(lesson), one);
    return shift ? one.right === shift > 0 : [];
  });
  const says = [
    rulesInWords(lesson.rules ?? []),
    lesson.rules?.length && !waiting ? "An earlier lesson does that already." : "",
    moved.length
      ? `It agrees with ${moved.filter(Boolean).length} of ${counted(moved.length, "decision")} on such entries.`
      : "",
  ];
  return { lesson, says: says.filter(Boolean).join(" "), waiting: waiting ?? { count: 0, entries: [] } };
}

import { uniqueBy } from "../common/collections.js";
import { mweOf } from "../english/pattern.js";
import { briefly } from "./reasons.js";
import { type Learned, tasksWith } from "./style.js";
import { seedWordOf } from "./traits/seed.js";
import { merge } from "./transfer.js";
import { type Defined, type Experience, type Memory, type Precedent, type Task, VALIDATION } from "./types.js";

/** Each query's likeness in meaning to each text. */
export type Compare = (queries: string[], texts: string[]) => Promise<{ likeness: number[][] }>;

/** What a workspace has, before it is narrowed down for one seed. */
export interface Offer extends Pick<Experience, "precedents" | "style"> {
  tasks: Task[];
  region?: string;
  /** Decisions with the commonest typed reasons. They bear on every seed, whatever it means. */
  recurring?: Precedent[];
  /** What the lexicon itself gives the seed's meaning. */
  listed?: Precedent[];
}

const MAX_RECURRING = 6;

export const NO_OFFER: Offer = { tasks: [], precedents: [] };

/** The latest decision for each reason, and then the one before it. */
const examplesOf = (reasons: Learned["reasons"]): Precedent[] =>
  [0, 1]
    .flatMap((at) => reasons.flatMap(({ decided }) => decided[at] ?? []))
    .slice(0, MAX_RECURRING)
    .map(({ seed, pattern, category, right, reason }) => ({
      seed: { verb: seedWordOf(seed), definition: "", sentences: [] },
      mwe: mweOf(pattern, category),
      same: right,
      reason,
    }));

/** Without what the lessons were drawn from, which no prompt shows. */
export function offerOf(memory: Pick<Memory, "tasks">, learned: Learned): Offer {
  const tasks = tasksWith(memory, learned).map((task) => ({
    ...task,
    lessons: task.lessons
      .filter(({ id }) => !learned.refuted.includes(id))
      .map((lesson) => ({ ...lesson, examples: [], basis: undefined })),
  }));
  return { tasks, precedents: [], recurring: examplesOf(learned.reasons), style: learned.style };
}

const MIN_RELEVANCE = 0.2;
const MAX_TASKS = 4;
const MIN_PRECEDENT_LIKENESS = 0.5;
/** Of approvals, and of rejections. */
const MAX_PRECEDENTS = 2;

/** How like validation each task is: the mean of the likeness of what they decide and of how they decide it. */
async function relevances(tasks: Pick<Task, "function" | "process">[], compare: Compare): Promise<number[]> {
  const likeness = async (field: "function" | "process"): Promise<number[]> =>
    (
      await compare(
        [VALIDATION[field]],
        tasks.map((task) => task[field]),
      )
    ).likeness[0] ?? [];
  const [functions, processes] = [await likeness("function"), await likeness("process")];
  return functions.map((value, at) => (value + (processes[at] ?? 0)) / 2);
}

/** Lessons with rules come first, then those that the model drew from the decisions in a region. */
const precedence = ({ lessons, region }: Task): number =>
  lessons.some(({ rules }) => rules?.length) ? 2 : Number(!!region);

/** The tasks that are most like validation. One of a region counts only there. */
export async function selectTasks(tasks: Task[], compare: Compare, region?: string): Promise<Task[]> {
  const usable = tasks.filter((task) => (!task.region || task.region === region) && task.lessons.length);
  const relevance = await relevances(usable, compare);
  return usable
    .map((task, at) => ({ task, relevance: relevance[at] ?? 0 }))
    .filter((it) => it.relevance >= MIN_RELEVANCE)
    .sort((a, b) => precedence(b.task) - precedence(a.task) || b.relevance - a.relevance)
    .slice(0, MAX_TASKS)
    .map(({ task }) => task);
}

const fewOfEach = (precedents: Precedent[]): Precedent[] =>
  [true, false].flatMap((wanted) => precedents.filter(({ same }) => same === wanted).slice(0, MAX_PRECEDENTS));

/** The decisions on the meanings that are near to a seed's, the nearest first. */
async function nearestTo(seed: Defined, precedents: Precedent[], compare: Compare): Promise<Precedent[]> {
  const describe = ({ verb, definition }: Defined): string => `${verb}: ${definition}`;
  const { likeness } = await compare(
    [describe(seed)],
    precedents.map((precedent) => describe(precedent.seed)),
  );
  return precedents
    .map((precedent, at) => ({ precedent, likeness: likeness[0]?.[at] ?? 0 }))
    .filter((it) => it.likeness >= MIN_PRECEDENT_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ precedent }) => precedent);
}

/**
 * `isBrief` is for the embedded model. It reads precedents anew for each seed, and judges worse for those of other words. So
 * it gets one at most, of the seed's own word.
 */
export async function selectExperience(
  { tasks, region, precedents, recurring = [], listed = [], style }: Offer,
  compare: Compare,
  seed?: Defined,
  isBrief = false,
): Promise<Experience> {
  const near = seed && precedents.length ? await nearestTo(seed, precedents, compare) : precedents;
  const isOwn = (precedent: Precedent): boolean => !seed || precedent.seed.verb === seed.verb;
  const shown = isBrief ? near.filter(isOwn).slice(0, 1) : [...fewOfEach(near), ...recurring, ...listed];
  return {
    lessons: tasks.length ? merge(await selectTasks(tasks, compare, region)) : [],
    precedents: uniqueBy(shown, ({ mwe, seed }) => `${mwe} for ${seed.verb}`).map(({ reason, ...precedent }) => ({
      ...precedent,
      ...(reason && { reason: briefly(reason) }),
    })),
    style,
  };
}

/** For the judges, in the words that the question about a sentence has for them. */
export const precedentLines = ({ precedents }: Experience): string[] =>
  precedents.map(
    ({ same, mwe, seed, reason }) =>
      `An editor ${same ? "accepted" : "rejected"} "${mwe}" for "${seed.verb}"${reason ? `: ${reason}` : "."}`,
  );

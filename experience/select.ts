import { merge } from "./transfer.js";
import { type Defined, type Example, type Experience, type Task, VALIDATION } from "./types.js";

/** Each query's likeness in meaning to each text. */
export type Compare = (queries: string[], texts: string[]) => Promise<{ likeness: number[][] }>;

/** What a workspace has, before it is narrowed down for one seed. */
export interface Offer extends Pick<Experience, "precedents" | "adjustment"> {
  tasks: Task[];
  region?: string;
}

export const NO_OFFER: Offer = { tasks: [], precedents: [] };

const MIN_RELEVANCE = 0.2;
const MAX_TASKS = 4;
const MIN_PRECEDENT_LIKENESS = 0.5;
/** Of approvals, and of rejections. */
const MAX_PRECEDENTS = 2;

/** How like validation each task is: the mean of the likeness of what they decide and of how they decide it. */
export async function relevances(tasks: Pick<Task, "function" | "process">[], compare: Compare): Promise<number[]> {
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

/** The tasks that are most like validation. The engineer's decisions count only in their own region, and come first. */
export async function selectTasks(tasks: Task[], compare: Compare, region?: string): Promise<Task[]> {
  const usable = tasks.filter((task) => (!task.region || task.region === region) && task.lessons.length);
  const relevance = await relevances(usable, compare);
  return usable
    .map((task, at) => ({ task, relevance: relevance[at] ?? 0 }))
    .filter((it) => it.relevance >= MIN_RELEVANCE)
    .sort((a, b) => Number(!!b.task.region) - Number(!!a.task.region) || b.relevance - a.relevance)
    .slice(0, MAX_TASKS)
    .map(({ task }) => task);
}

/** The decisions on the meanings that are nearest to a seed's. */
async function selectPrecedents(precedents: Example[], seed: Defined, compare: Compare): Promise<Example[]> {
  const describe = ({ verb, definition }: Defined): string => `${verb}: ${definition}`;
  const { likeness } = await compare(
    [describe(seed)],
    precedents.map((precedent) => describe(precedent.seed)),
  );
  const nearest = precedents
    .map((precedent, at) => ({ precedent, likeness: likeness[0]?.[at] ?? 0 }))
    .filter((it) => it.likeness >= MIN_PRECEDENT_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ precedent }) => precedent);
  return [true, false].flatMap((wanted) => nearest.filter(({ same }) => same === wanted).slice(0, MAX_PRECEDENTS));
}

export async function selectExperience(offer: Offer, compare: Compare, seed?: Defined): Promise<Experience> {
  return {
    lessons: offer.tasks.length ? merge(await selectTasks(offer.tasks, compare, offer.region)) : [],
    precedents: seed && offer.precedents.length ? await selectPrecedents(offer.precedents, seed, compare) : [],
    adjustment: offer.adjustment,
  };
}

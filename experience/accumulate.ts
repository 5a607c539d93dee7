import { digest, groupBy, shuffled, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { definePrompt } from "../models/prompt.js";
import { type Ask, askAndRead } from "../models/read.js";
import { merge, readLesson, rewrite } from "./transfer.js";
import type { Example, Experience, Lesson, Question, SourceTask, Task } from "./types.js";

export interface Learner {
  ask: Ask;
  model: string;
  /** The validator under test. Null where its reply could not be read. */
  judge(question: Question, lessons: Experience["lessons"]): Promise<boolean | null>;
}

/** A task after a study, with the cause if that drew no new lesson. */
export type Studied = Task & { whyNone?: string };

const ACCUMULATE = definePrompt<{ task: SourceTask; cases: (Example & { right: boolean })[] }>(
  "experience/prompts/accumulate",
);

export const MIN_EXAMPLES = 6;
const MAX_TRIED = 24;
const MAX_HELD_BACK = 40;
const LESSONS_DRAWN = 3;

/** Alternates yes and no, so that any opening stretch is as balanced as the examples allow. */
function balanced(examples: Example[]): Example[] {
  const ranked = [...groupBy(examples, ({ same }) => same).values()].flatMap((group) =>
    group.map((example, rank) => ({ example, rank })),
  );
  return ranked.sort((a, b) => a.rank - b.rank).map(({ example }) => example);
}

const verdictsOn = (
  { judge }: Learner,
  examples: Example[],
  lessons: Experience["lessons"],
): Promise<(boolean | null)[]> =>
  Promise.all(examples.map(({ seed, mwe, sentence }) => judge({ seed, mwe, sentence }, lessons)));

/** Each lesson comes from a miss beside a hit. Decisions for which the engineer gave a reason are read first. */
async function drawLessons(
  learner: Learner,
  source: SourceTask,
  tried: Example[],
): Promise<Pick<Studied, "lessons" | "whyNone">> {
  const verdicts = await verdictsOn(learner, tried, []);
  if (verdicts.every((verdict) => verdict === null))
    throw new UserError(
      `No lesson was drawn from "${source.name}": none of ${learner.model}'s ${tried.length} verdicts could be read.`,
    );
  const right = tried.map(({ same }, at) => verdicts[at] === same);
  const telling = tried
    .filter((example, index) => !right[index] || example.reason)
    .sort((a, b) => Number(!!b.reason) - Number(!!a.reason));
  const hits = tried.filter((example) => !telling.includes(example));
  const lessons: Lesson[] = [];
  let problem = "";
  for (const [index, miss] of balanced(telling).slice(0, LESSONS_DRAWN).entries()) {
    const examples = [miss, ...hits.filter(({ same }) => same !== miss.same).slice(index, index + 1)];
    const messages = ACCUMULATE.render({
      task: source,
      cases: examples.map((example) => ({ ...example, right: !!right[tried.indexOf(example)] })),
    });
    const reply = await askAndRead(
      learner.ask,
      { step: "reflect", prompt: "accumulate", messages, maxTokens: 70, temperature: 0 },
      readLesson,
    );
    if (reply.value === undefined) problem = reply.problem;
    else
      lessons.push({ id: digest([source.name, reply.value]).slice(0, 8), text: reply.value, examples, enabled: true });
  }
  const why = problem || `${learner.model} was right on all ${tried.length} examples that it tried.`;
  return {
    lessons: uniqueBy(lessons, ({ id }) => id),
    ...(lessons.length === 0 && { whyNone: `No lesson was drawn from "${source.name}". ${why}` }),
  };
}

/** The guard against negative transfer: adds the lessons one by one, and records what each does to accuracy. */
async function measure(learner: Learner, lessons: Lesson[], heldBack: Example[], given: Lesson[]): Promise<void> {
  const accuracy = async (shown: Lesson[]): Promise<number> =>
    (await verdictsOn(learner, heldBack, merge([{ lessons: shown }]))).filter(
      (verdict, at) => verdict === heldBack[at]?.same,
    ).length / heldBack.length;
  const kept = [...given];
  let without = await accuracy(kept);
  for (const lesson of lessons.filter(({ enabled }) => enabled)) {
    lesson.effect = undefined;
    const withLesson = await accuracy([...kept, lesson]);
    lesson.effect = { model: learner.model, examples: heldBack.length, without, with: withLesson };
    if (withLesson < without) continue;
    kept.push(lesson);
    without = withLesson;
  }
}

/**
 * Tries a source task, draws lessons, transfers them, and measures them with the task's earlier lessons on examples
 * that none was drawn from. `given` are the lessons of other tasks that they will stand beside.
 */
export async function accumulate(
  learner: Learner,
  source: SourceTask,
  earlier: Lesson[],
  given: Lesson[],
): Promise<Studied> {
  const { examples, ...task } = source;
  if (examples.length < MIN_EXAMPLES)
    throw new UserError(
      `"${source.name}" has ${examples.length} labelled examples. It needs ${MIN_EXAMPLES}, since half are held back.`,
    );
  const used = new Set(earlier.flatMap((lesson) => lesson.examples.map(({ sentence }) => sentence)));
  const ordered = balanced(shuffled(examples, source.name));
  const heldBack = ordered
    .filter(({ sentence, reason }) => !used.has(sentence) && !reason)
    .slice(0, Math.min(MAX_HELD_BACK, examples.length >> 1));
  const tried = ordered.filter((example) => !heldBack.includes(example)).slice(0, MAX_TRIED);
  const { lessons: drawn, ...outcome } = await drawLessons(learner, source, tried);
  const lessons = uniqueBy([...structuredClone(earlier), ...drawn], ({ id }) => id);
  for (const lesson of lessons) lesson.transferred ??= await rewrite(learner.ask, task, lesson.text);
  if (lessons.length) await measure(learner, lessons, heldBack.length ? heldBack : tried, given);
  return { ...task, lessons, ...outcome };
}

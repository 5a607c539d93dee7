import { UserError } from "../common/errors.js";
import { accumulate, type Learner, type Studied } from "../experience/accumulate.js";
import { recordStudy } from "../experience/memory.js";
import { selectTasks } from "../experience/select.js";
import { NO_EXPERIENCE, type SourceTask } from "../experience/types.js";
import { validateGiven } from "../learning/validators/given.js";
import { exchangeLog } from "./exchanges.js";
import { performerFor } from "./execute.js";
import { type Stores, toolsOf } from "./job.js";
import type { RunSettings } from "./settings.js";

/** Has the model draw lessons from source tasks, one after another, and stores each task's as it finishes. */
export async function study(
  stores: Stores,
  settings: RunSettings,
  sources: SourceTask[],
  signal?: AbortSignal,
): Promise<Studied[]> {
  const tools = toolsOf(
    performerFor(stores, settings, exchangeLog(stores.lexicon.db, null), signal),
    "experience",
    NO_EXPERIENCE,
  );
  if (!tools.ask) throw new UserError("Drawing lessons needs a model. Choose one other than none.");
  const learner: Learner = {
    ask: tools.ask,
    model: tools.judge.name,
    judge: async (question, lessons) =>
      (await validateGiven(question, "stepwise", { ...tools, experience: { lessons, precedents: [] } })).same,
  };
  const studied: Studied[] = [];
  for (const source of sources) {
    const { tasks } = await stores.memory.read();
    const earlier = tasks.find(({ name }) => name === source.name)?.lessons ?? [];
    const others = tasks.filter(({ name }) => name !== source.name);
    const given = (await selectTasks(others, tools.library.compare, source.region)).flatMap(({ lessons }) => lessons);
    const task = await accumulate(learner, source, earlier, given);
    if (task.lessons.length) await stores.memory.update((memory) => recordStudy(memory, task));
    studied.push(task);
  }
  return studied;
}

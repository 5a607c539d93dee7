import { sum, unique } from "../common/collections.js";
import { messageOf, UserError } from "../common/errors.js";
import { counted, duration } from "../common/wording.js";
import { NO_EXPERIENCE } from "../experience/types.js";
import { readExpressions } from "../learning/replies.js";
import type { Verdict } from "../learning/types.js";
import { validateGiven } from "../learning/validators/given.js";
import type { Model, Request } from "../models/model.js";
import { askAndRead } from "../models/read.js";
import { type Exchange, type ExchangeLog, tokensOf } from "../runs/exchanges.js";
import { performerFor } from "../runs/execute.js";
import { type Performer, type Stores, toolsOf } from "../runs/job.js";
import type { RunSettings } from "../runs/settings.js";
import { TEST_QUESTIONS } from "./model-test-items.js";

export interface JudgedItem extends Pick<Verdict, "same" | "score"> {
  verb: string;
  mwe: string;
  sentence: string;
  expected: boolean;
}

export interface ModelTest {
  /** Whether a run with these settings could get to its end. */
  works: boolean;
  problem?: string;
  models: { name: string; proposed: string[]; adaptations: string[] }[];
  items: JudgedItem[];
  right: number;
  unreadable: number;
  /** Whether the validator shows how sure it is. */
  probabilities: boolean;
  calls: number;
  tokens: number;
  seconds: number;
}

const LIST_REQUEST: Request = {
  step: "propose",
  prompt: "model-test",
  messages: [{ role: "user", content: 'List three phrasal verbs that mean "hire", separated by commas.' }],
  maxTokens: 48,
  temperature: 0,
  list: "phrases",
};

async function judgeItems(performer: Performer, { strategy }: RunSettings): Promise<JudgedItem[]> {
  const tools = toolsOf(performer, "models test", NO_EXPERIENCE);
  const judged = TEST_QUESTIONS.flatMap(({ seed, mwe, items }) =>
    items.map(async (item) => {
      const { same, score } = await validateGiven({ seed, mwe, sentence: item.sentence }, strategy, tools);
      return { verb: seed.verb, mwe, ...item, same, score };
    }),
  );
  return Promise.all(judged);
}

/** Asks each model of a run for a list, and has the validator judge a dozen sentences. Nothing is cached or stored. */
export async function testModel(
  stores: Stores,
  settings: RunSettings,
  stop = new AbortController(),
): Promise<ModelTest> {
  const exchanges: Exchange[] = [];
  const log: ExchangeLog = { recall: async () => null, record: async (exchange) => void exchanges.push(exchange) };
  const performer = performerFor(stores, settings, log, stop.signal);
  if (!performer.models) throw new UserError('The model "none" has nothing to test. Name another.');
  const models = unique(Object.values(performer.models));
  for (const model of models) await model.prepare(stop.signal);

  const started = performance.now();
  const proposed = new Map<Model, string[]>();
  /** It goes straight to the model, so that a fault is reported at once and not retried. */
  const propose = async (model: Model): Promise<string[]> => {
    const ask = async (request: Request) => {
      const reply = await model.ask(request, stop.signal);
      const { step, messages } = request;
      exchanges.push({ task: "", step, model: model.name, key: null, cached: false, ms: 0, messages, reply });
      return reply;
    };
    const reading = await askAndRead(ask, LIST_REQUEST, readExpressions);
    if ("problem" in reading) throw new Error(`${model.name} gave no list of expressions. ${reading.problem}`);
    return reading.value;
  };
  let items: JudgedItem[] = [];
  let problem: string | undefined;
  try {
    for (const model of models) proposed.set(model, await propose(model));
    items = await judgeItems(performer, settings);
    if (items.every(({ same }) => same === null)) problem = "None of its verdicts could be read.";
  } catch (error) {
    problem = messageOf(error);
  } finally {
    stop.abort();
  }
  return {
    works: !problem,
    problem,
    models: [...proposed].map(([model, proposed]) => ({
      name: model.name,
      proposed,
      adaptations: model.adaptations?.() ?? [],
    })),
    items,
    right: items.filter(({ same, expected }) => same === expected).length,
    unreadable: items.filter(({ same }) => same === null).length,
    probabilities: exchanges.some(({ reply }) => "text" in reply && (reply.odds ?? reply.itemOdds) !== undefined),
    calls: exchanges.length,
    tokens: sum(exchanges.flatMap(tokensOf)),
    seconds: Math.round((performance.now() - started) / 100) / 10,
  };
}

/** The result in sentences, for the terminal and the page. */
export function findingsOf(test: ModelTest): string[] {
  const aboutModels = test.models.flatMap(({ name, proposed, adaptations }) => [
    `${name} answers. For "hire" it proposes: ${proposed.join(", ") || "nothing"}.`,
    ...adaptations,
  ]);
  if (!test.works) return aboutModels;
  const mistakes = test.items
    .filter(({ same, expected }) => same === !expected)
    .map(
      ({ verb, mwe, sentence, same }) =>
        `It says that "${mwe}" ${same ? "means" : "does not mean"} "${verb}" in: ${sentence}`,
    );
  return [
    ...aboutModels,
    ...(test.models.some(({ adaptations }) => adaptations.length) ? [] : ["Nothing had to be adapted."]),
    `It judged ${test.right} of ${test.items.length} sentences rightly${test.unreadable ? `, and ${test.unreadable} unreadably` : ""}. Guessing gets half.`,
    ...mistakes,
    test.probabilities
      ? "It shows probabilities, so scores tell how sure it is."
      : "It shows no probabilities, so its verdicts all count as equally sure.",
    `The test took ${counted(test.calls, "call")}, ${counted(test.tokens, "token")} and ${duration(test.seconds)}.`,
  ];
}

import { digest } from "../../common/collections.js";
import { mweOf, wordsOf } from "../../english/pattern.js";
import { definePrompt } from "../../models/prompt.js";
import { type Ask, askAndRead } from "../../models/read.js";
import { readExpressions } from "../replies.js";
import { around } from "../sentences/window.js";
import type { Judge, Seed } from "../types.js";
import { oddsOfItems } from "../validators/items.js";
import type { Inquiry } from "./readings.js";

const PARAPHRASE = definePrompt<Inquiry>("learning/prompts/paraphrase");
const CHOOSE = definePrompt<Inquiry & { listed: string[] }>("learning/prompts/choose");

/** The embedded model writes slowly, so it is stopped after three or four verbs. */
const PARAPHRASE_TOKENS = { embedded: 8, endpoint: 22 };
const DEFINITION_WORDS = 7;

/** The wording of both questions, which a model's weights are fitted on. */
export const questionsVersion = (): string => digest([PARAPHRASE.version(), CHOOSE.version()]).slice(0, 12);

const shown = ({ word, sentence }: Inquiry): Inquiry => ({ word: mweOf(word), sentence: around(sentence, word) });

/** The verbs that the model would put in the word's place, best first. */
export async function paraphrasesOf(inquiry: Inquiry, ask: Ask, { embedded }: Judge): Promise<string[]> {
  const request = {
    step: "propose" as const,
    prompt: PARAPHRASE.name,
    messages: PARAPHRASE.render(shown(inquiry)),
    maxTokens: PARAPHRASE_TOKENS[embedded ? "embedded" : "endpoint"],
    temperature: 0,
  };
  const { value = [] } = await askAndRead(ask, request, readExpressions);
  return value.map(wordsOf);
}

/** A meaning as one short item: "polish, make smooth and shiny". */
function itemFor({ verb, definition, example }: Seed): string {
  const [clause = ""] = (definition || (example && `as in ${example}`)).replace(/^to /i, "").split(/[;(]| - /);
  const words = clause.replace(/[":]/g, "").trim().split(" ").slice(0, DEFINITION_WORDS);
  return [verb, words.join(" ")].filter(Boolean).join(", ");
}

/** The log-odds that the word has each seed's meaning in its sentence, or undefined where no answer could be read. */
export function judgeMeanings(
  inquiry: Inquiry,
  seeds: Seed[],
  ask: Ask,
  judge: Judge,
): Promise<(number | undefined)[]> {
  const question = { name: CHOOSE.name, render: (listed: string[]) => CHOOSE.render({ ...shown(inquiry), listed }) };
  return oddsOfItems(question, seeds.map(itemFor), ask, judge);
}
